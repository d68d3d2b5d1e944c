"""A weapon's dice, plus the damage modifier, less armour."""

from rules.engine.dice import Dice
from rules.engine.inputs import Answers, Integer
from rules.engine.play import MODIFIER, Move, Outcome, Plan
from rules.engine.values import Value, given, total, unless_zero
from rules.engine.wording import rolled

from ..equipment import dice_code
from . import sums

QUESTIONS = (
    Integer("armour", "Target's armour", most=99, hint="Leave it at 0 if they will take it off on their own sheet."),
    Integer(MODIFIER, "Modifier", least=-99, most=99, hint="Added to the damage."),
)


def roll_damage(count: int, halved: bool, added: int, dice: Dice) -> Outcome:
    thrown = [sums.throw(dice, halved) for _ in range(count)]
    amounts = [amount for amount, _ in thrown]
    damage = max(0, sum(amounts) + added)
    verdict = f"{damage} damage" if damage else "No damage"
    return Outcome(verdict, damage, dice=tuple(die for _, die in thrown), working=rolled(amounts, added))


def damage_taken(damage: int, armour: int, is_halved: bool = False) -> int:
    """Ruling: it is halved first, and downwards, since both favour the character."""
    return max(0, (damage // 2 if is_halved else damage) - armour)


def damage_move(key: str, label: str, count: int, halved: bool, bonus: Value) -> Move:
    def plan(answers: Answers) -> Plan:
        situation = given("Modifier", answers.number(MODIFIER)), given("Target's armour", -answers.number("armour"))
        added = total("Added to the dice", bonus, *unless_zero(*situation))
        return Plan(
            f"{dice_code(count, halved, added.amount)} damage",
            lambda dice: roll_damage(count, halved, added.amount, dice),
            (added,),
            lambda: sums.chart(sums.sum_of(count, halved), added.amount, floor=0),
            sums.real_dice(count),
        )

    return Move(key, label, plan, QUESTIONS)
