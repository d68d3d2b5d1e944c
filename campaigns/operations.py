"""Every write to a campaign."""

from collections.abc import Mapping

from django.contrib.auth.models import AbstractUser
from django.db import transaction
from django.utils import timezone

from rules.engine.problems import Refusal
from rules.engine.system import AnySystem
from rules.locking import locked
from rules.operations import create_ruleset

from .models import Campaign, Invite, Membership


@transaction.atomic
def create_campaign(
    gm: AbstractUser, name: str, system: AnySystem, description: str = "", options: Mapping[str, object] | None = None
) -> Campaign:
    campaign = Campaign.objects.create(
        name=name, description=description, ruleset=create_ruleset(system, options, shared=True)
    )
    campaign.memberships.create(user_id=gm.pk, role=Membership.Role.GM)
    campaign.invites.create()
    return campaign


def describe_campaign(campaign: Campaign, name: str, description: str) -> None:
    with locked(campaign.ruleset_id):
        campaign.name, campaign.description = name, description
        campaign.save(update_fields=["name", "description"])


def replace_invite(campaign: Campaign) -> Invite:
    with locked(campaign.ruleset_id):
        campaign.invites.filter(revoked_at=None).update(revoked_at=timezone.now())
        return campaign.invites.create()


def join(user: AbstractUser, invite: Invite) -> Membership:
    campaign = invite.campaign
    with locked(campaign.ruleset_id):
        invite.refresh_from_db()
        if invite.revoked_at:
            raise Refusal("The GM has replaced this invite. Ask for the new link")
        seat, _ = campaign.memberships.get_or_create(user_id=user.pk, defaults={"role": Membership.Role.PLAYER})
        return seat
