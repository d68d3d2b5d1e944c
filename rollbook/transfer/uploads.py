"""Importing a file of either kind: examine it, hold it while its preview is read, then store it once."""

from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import AbstractUser
from django.db import transaction
from django.utils import timezone

from campaigns.files.examining import CampaignArrival, examine_campaign
from campaigns.files.schema import CampaignFile
from campaigns.operations.importing import import_campaign
from characters.files.arrival import Arrival, examine_character
from characters.files.reading import read_as
from characters.files.schema import CharacterFile, File
from characters.models import Upload
from characters.operations.importing import import_character
from rules.engine.problems import Refusal

KINDS: tuple[type[File], ...] = (CharacterFile, CampaignFile)
MOST_BYTES = max(kind.MOST_BYTES for kind in KINDS)
HELD_FOR, MOST_HELD = timedelta(days=1), 5
GONE = "That preview has expired. Upload the file again"


def examine_file(content: bytes) -> Arrival[CharacterFile] | CampaignArrival:
    file = read_as(content, *KINDS)
    if isinstance(file, CampaignFile):
        return examine_campaign(file)
    assert isinstance(file, CharacterFile)
    return examine_character(file)


@transaction.atomic
def hold(owner: AbstractUser, content: bytes) -> Upload:
    waiting = Upload.objects.filter(owner=owner.pk, imported_to="").order_by("-created_at")
    Upload.objects.filter(pk__in=list(waiting.values_list("pk", flat=True)[MOST_HELD - 1 :])).delete()
    Upload.objects.filter(created_at__lt=timezone.now() - HELD_FOR).delete()
    return Upload.objects.create(owner_id=owner.pk, content=content)


def import_upload(owner: AbstractUser, pk: UUID) -> str:
    """The address of what the file became. A repeat returns the first result."""
    held = Upload.objects.filter(pk=pk, owner=owner.pk, created_at__gte=timezone.now() - HELD_FOR)
    if (upload := held.first()) is None:
        raise Refusal(GONE)
    if upload.imported_to:
        return upload.imported_to
    arrival = examine_file(bytes(upload.content))  # Slow, so it is done before taking the lock.
    with transaction.atomic():
        # The UPDATE locks the row, so of two posts at once the second waits, and then finds it imported.
        if held.filter(imported_to="").update(content=b""):
            made = (
                import_campaign(owner, arrival)
                if isinstance(arrival, CampaignArrival)
                else import_character(owner, arrival)
            )
            held.update(imported_to=made.get_absolute_url())
    return import_upload(owner, pk)
