"""Who goes next: the most AP left, with the book's ties and exceptions."""

from .arms import is_ranged, lead
from .points import AP, cheapest_action, points_left, update_points
from .scene import Scene


def tiers(scene: Scene) -> dict[str, int]:
    """The place in the queue of each fighter who can still act in this round."""
    waiting = {}
    for who, standing in scene.standings.items():
        if scene.is_out(who):
            continue
        left, points = points_left(scene, who), standing.points
        if who == scene.first or standing.opening or (left >= cheapest_action(scene, who) and not points.has_passed):
            waiting[who] = left if points.holds_at is None else min(left, points.holds_at)
    return waiting


def queue(scene: Scene) -> list[str]:
    waiting = tiers(scene)
    if len(waiting) < 2:
        return list(waiting)
    is_standoff = all(standing.is_apart or scene.is_out(who) for who, standing in scene.standings.items())

    def priority(who: str) -> tuple[int, ...]:
        standing = scene.standings[who]
        is_holding = standing.points.holds_at is not None
        strikes_first = is_standoff and not is_holding and is_ranged(lead(scene, who))
        exceptions = (who == scene.first, standing.opening > 0, strikes_first)
        ties = (is_holding, -standing.last_acted, not scene.is_npc(who), standing.points.action_score)
        return (*exceptions, waiting[who], *ties)

    return sorted(waiting, key=priority, reverse=True)


def hold(scene: Scene, who: str) -> None:
    """Let the next tier act, and head the one below it. With nobody left to wait for, the points go unused."""
    had_opening = scene.standings[who].opening
    scene.clock, scene.first = scene.clock + 1, None
    scene.update(who, opening=0, last_acted=scene.clock)
    others = tiers(scene)
    own = others.pop(who, 0)
    if had_opening:
        scene.say(f"{scene.name(who)} lets the opening go", who)
    elif own and others:
        update_points(scene, who, holds_at=max(0, min(own, max(others.values())) - AP))
        scene.say(f"{scene.name(who)} waits", who)
    else:
        pass_round(scene, who)


def pass_round(scene: Scene, who: str) -> None:
    scene.first = None
    scene.update(who, opening=0)
    update_points(scene, who, has_passed=True, holds_at=None)
    scene.say(f"{scene.name(who)} does no more this round", who)
