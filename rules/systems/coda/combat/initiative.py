"""The order of a round: by 2d6 + Swiftness, then by Swiftness, then by a roll-off."""

from collections.abc import Mapping
from math import inf

from rules.engine.combat import Line
from rules.engine.dice import Dice, Die
from rules.engine.inputs import Answers
from rules.engine.play import MODIFIER

from ..play.mechanics import roll_2d6
from ..play.plans import sixes_roll_on, terms_of
from ..play.rollable import initiative_test
from ..play.rolls import Kind, Roll
from .scene import Scene
from .state import Progress


def roll_initiative(scene: Scene, who: str, dice: Dice) -> Scene:
    status = scene.fighters[who].status
    terms = terms_of(status, initiative_test(status.sheet), Answers({MODIFIER: scene[who].initiative_modifier}))
    faces = roll_2d6(dice, sixes_roll_on(status))
    roll = Roll(kind=Kind.INITIATIVE, faces=faces, bonus=sum(term.amount for term in terms), tn=None)
    return scene.noting(who, initiative=roll.result, last_roll=roll).showing(who, "rolls initiative", roll)


def in_order(scene: Scene, dice: Dice) -> Scene:
    ranks = {who: _rank(scene, who) for who in scene.fighters if scene[who].initiative is not None}
    order, lines = _ranked(scene, ranks, dice)
    return scene.but(order=(*order, *(who for who in scene.fighters if who not in ranks))).saying(*lines)


def placed(scene: Scene, who: str) -> Scene:
    """Ruling: someone whose initiative is new goes after those they tie with, who keep their places."""
    others = (each for each in scene.state.order if each != who)
    return scene.but(order=tuple(sorted((*others, who), key=lambda each: _rank(scene, each), reverse=True)))


def with_initiative(scene: Scene, who: str, total: int) -> Scene:
    """Until anyone has acted, a change of order also changes who starts."""
    restarts = nobody_has_acted(scene) and scene.state.active == _first(scene)
    scene = placed(scene.noting(who, initiative=total), who)
    return scene.but(active=_first(scene)) if restarts else scene


def nobody_has_acted(scene: Scene) -> bool:
    return all(each.progress is Progress.OPEN and not each.actions for each in scene.state.combatants.values())


def _first(scene: Scene) -> str | None:
    return next((who for who in scene.state.order if scene.state.round and not scene.down(who)), None)


def _rank(scene: Scene, who: str) -> tuple[float, ...]:
    if (total := scene[who].initiative) is None:
        return (-inf,)
    return total, scene.fighters[who].status.sheet.reactions["swiftness"].level.amount


def _ranked(scene: Scene, ranks: Mapping[str, tuple[float, ...]], dice: Dice) -> tuple[list[str], list[Line]]:
    """Highest first. Those who tie roll a d6 each, for as long as it takes."""
    order: list[str] = []
    lines: list[Line] = []
    for rank in sorted(set(ranks.values()), reverse=True):
        tied = [who for who in ranks if ranks[who] == rank]
        if len(tied) > 1:
            faces = {who: dice.roll(6) for who in tied}
            lines += (
                Line(f"{scene.name(who)} rolls to break a tie", (who,), "", (Die(str(faces[who])),), (who,))
                for who in tied
            )
            tied, more = _ranked(scene, {who: (face,) for who, face in faces.items()}, dice)
            lines += more
        order += tied
    return order, lines
