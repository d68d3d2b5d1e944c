"""A check at or under a score: alone, against a rival, or as one turn of an extended action."""

from dataclasses import replace
from functools import partial

from rules.engine.dice import Dice
from rules.engine.inputs import Answers
from rules.engine.play import Memo, Move, Outcome, Plan
from rules.engine.problems import Refusal
from rules.engine.tracks import Track

from ..derived import DODGE
from ..harm import D00Status
from . import contests, hits, percentile
from .percentile import Roll, roll_under
from .questions import attempt, questions
from .target import target
from .tasks import Task


def check_move(status: D00Status, task: Task, rival: Memo | None = None) -> Move:
    pool = status.tracks[task.line.skill.key] if task.line and task.line.pool else None
    at_disadvantage = False
    # Whatever answers a hit is a resistance check, not a contest. So is a dodge, whatever it answers.
    if rival and ("hit" in rival or task.key == DODGE):
        if not Roll(rival["number"], rival["target"]).is_success:
            raise Refusal("That roll failed, so there is nothing to dodge")
        dodges = task.key in (DODGE, status.sheet.abilities.key_for("agl"))
        at_disadvantage = dodges and hits.is_hard_to_dodge(hits.threat_in(rival), status.sheet.attacks)
        avoided = "dodged" if dodges else "resisted"
        task = replace(task, is_resistance=True, on_success=avoided, on_failure="the hit lands")
        rival = None
    if rival is not None and task.attack:
        raise Refusal("A contest is rolled with an ability or a skill, not with an attack")
    asked = questions(task, pool, has_rival=rival is not None, at_disadvantage=at_disadvantage)
    return Move(task.key, task.label, partial(_plan, task, pool, rival), *asked, hint=percentile.HOW_IT_READS)


def progress_after(progress: int, roll: Roll) -> int:
    """In an extended action."""
    return progress + 1 if roll.is_success else max(0, progress - 1)


def _plan(task: Task, pool: Track | None, rival: Memo | None, answers: Answers) -> Plan:
    spent = _spent(pool, answers)
    value = target(task.score, attempt(task, answers))
    summary, real_dice = percentile.summary(value.amount), percentile.REAL_DICE
    odds = partial(percentile.odds, value.amount)
    rivals_roll = Roll(rival["number"], rival["target"]) if rival else None
    needed, progress, rivals_score = (int(answers.get(key, 0)) for key in ("extended", "progress", "rival"))
    if needed and rivals_score:
        raise Refusal("A check can be a contest or an extended action, but not both")
    if progress and progress >= needed:
        raise Refusal("An extended action must need more successes than it has so far")
    if rivals_roll:
        summary += f", against a {'success' if rivals_roll.is_success else 'failure'}"
        odds = partial(contests.odds, value.amount, rivals_roll.target, rivals_roll.is_success)
    elif rivals_score:
        summary, real_dice = f"{summary}, against a rival's {rivals_score}", f"{real_dice}; then the rival's two"
        odds = partial(contests.odds, value.amount, rivals_score)
    elif needed:
        summary += f", with {progress} of {needed} successes"

    def carry_out(dice: Dice) -> Outcome:
        roll = roll_under(value.amount, dice)
        if rivals_roll or rivals_score:
            outcome = _contested(roll, rivals_roll or roll_under(rivals_score, dice), answers)
        else:
            outcome = _extended(roll, answers) if needed else _alone(task, roll, answers)
        memo = {"check": task.key, "number": roll.number, "target": roll.target, **outcome.memo}
        notes = [f"Spent {amount} of {pool.maximum.label}." for amount in spent.values() if pool]
        return replace(outcome, notes=(*outcome.notes, *notes), changes=spent, memo=memo)

    return Plan(summary, carry_out, (value,), odds, real_dice)


def _spent(pool: Track | None, answers: Answers) -> dict[str, int]:
    if pool is None or answers["passive"]:
        return {}
    if pool.current <= 0:
        raise Refusal(f"Every use of a power spends points, and no {pool.maximum.label} are left")
    return {pool.key: answers.number("points")}


def _alone(task: Task, roll: Roll, answers: Answers) -> Outcome:
    outcome = roll.outcome(task.on_success if roll.is_success else task.on_failure)
    if task.is_resistance or answers.get("resistance") or answers.get("disadvantage"):
        return outcome
    if task.attack:
        return (
            replace(outcome, memo={"hit": hits.memo(task.attack)}, can_be_opposed=True) if roll.is_success else outcome
        )
    return replace(outcome, can_be_opposed=True)


def _contested(roll: Roll, rivals: Roll, answers: Answers) -> Outcome:
    won = contests.wins(roll, rivals)
    return replace(
        roll.outcome(contests.MEANINGS[won]),
        success=won,
        working=f"{roll.working}. The rival {rivals.working.lower()}: a {rivals.verdict.lower()}",
        memo={"again": dict(answers)} if won is None else {},
    )


def _extended(roll: Roll, answers: Answers) -> Outcome:
    needed, progress = answers.number("extended"), progress_after(answers.number("progress"), roll)
    if progress == needed:
        return roll.outcome(f"done, with {needed} of {needed}")
    return replace(roll.outcome(f"{progress} of {needed} so far"), memo={"again": {**answers, "progress": progress}})
