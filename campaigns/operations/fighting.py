"""The steps of a fight."""

from collections.abc import Sequence
from uuid import UUID

from django.http import QueryDict

from campaigns.fights.choices import Choices, controlled
from campaigns.models import Encounter, Membership
from rules.engine.combat import Line, Step
from rules.engine.dice import RandomDice, dice_from
from rules.engine.play import carry_out
from rules.engine.problems import Refusal

from .encounters import reveal
from .steps import stepping


def start(encounter: Encounter, revision: UUID, *, reveal_all: bool = False) -> None:
    with stepping(encounter, "Start the fight", revision) as taking:
        if not encounter.is_prepared:
            raise Refusal("The fight has started already")
        if len(taking.scene.members) < 2:
            raise Refusal("A fight takes two. Add more combatants")
        for member in taking.scene.members.values():
            if reveal_all and member.is_hidden:
                reveal(taking, member)
        encounter.stage, scene = Encounter.Stage.RUNNING, taking.scene
        taking.take(Step(scene.state, (Line(f"{encounter} begins"),)))
        taking.take(scene.combat.start(scene.fight, RandomDice()))


def next_turn(encounter: Encounter, seat: Membership, revision: UUID) -> None:
    with stepping(encounter, "End the turn", revision) as taking:
        scene = taking.scene
        _must_be_running(encounter)
        if not seat.is_gm and scene.turn.active not in controlled(scene, seat):
            raise Refusal("Only the GM can end someone else's turn")
        taking.take(scene.combat.next_turn(scene.fight, RandomDice()))


def act(
    encounter: Encounter,
    seat: Membership,
    revision: UUID,
    who: str,
    key: str,
    target: str = "",
    sent: QueryDict | None = None,
    faces: Sequence[int] | None = None,
) -> None:
    """`sent` holds the answers, as the action's form posts them."""
    with stepping(encounter, "", revision) as taking:
        choices = Choices.of(taking.scene, seat, who)
        action = choices.action(key)
        form = choices.form(action, choices.target(action, target), sent or QueryDict())
        taking.take(carry_out(form.move.planned(form.answers), dice_from(faces)), is_typed=bool(faces))
        taking.row.label = f"{choices.actor.character}: {choices.scene.told(action.label, to_gm=True)}"
        taking.row.save()


def finish(encounter: Encounter) -> None:
    with stepping(encounter, "End the fight") as taking:
        _must_be_running(encounter)
        taking.take(taking.scene.combat.finish(taking.scene.fight, RandomDice()))
        taking.take(Step(taking.scene.state, (Line(f"{encounter} is over"),)))
        encounter.stage = Encounter.Stage.OVER


def _must_be_running(encounter: Encounter) -> None:
    if not encounter.is_running:
        raise Refusal("The fight has not started" if encounter.is_prepared else "The fight is over")
