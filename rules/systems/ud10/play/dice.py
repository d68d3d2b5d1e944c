"""The d10 whose tens roll on, the d5, and their exact chances."""

from dataclasses import dataclass

from rules.engine.dice import Dice, Die
from rules.engine.odds import Bar, Odds
from rules.engine.values import signed
from rules.engine.wording import number, rolled

REAL_D10 = "A d10, and another after each 10"


@dataclass(frozen=True)
class Roll:
    faces: tuple[int, ...]
    bonus: int = 0
    halved: bool = False
    """A d5 is half a d10, rounded up."""

    @property
    def counted(self) -> tuple[int, ...]:
        return tuple((face + 1) // 2 for face in self.faces) if self.halved else self.faces

    @property
    def result(self) -> int:
        return sum(self.counted) + self.bonus

    @property
    def fails_outright(self) -> bool:
        """For a check. Damage and initiative cannot fail."""
        return self.faces[0] == 1

    @property
    def working(self) -> str:
        return rolled(self.counted, self.bonus)

    def shown(self, *, can_fail: bool = False) -> tuple[Die, ...]:
        if self.halved:
            return (Die(str(self.counted[0]), note=f"half of {self.faces[0]}"),)
        if can_fail and self.fails_outright:
            return (Die("1", "bad", "fails"),)
        return tuple(Die("10", "great", "rolls on") if face == 10 else Die(str(face)) for face in self.faces)


def d10(dice: Dice, bonus: int = 0) -> Roll:
    faces = [dice.roll(10)]
    while faces[-1] == 10:
        faces.append(dice.roll(10))
    return Roll(tuple(faces), bonus)


def d5(dice: Dice, bonus: int = 0) -> Roll:
    return Roll((dice.roll(10),), bonus, halved=True)


def chance_to_reach(amount: int) -> float:
    """That a d10, with its tens rolled on, comes to this much or more."""
    tens, rest = divmod(max(amount, 1) - 1, 10)
    return 0.1**tens * (10 - rest) / 10


def d10_odds(bonus: int, least: int | None = None, *, can_fail: bool = True) -> Odds:
    """`least` is the lowest result that succeeds, if there is anything to succeed at."""
    needed = None if least is None else max(2, least - bonus)

    def bar(label: str, die: int, chance: float) -> Bar:
        return Bar(label, chance, None if needed is None else die >= needed)

    bars = [bar(number(die + bonus), die, 0.1) for die in range(1, 10)]
    if can_fail:
        bars[0] = Bar("Fail", 0.1, False)
    # All that a 10 leads to is one bar, or two if only some of it succeeds.
    enough = max(needed or 0, 11)
    if enough > 11:
        bars.append(bar(f"<{number(enough + bonus)}", 11, 0.1 - chance_to_reach(enough)))
    bars.append(bar(f"{number(enough + bonus)}+", enough, chance_to_reach(enough)))
    return Odds(None if needed is None else chance_to_reach(needed), tuple(bars))


def plus(text: str, bonus: int) -> str:
    return f"{text} {signed(bonus)[0]} {abs(bonus)}" if bonus else text
