"""Whether a fight in a file can go on."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from pydantic import ValidationError

from campaigns.models import Encounter
from campaigns.operations.encounters import MOST_COMBATANTS
from characters.files.arrival import Arrival
from rules.engine.combat import Fight, Fighter
from rules.engine.evaluation import Evaluation
from rules.engine.problems import Refusal

from .encounters import UNDOABLE_STEPS
from .fight_ids import renamed
from .schema import CastLine, EncounterLine, Snapshot, Standing


def check_fight(encounter: EncounterLine, blank: Evaluation, cast: Sequence[Arrival[CastLine]]) -> None:
    """As it stands, and as each undo would leave it."""
    sheets = {
        each.id: cast[each.character - 1].verdict.evaluation if each.character else blank
        for each in encounter.combatants
    }
    fighting = [each.character for each in encounter.combatants if each.character and not each.left]
    if len(sheets) < len(encounter.combatants) or len(set(fighting)) < len(fighting):
        raise Refusal("Two combatants have one id, or one character")
    if sum(step.before is not None for step in encounter.steps) > UNDOABLE_STEPS:
        raise Refusal(f"Only {UNDOABLE_STEPS} steps can have a “before”")
    _check(encounter, encounter.combatants, sheets, blank, with_actions=encounter.stage == Encounter.Stage.RUNNING)
    for number, step in enumerate(encounter.steps, start=1):
        try:
            if step.before:
                _check(step.before, step.before.combatants, sheets, blank, with_actions=False)
        except Refusal as refusal:
            raise Refusal(f"Before step {number}: {refusal}") from None


def _check(
    snapshot: Snapshot,
    combatants: Sequence[Standing],
    sheets: Mapping[UUID, Evaluation],
    blank: Evaluation,
    *,
    with_actions: bool,
) -> None:
    combat, present = blank.system.combat, [each for each in combatants if not each.left]
    if len(present) > MOST_COMBATANTS or any(each.id not in sheets for each in combatants):
        raise Refusal(f"A fight has {MOST_COMBATANTS} combatants at most, all listed under its “combatants”")
    try:
        state = combat.state.model_validate(renamed(snapshot.state, {each: each for each in sheets}), extra="forbid")
    except ValidationError as cause:
        fault = cause.errors()[0]
        raise Refusal(f"In the state, “{', '.join(map(str, fault['loc']))[:200]}”: {fault['msg']}") from None
    fighters = {str(each.id): Fighter(str(each.id), "", sheets[each.id].status, each.foe, each.foe) for each in present}
    fight = Fight(fighters, state)
    try:
        turn = combat.turn(fight)
        named = {turn.active, turn.asked, *(place.id for place in turn.order)} - {None}
        for who in fighters if with_actions else ():
            combat.actions(fight, who)
    except Exception:  # Only the game knows what its state must hold, and it finds out by tripping.
        raise Refusal("The state does not fit the combatants") from None
    if not named <= fighters.keys():
        raise Refusal("The state names someone who is not among the combatants")
