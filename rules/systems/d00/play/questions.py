"""What a check asks before it is rolled."""

from dataclasses import replace

from rules.engine.inputs import Answers, Choice, Integer, Question, YesNo
from rules.engine.play import MODIFIER
from rules.engine.tracks import Track
from rules.engine.values import given

from .target import DIFFICULTIES, HELPERS_REACH, PER_EARLIER_ACTION, PER_HELPER, Attempt, difficulty
from .tasks import Task

LONGEST_EXTENDED_ACTION = 20

ON_THE_TARGET = Integer(MODIFIER, "Modifier", least=-999, hint="Added to the target, so more is better.")
DIFFICULTY = Integer("difficulty", "Difficulty", least=-50, most=20, named=DIFFICULTIES)
RESISTANCE = YesNo("resistance", "Resistance check", hint="Can be made however many actions came before it.")
DISADVANTAGE = YesNo(
    "disadvantage", "Disadvantage", hint="Resist at half the score: against an aimed shot, or unarmed against a weapon."
)
PASSIVE = YesNo(
    "passive",
    "Passive",
    hint="Rolled by the GM, in secret. It is not an action, and spends nothing.",
    needs_secrecy=True,
)
RIVAL = Integer("rival", "Rival's score", hint="For a contest with someone who is not here. Their dice are rolled too.")
EXTENDED = (
    Integer("extended", "Extended action", most=LONGEST_EXTENDED_ACTION, hint="In combat, the successes it needs."),
    Integer("progress", "Successes so far", most=LONGEST_EXTENDED_ACTION - 1, hint="To take one up after a pause."),
)


def questions(
    task: Task, pool: Track | None, *, has_rival: bool, at_disadvantage: bool
) -> tuple[tuple[Question, ...], tuple[Question, ...]]:
    """Those in view, and those folded away."""
    first: list[Question] = [Choice("focus", "Focus", task.focuses)] if task.focuses else []
    if pool and pool.current > 0:
        first.append(Integer("points", "Points to spend", 1, 1, pool.current, hint="Spent even if the check fails."))
    if task.is_resistance:
        disadvantage = replace(DISADVANTAGE, default=at_disadvantage)
        return (*first, disadvantage, _action(task), ON_THE_TARGET), (DIFFICULTY, PASSIVE)
    more: list[Question] = []
    if not task.on_success:  # An attack or a sprint is one person's, and over at once.
        more += [_helpers(task), *(() if has_rival else (RESISTANCE, DISADVANTAGE, *EXTENDED))]
    if not (task.attack or has_rival):
        more.append(RIVAL)
    return (*first, DIFFICULTY, _action(task), ON_THE_TARGET), (*more, PASSIVE)


def attempt(task: Task, answers: Answers) -> Attempt:
    at_disadvantage = bool(answers.get("disadvantage"))
    resists = task.is_resistance or at_disadvantage or answers.get("resistance")
    return Attempt(
        kind="passive" if answers["passive"] else "resistance" if resists else "action",
        action=answers.number("action"),
        at_disadvantage=at_disadvantage,
        helpers=int(answers.get("helpers", 0)),
        modifiers=(
            task.focus_penalty(str(answers.get("focus", ""))),
            difficulty(answers.number("difficulty")),
            given("Modifier", answers.number(MODIFIER)),
        ),
    )


def _action(task: Task) -> Integer:
    most = max(6, task.score.amount // -PER_EARLIER_ACTION + 3)  # Room for a bonus to buy one more.
    hint = f"Each after the first is {-PER_EARLIER_ACTION} lower than the last. Dodges count."
    return Integer("action", "Action of this turn", 1, 1, most, hint=hint)


def _helpers(task: Task) -> Integer:
    score = task.usual_score
    hint = f"+{PER_HELPER} for each whose own score is {max(0, score - HELPERS_REACH)} or more. Whoever is best rolls."
    return Integer("helpers", "Helpers", most=9, hint=hint)
