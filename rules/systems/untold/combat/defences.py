"""The ways in which a fighter could meet a blow."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.records import kept_on_record, record
from rules.systems.untold.harm import HERO_POINTS
from rules.systems.untold.play.condition import UntoldStatus, left
from rules.systems.untold.play.tasks import Task, task_for
from rules.systems.untold.play.throws import SIDES
from rules.systems.untold.sheet import UntoldSheet

from .arms import is_melee, ready
from .blows import SHOTS
from .points import cheapest_action, points_left
from .scene import Scene
from .state import Blow


@record
class Defence:
    key: str
    verb: str
    task: Task
    is_free: bool = False

    @property
    def expected(self) -> float:
        """About how many successes it gives. The 12s that add dice make it elevenths."""
        line = self.task.usual
        return line.sr.amount * max(1, SIDES + 1 - line.mr.amount) / (SIDES - 1)


class _Plight(NamedTuple):
    """All that decides how a blow can be met."""

    kind: str
    side: str
    purpose: str
    is_armed: bool
    is_own: bool
    """Whether the blow is aimed at the defender, and not at an ally."""
    is_held: bool


def defences(scene: Scene, blow: Blow, who: str) -> list[Defence]:
    """Best first. An adversary has none, because its TL is its Defense already."""
    status = scene.statuses[who]
    if scene.is_out(who) or status.sheet.adversary:
        return []
    has_points, is_guarded = points_left(scene, who) >= cheapest_action(scene, who), scene.standings[who].is_guarded
    if not (has_points or is_guarded):
        return []
    is_held = bool(scene.if_standing(scene.standings[who].held_by))
    plight = _Plight(blow.kind, blow.side, blow.purpose, blow.is_armed, who == blow.target, is_held)
    found = _defences(status, scene.standings[who].drawn, plight, is_guarded)
    return found if has_points else [each for each in found if each.is_free]


@kept_on_record
def _defences(status: UntoldStatus, drawn: tuple[str, ...], plight: _Plight, is_guarded: bool) -> list[Defence]:
    found = (
        Defence(key, verb, task_for(status, skill), is_guarded and key.startswith("defend"))
        for key, verb, skill in dict.fromkeys(_ways(status.sheet, drawn, plight))
    )
    return sorted(found, key=lambda each: -each.expected)


def _ways(sheet: UntoldSheet, drawn: tuple[str, ...], plight: _Plight) -> Iterator[tuple[str, str, str]]:
    attacks = ready(sheet, drawn)
    if plight.kind == "melee":
        skills = [each.skill for each in attacks if is_melee(each) and (each.weapon or not plight.is_armed)]
        shields = sheet.skills.lines.get("shields")
        skills += ["shields"] if shields and shields.is_trained else []
        yield from ((f"defend-{skill}", "Defend", skill) for skill in skills)
    if plight.kind == "influence" and plight.purpose == "harm":
        yield "defend-influence", "Counter", next(each.skill for each in attacks if each.is_mental)
    if not plight.is_own:
        return
    if plight.kind in ("melee", *SHOTS) and not plight.is_held:
        yield "evade", "Evade", "dodge"
    if plight.side == "mind":
        yield "resist", "Resist", "feats-of-will"
    elif plight.purpose != "harm" or plight.kind not in ("melee", *SHOTS):
        yield "resist", "Resist", "feats-of-endurance"


def can_cheat_fate(scene: Scene, blow: Blow, who: str) -> bool:
    return who == blow.target and not scene.is_out(who) and left(scene.statuses[who], HERO_POINTS) > 0
