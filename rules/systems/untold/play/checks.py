"""A skill check, in the book's order: the skill and the DL, the SN test, the pool, the roll."""

from collections.abc import Iterator
from functools import partial

from rules.engine.dice import MOST_DICE, Dice
from rules.engine.inputs import Answers
from rules.engine.odds import Bar, Odds
from rules.engine.play import AGAINST, MODIFIER, Memo, Move, Outcome, Plan
from rules.engine.problems import Refusal
from rules.engine.values import Value, at_least, brief, divided, given, total, unless_zero
from rules.systems.untold.equipment import BANDS
from rules.systems.untold.pools import NAMES
from rules.systems.untold.skills import SkillLine

from .attempts import Attempt, outcome, recall
from .chances import odds
from .condition import UntoldStatus, after, exertion_left, hurt, in_words, penalty, state, twos_snag
from .goals import Goal, counted
from .questions import NONE, OFF_HAND_DL, number_if_any, questions, situation
from .tasks import Task, find_task
from .throws import Throw

LARGEST_POOL = MOST_DICE * 4 // 5  # Leaves room for what the 12s add.


def check(status: UntoldStatus, key: str, rival: Memo | None = None) -> Move:
    task, theirs = find_task(status, key), recall(rival)
    to_beat = theirs.goal.score(theirs.throw.net) if theirs else None
    usual, more = questions(status, task, has_rival=theirs is not None)
    hint = f"No ranks in it, so {task.broad.label} is rolled." if not (task.own or task.skill.is_broad) else ""
    return Move(task.key, task.label, partial(_plan, status, task, to_beat), tuple(usual), tuple(more), hint)


def _plan(status: UntoldStatus, task: Task, to_beat: int | None, answers: Answers) -> Plan:
    line, second = _lines(status, task, answers)
    modifier = total("DL modifiers", *unless_zero(*_dl_modifiers(task, answers)))
    goal, difficulty = _goal(task, to_beat, answers, modifier)
    if goal.kind == "task" and difficulty.amount <= line.sn.amount:
        return _second_nature(difficulty, line.sn)

    bought, spent = _exertion(status, line, int(answers.get("exertion", 0)))
    pool = total("Dice", brief(line.sr), *unless_zero(*second, bought, *_more_dice(task, line, answers)))
    if pool.amount > LARGEST_POOL:
        raise Refusal(f"A pool can have {LARGEST_POOL} dice at most, not {pool.amount}")
    tired = after(status, spent)
    mr = total("MR", line.mr, *unless_zero(penalty(tired)))
    empty = Throw(mr.amount, line.sn.amount, twos_snag(tired) or bool(answers["accelerated"]))
    free_rerolls = sum(term.amount for term in _from_qualities(task, "free-rerolls", answers))

    def carry_out(dice: Dice) -> Outcome:
        throw = empty.rolling(dice, pool.amount)
        spare = {"adaptable": answers.number("adaptable")} if answers.get("adaptable") else {}
        return outcome(status, Attempt(throw, goal, free_rerolls), spent | spare, throw.boons)

    summary = [
        f"{counted(pool.amount, 'die', 'dice')} at MR {mr.amount}, {goal}",
        "2s count toward snags" if empty.twos_snag else "",
        f"costs {in_words(status, spent)}" if spent else "",
        f"leaves you {state(tired).lower()}" if state(tired) != state(status) else "",
    ]
    return Plan(
        "; ".join(filter(None, summary)),
        carry_out,
        (
            pool,
            mr,
            line.sn,
            *([difficulty] if difficulty.terms else []),
            *([task.attack.damage] if task.attack else []),
        ),
        partial(odds, empty, pool.amount, 0, goal.needed, near_miss=goal.near_miss if pool.amount else ""),
        f"{pool.amount}d12, then one more for each 12" if pool.amount else "",
    )


def _lines(status: UntoldStatus, task: Task, answers: Answers) -> tuple[SkillLine, list[Value]]:
    """The skill that is rolled, and the dice that a second one adds."""
    line = task.own if task.own and not answers["broad"] else task.broad
    if answers.get("combine", NONE) == NONE:
        return line, []
    other = status.sheet.skills.lines[answers.word("combine")]
    higher, lower = (other, line) if other.sr.amount > line.sr.amount else (line, other)
    return higher, [brief(lower.sn)]


def _from_qualities(task: Task, target: str, answers: Answers) -> list[Value]:
    applying = (each for each in task.acting_on(target) if not each.quality.situational or answers[situation(each)])
    return [taken.worth(target) for taken in applying]


def _dl_modifiers(task: Task, answers: Answers) -> Iterator[Value]:
    yield from _from_qualities(task, "dl", answers)
    if task.attack and "range" in answers:
        band = answers.word("range")
        yield given(f"At {BANDS[band]} range", dict(task.attack.ranges)[band])
    yield given("Off hand", OFF_HAND_DL if answers.get("off-hand") else 0)
    yield given("Modifier", answers.number(MODIFIER))


def _goal(task: Task, to_beat: int | None, answers: Answers, modifier: Value) -> tuple[Goal, Value]:
    to_beat = number_if_any(answers, "rival") if to_beat is None else to_beat
    if task.attack:
        defense = answers.number(AGAINST) if to_beat is None else to_beat
        return Goal("attack", defense, modifier.amount, task.attack.damage.amount, answers.number("armour")), modifier
    if to_beat is not None or answers["opposed"]:
        return Goal("contest", to_beat, modifier.amount), modifier
    level = given("Difficulty", answers.number(AGAINST))
    return Goal("task", level.amount, modifier.amount), at_least(0, total("DL", level, *modifier.terms))


def _second_nature(difficulty: Value, sn: Value) -> Plan:
    working = f"DL {difficulty.amount} is within SN {sn.amount}"
    done = Outcome("Success, by second nature", 0, True, working=working)
    certain = Odds(1.0, (Bar("No roll", 1.0, True),))
    return Plan(f"No roll is needed: {working}", lambda dice: done, (difficulty, sn), lambda: certain)


def _exertion(status: UntoldStatus, line: SkillLine, points: int) -> tuple[Value, dict[str, int]]:
    """The dice that these points buy, and what is spent. An odd point that buys nothing is kept."""
    key, price = NAMES[line.skill.broad.side][0], 2 if line.skill.is_broad else 1
    if points > (most := exertion_left(status, key)):
        raise Refusal(f"{line.label} is the skill rolled, so Exertion comes from {key.title()}, and {most} is left")
    bought = divided("Exertion", given(key.title(), points), price) if price > 1 else given("Exertion", points)
    return bought, hurt(status, key, bought.amount * price)


def _more_dice(task: Task, line: SkillLine, answers: Answers) -> Iterator[Value]:
    yield from task.low_rank_dice(line)
    yield from _from_qualities(task, "dice", answers)
    for key, label in (("adaptable", "Adaptable"), ("helpers", "Helpers"), ("bonus-dice", "Other dice")):
        yield given(label, int(answers.get(key, 0)))
