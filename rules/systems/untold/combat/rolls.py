"""A roll in a fight: a check's dice, with what earlier actions add to them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.engine.combat import Line
from rules.engine.dice import Dice
from rules.engine.inputs import Answers
from rules.engine.play import Outcome
from rules.engine.values import Value, given, signed, unless_zero
from rules.systems.untold.play.attempts import Attempt, as_rolled, tally
from rules.systems.untold.play.goals import Goal, counted
from rules.systems.untold.play.handfuls import Handful, dl_modifiers, handful
from rules.systems.untold.play.tasks import Task

from .scene import Scene
from .state import Edge


@dataclass(frozen=True)
class Roll:
    who: str
    pool: Handful
    modifier: Value
    goal: Goal
    """With no number, so that nothing said about the roll gives away the other side's."""
    edges_kept: tuple[Edge, ...]

    @property
    def terms(self) -> tuple[Value, ...]:
        return (self.pool.count, self.pool.mr, self.pool.sn, *([self.modifier] if self.modifier.terms else []))

    def make(self, scene: Scene, dice: Dice, deed: str, *others: str) -> Attempt:
        attempt = self.pool.thrown(dice, self.goal)
        scene.update(self.who, edges=self.edges_kept)
        result = as_rolled(scene.statuses[self.who], attempt, self.pool.spent, attempt.throw.boons)
        report(scene, self.who, attempt, result, deed, *others)
        return attempt


def prepare(
    scene: Scene, who: str, task: Task, answers: Answers, occasions: Collection[str], modifiers: Iterable[Value]
) -> Roll:
    edges = scene.standings[who].edges
    used = [edge for edge in edges if edge.on == "any" or edge.on in occasions]
    pool = handful(scene.statuses[who], task, answers, *(given(edge.label, edge.dice) for edge in used))
    modifier = dl_modifiers(task, answers, *unless_zero(*modifiers, *(given(edge.label, edge.dl) for edge in used)))
    goal = Goal("contest" if "defence" in occasions else "attack", None, modifier.amount)
    return Roll(who, pool, modifier, goal, tuple(edge for edge in edges if edge not in used))


def report(scene: Scene, who: str, attempt: Attempt, result: Outcome, deed: str, *others: str) -> None:
    """The line holds only the roller's own numbers, so that a player always sees their dice."""
    scene.change(who, result.changes)
    modifier = attempt.goal.modifier
    adjusted = f"; at {signed(modifier)} DL, {attempt.goal.score(attempt.throw.net)}" if modifier else ""
    working = " ".join((f"{tally(attempt.throw)}{adjusted}.", *result.notes))
    luck = [
        counted(number, word) for word, number in (("snag", attempt.snags), ("boon", attempt.spare_boons)) if number
    ]
    text = f"{scene.name(who)} {deed}" + (f" ({', '.join(luck)})" if luck else "")
    scene.lines.append(Line(text, (who, *others), working, result.dice, (who,)))
