"""Having, gaining and spending Action Points. Amounts are in halves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.engine.inputs import Answers, YesNo
from rules.engine.problems import Refusal
from rules.engine.records import changed, kept_by_content, kept_on_record
from rules.systems.untold.attacks import Attack
from rules.systems.untold.play.condition import penalty
from rules.systems.untold.play.questions import ACCELERATED

from .scene import Scene
from .state import Points

AP = 2
MOST_ACCELERATIONS = 2


@kept_by_content
def in_ap(halves: int) -> str:
    whole, half = divmod(halves, AP)
    return f"{whole if whole or not half else ''}{'½' * half} AP"


@kept_on_record
def for_a_round(attack: Attack) -> Points:
    return Points(attack.ap.amount, attack.action_score.amount)


def update_points(scene: Scene, who: str, **fields: Any) -> None:
    scene.update(who, points=changed(scene.standings[who].points, fields))


def _balance(scene: Scene, who: str) -> int:
    points = scene.standings[who].points
    return AP * max(1, points.base - penalty(scene.statuses[who]).amount) + points.gained - points.spent


def points_left(scene: Scene, who: str) -> int:
    """Strain and wounds take theirs at once, even in the middle of a round."""
    return max(0, _balance(scene, who))


def set_points_left(scene: Scene, who: str, halves: int) -> None:
    gained = scene.standings[who].points.gained + halves - _balance(scene, who)
    update_points(scene, who, gained=gained, holds_at=None, has_passed=False)


def can_accelerate(scene: Scene, who: str) -> bool:
    return scene.standings[who].points.accelerations < MOST_ACCELERATIONS


def cheapest_action(scene: Scene, who: str) -> int:
    return AP // 2 if can_accelerate(scene, who) else AP


def to_spend(scene: Scene, who: str, *, reacting: bool = False) -> int:
    return points_left(scene, who) + (0 if reacting else scene.standings[who].opening)


def acceleration(scene: Scene, who: str, *, reacting: bool = False) -> Iterator[YesNo]:
    if can_accelerate(scene, who):
        yield replace(ACCELERATED, default=True) if to_spend(scene, who, reacting=reacting) < AP else ACCELERATED


def price(scene: Scene, who: str, ap: int, answers: Answers, *, reacting: bool = False) -> int:
    halves, have = ap if answers.get("accelerated") else ap * AP, to_spend(scene, who, reacting=reacting)
    if halves > have:
        raise Refusal(f"That takes {in_ap(halves)}, and you have {in_ap(have)}")
    return halves


def pay(scene: Scene, who: str, halves: int, answers: Answers, *, reacting: bool = False) -> None:
    """Whoever spends goes to the back of the line at their new tier."""
    if not halves:
        return
    standing, scene.clock = scene.standings[who], scene.clock + 1
    free, points = 0 if reacting else min(halves, standing.opening), standing.points
    paid = {
        "spent": points.spent + halves - free,
        "accelerations": points.accelerations + bool(answers.get("accelerated")),
        "holds_at": points.holds_at if reacting else None,
    }
    points, is_guarded = changed(points, paid), standing.is_guarded and reacting
    scene.update(who, points=points, opening=standing.opening - free, last_acted=scene.clock, is_guarded=is_guarded)
    if scene.first == who and not reacting:
        scene.first = None
