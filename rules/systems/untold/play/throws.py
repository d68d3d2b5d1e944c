"""A fistful of d12s: its successes, snags and boons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.engine.dice import MOST_DICE, Dice, Die
from rules.engine.problems import Refusal

SIDES = 12


@dataclass(frozen=True)
class D12:
    face: int
    is_added: bool = False
    """A 12 brought it, so it never snags, and its own 12 is a boon."""
    is_turned: bool = False
    """A Hero Point gave it this face, so a 12 brings nothing more."""

    @property
    def is_boon(self) -> bool:
        return self.face == SIDES and self.is_added and not self.is_turned


_POOL_DICE = {face: D12(face) for face in range(1, SIDES + 1)}


@dataclass(frozen=True)
class Throw:
    mr: int
    sn: int
    twos_snag: bool = False
    dice: tuple[D12, ...] = ()
    discarded: tuple[int, ...] = ()
    """The faces that were rerolled."""
    granted: int = 0
    """Successes from Hero Points."""
    automatic: int = 0
    """Successes from an adversary's Threat Level."""
    boons_spent: int = 0
    """Each cancels a snag."""

    @property
    def highest_snag(self) -> int:
        return 2 if self.twos_snag else 1

    @cached_property
    def lowest_success(self) -> int:
        return min(SIDES, max(self.mr, self.highest_snag + 1))

    def risks_snag(self, die: D12) -> bool:
        return die.face <= self.highest_snag and not die.is_added

    @cached_property
    def successes(self) -> int:
        return self.granted + self.automatic + sum(die.face >= self.lowest_success for die in self.dice)

    @cached_property
    def snag_allowance(self) -> int:
        """How many more low dice it can bear. Negative once there are snags."""
        return self.sn + self.boons_spent - sum(map(self.risks_snag, self.dice))

    @cached_property
    def snags(self) -> int:
        return max(0, -self.snag_allowance)

    @cached_property
    def net(self) -> int:
        return max(0, self.successes - self.snags)

    @cached_property
    def boons(self) -> int:
        return sum(die.is_boon for die in self.dice)

    @cached_property
    def twelves(self) -> int:
        return sum(die.face == SIDES for die in self.dice)

    @property
    def failed(self) -> list[D12]:
        """Those that can be rerolled, with the most to gain and the least to risk first."""
        failed = (die for die in self.dice if 1 < die.face < self.lowest_success)
        return sorted(failed, key=lambda die: (not self.risks_snag(die), not die.is_added, die.face))

    def rolling(self, dice: Dice, count: int, added: int = 0) -> "Throw":
        """With `count` more pool dice and `added` more added dice, and one for each 12 among them."""
        new = [_POOL_DICE[face] for face in dice.rolls(count, SIDES)]
        waiting = added + sum(die.face == SIDES for die in new)
        while waiting:
            if len(new) >= MOST_DICE:
                raise Refusal(f"One roll can have {MOST_DICE} dice at most")
            new.append(D12(dice.roll(SIDES), is_added=True))
            waiting -= new[-1].face != SIDES
        return replace(self, dice=(*self.dice, *new))

    def without(self, removed: Sequence[D12]) -> "Throw":
        kept = list(self.dice)
        for die in removed:
            kept.remove(die)
        return replace(self, dice=tuple(kept))

    def rerolling(self, dice: Dice, failed: Sequence[D12]) -> "Throw":
        added = sum(die.is_added for die in failed)
        rest = replace(self.without(failed), discarded=(*self.discarded, *(die.face for die in failed)))
        return rest.rolling(dice, len(failed) - added, added)


def shown(throw: Throw) -> tuple[Die, ...]:
    faces, low_dice = [], 0
    for die in throw.dice:
        low_dice += throw.risks_snag(die)
        if die.is_boon:
            faces.append(Die(str(die.face), "great", "boon"))
        elif die.face >= throw.lowest_success:
            faces.append(Die(str(die.face), "good", "added, success" if die.is_added else "success"))
        elif throw.risks_snag(die) and low_dice > throw.sn + throw.boons_spent:
            faces.append(Die(str(die.face), "bad", "snag"))
        else:
            faces.append(Die(str(die.face), note="added" if die.is_added else ""))
    return (*faces, *(Die(str(face), "dropped", "rerolled") for face in throw.discarded))
