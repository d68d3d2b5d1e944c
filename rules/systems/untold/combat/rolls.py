"""A roll in a fight: a check's dice, with what earlier actions add to them."""

from collections.abc import Collection, Iterable
from functools import cached_property

from rules.engine.combat import Line
from rules.engine.dice import Dice
from rules.engine.inputs import Answer, Answers
from rules.engine.play import Outcome
from rules.engine.records import kept_on_record, record
from rules.engine.values import Value, given, signed, unless_zero
from rules.engine.wording import counted
from rules.systems.untold.play.attempts import Attempt, as_rolled, tally
from rules.systems.untold.play.condition import UntoldStatus
from rules.systems.untold.play.goals import Goal
from rules.systems.untold.play.handfuls import Handful, dl_modifiers, handful
from rules.systems.untold.play.tasks import Task

from .scene import Scene
from .state import Edge


@record
class Roll:
    who: str
    pool: Handful
    modifier: Value
    goal: Goal
    """With no number, so that nothing said about the roll gives away the other side's."""
    edges_kept: tuple[Edge, ...]

    @cached_property
    def summary(self) -> str:
        return self.pool.summary(self.goal)

    @cached_property
    def terms(self) -> tuple[Value, ...]:
        return (self.pool.count, self.pool.mr, self.pool.sn, *([self.modifier] if self.modifier.terms else []))

    def make(self, scene: Scene, dice: Dice, deed: str, *others: str) -> Attempt:
        attempt = self.pool.thrown(dice, self.goal)
        if scene.standings[self.who].edges:
            scene.update(self.who, edges=self.edges_kept)
        result = as_rolled(scene.statuses[self.who], attempt, self.pool.spent, attempt.throw.boons)
        report(scene, self.who, attempt, result, deed, *others)
        return attempt


def prepare(
    scene: Scene, who: str, task: Task, answers: Answers, occasions: Collection[str], modifiers: Iterable[Value]
) -> Roll:
    status, edges = scene.statuses[who], scene.standings[who].edges
    return _roll(status, who, task, tuple(answers.items()), edges, tuple(occasions), tuple(modifiers))


@kept_on_record
def _roll(
    status: UntoldStatus,
    who: str,
    task: Task,
    answered: tuple[tuple[str, Answer], ...],
    edges: tuple[Edge, ...],
    occasions: tuple[str, ...],
    modifiers: tuple[Value, ...],
) -> Roll:
    answers, used = Answers(answered), [edge for edge in edges if edge.on == "any" or edge.on in occasions]
    pool = handful(status, task, answers, *(given(edge.label, edge.dice) for edge in used))
    modifier = dl_modifiers(task, answers, *unless_zero(*modifiers, *(given(edge.label, edge.dl) for edge in used)))
    goal = Goal("contest" if "defence" in occasions else "attack", None, modifier.amount)
    return Roll(who, pool, modifier, goal, tuple(edge for edge in edges if edge not in used))


def report(scene: Scene, who: str, attempt: Attempt, result: Outcome, deed: str, *others: str) -> None:
    """The line holds only the roller's own numbers, so that a player always sees their dice."""
    scene.change(who, result.changes)
    modifier = attempt.goal.modifier
    adjusted = (
        f". At {signed(modifier)} difficulty, that counts as {attempt.goal.score(attempt.throw.net)}"
        if modifier
        else ""
    )
    working = " ".join((f"{tally(attempt.throw)}{adjusted}.", *result.notes))
    luck = [
        counted(number, word) for word, number in (("snag", attempt.snags), ("boon", attempt.spare_boons)) if number
    ]
    text = f"{scene.name(who)} {deed}" + (f" ({', '.join(luck)})" if luck else "")
    scene.lines.append(Line(text, (who, *others), working, result.dice, (who,)))
