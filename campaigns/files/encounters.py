"""A campaign's encounters, as a file's lines."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from campaigns.models import Campaign, EncounterStep
from characters.files.writing import Fields, filled

from .fight_ids import renamed, stand_ins

UNDOABLE_STEPS = 20
"""Of each fight. Every one holds a whole copy of the fight's state."""


def encounter_lines(
    campaign: Campaign, cast: Mapping[UUID | None, int], deeds: Mapping[int | None, Fields]
) -> tuple[list[Fields], dict[int | None, Fields]]:
    """Also how the log refers to each step."""
    all_steps = EncounterStep.objects.filter(encounter__campaign=campaign)
    newest = all_steps.filter(is_undone=False).alias(age=Window(RowNumber(), F("encounter"), "-id"))
    befores = dict(newest.filter(age__lte=UNDOABLE_STEPS).values_list("pk", "before"))
    steps = defaultdict(list)
    done: dict[int, list[Fields]] = defaultdict(list)
    for step in all_steps.defer("before").order_by("id"):
        steps[step.encounter_id].append(step)
    for pk, deed in all_steps.filter(deeds__isnull=False).values_list("pk", "deeds"):
        done[pk] += [deeds[deed]] if deed in deeds else []
    lines: list[Fields] = []
    references: dict[int | None, Fields] = {}
    for number, encounter in enumerate(campaign.encounters.order_by("created_at").prefetch_related("combatants"), 1):
        ids, own = stand_ins([each.pk for each in encounter.combatants.all()]), steps[encounter.pk]
        references |= {step.pk: {"encounter": number, "step": place} for place, step in enumerate(own, start=1)}
        combatants = [
            _standing(ids[each.pk], vars(each)) | filled(character=cast.get(each.character_id))
            for each in encounter.combatants.all()
        ]
        taken = [
            filled(
                label=step.label,
                undone=step.is_undone,
                deeds=sorted(done[step.pk], key=lambda deed: (deed["character"], deed["deed"])),
                before=(before := befores.get(step.pk)) and _before(before, ids),
            )
            for step in own
        ]
        about = filled(name=encounter.name, stage=encounter.stage, removed=encounter.removed_at)
        lines.append(about | filled(combatants=combatants, state=renamed(encounter.state, ids), steps=taken))
    return lines, references


def _standing(stand_in: UUID, row: Mapping[str, Any]) -> Fields:
    return filled(id=str(stand_in), foe=row["is_foe"], lurking=row["is_lurking"], left=row["has_left"])


def _before(before: Mapping[str, Any], ids: Mapping[UUID, UUID]) -> Fields:
    combatants = [_standing(ids[UUID(pk)], row) for pk, row in sorted(before["combatants"].items())]
    return filled(stage=before["stage"], combatants=combatants, state=renamed(before["state"], ids))
