"""The ways in which a fighter could meet a blow."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.systems.untold.harm import HERO_POINTS
from rules.systems.untold.play.condition import left
from rules.systems.untold.play.tasks import Task, task_for
from rules.systems.untold.play.throws import SIDES

from .arms import in_hand, is_melee
from .blows import SHOTS
from .points import cheapest_action, points_left
from .scene import Scene
from .state import Blow


@dataclass(frozen=True)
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


def defences(scene: Scene, blow: Blow, who: str) -> list[Defence]:
    """Best first. An adversary has none, because its TL is its Defense already."""
    status = scene.statuses[who]
    if scene.is_out(who) or status.sheet.adversary:
        return []
    has_points, is_guarded = points_left(scene, who) >= cheapest_action(scene, who), scene.standings[who].is_guarded
    found = (
        Defence(key, verb, task_for(status, skill), is_guarded and key.startswith("defend"))
        for key, verb, skill in dict.fromkeys(_ways(scene, blow, who))
        if has_points or (is_guarded and key.startswith("defend"))
    )
    return sorted(found, key=lambda each: -each.expected)


def _ways(scene: Scene, blow: Blow, who: str) -> Iterator[tuple[str, str, str]]:
    is_own, attacks = who == blow.target, in_hand(scene, who)
    if blow.kind == "melee":
        skills = [each.skill for each in attacks if is_melee(each) and (each.weapon or not blow.is_armed)]
        shields = scene.statuses[who].sheet.skills.lines.get("shields")
        skills += ["shields"] if shields and shields.is_trained else []
        yield from ((f"defend-{skill}", "Defend", skill) for skill in skills)
    if blow.kind == "influence" and blow.purpose == "harm":
        yield "defend-influence", "Counter", next(each.skill for each in attacks if each.is_mental)
    if not is_own:
        return
    if blow.kind in ("melee", *SHOTS) and not scene.if_standing(scene.standings[who].held_by):
        yield "evade", "Evade", "dodge"
    if blow.side == "mind":
        yield "resist", "Resist", "feats-of-will"
    elif blow.purpose != "harm" or blow.kind not in ("melee", *SHOTS):
        yield "resist", "Resist", "feats-of-endurance"


def can_cheat_fate(scene: Scene, blow: Blow, who: str) -> bool:
    return who == blow.target and not scene.is_out(who) and left(scene.statuses[who], HERO_POINTS) > 0
