"""What each weapon, each striking discipline and a bare fist can do in this character's hands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.engine.build import Build
from rules.engine.equipment import Item
from rules.engine.keys import slug
from rules.engine.values import Value, given, total, unless_zero

from .book import Book, Specialty
from .equipment import MELEE, RANGED, dice_code, remarks, use_label, uses
from .skills import OUTSIDE_FOCUS, SkillLine

UNARMED = Specialty(key="unarmed", name="Unarmed", dice=1, halved=True)
UNARMED_SKILLS = ("brawling", "martial-arts")


@dataclass(frozen=True)
class Attack:
    key: str
    name: str
    score: Value | None
    """None if the character may not try it."""
    dice: int
    halved: bool
    damage: Value
    """Added to the dice."""
    remarks: str
    is_stowed: bool = False

    @property
    def damage_code(self) -> str:
        return dice_code(self.dice, self.halved, self.damage.amount)


def attacks(book: Book, build: Build, lines: Mapping[str, SkillLine], derived: Mapping[str, Value]) -> list[Attack]:
    carried = [item for item in build.items if item.kind in (MELEE, RANGED) and item.quantity]
    return [
        *(_armed(book, weapon, lines, derived) for weapon in sorted(carried, key=lambda item: not item.equipped)),
        *(_strike(move, line, derived["melee-damage"]) for move, line in _moves(lines)),
    ]


def _moves(lines: Mapping[str, SkillLine]) -> Iterator[tuple[Specialty, SkillLine]]:
    for line in lines.values():
        yield from ((discipline, line) for discipline in line.held if discipline.dice)
    if able := [lines[key] for key in UNARMED_SKILLS if key in lines]:
        yield UNARMED, max(able, key=lambda line: (line.is_usable, line.score.amount))


def _strike(move: Specialty, line: SkillLine, modifier: Value) -> Attack:
    score = total(f"{move.name} attack", line.score) if line.is_usable else None
    damage = total(f"{move.name} damage, added to {dice_code(move.dice, move.halved)}", modifier)
    return Attack(move.key, move.name, score, move.dice, move.halved, damage, line.skill.name)


def _armed(book: Book, weapon: Item, lines: Mapping[str, SkillLine], derived: Mapping[str, Value]) -> Attack:
    stats = weapon.stats
    score, used_with = _score(book, weapon, lines)
    dice, halved = stats.number("dice"), bool(stats["halved"])
    damage = total(
        f"{weapon.name} damage, added to {dice_code(dice, halved)}",
        *unless_zero(given("Weapon's bonus", stats.number("damage"))),
        derived["ranged-damage" if weapon.kind == RANGED else "melee-damage"],
    )
    notes = " · ".join([used_with, *remarks(stats)])
    return Attack(weapon.key or slug(weapon.name), weapon.name, score, dice, halved, damage, notes, not weapon.equipped)


def _score(book: Book, weapon: Item, lines: Mapping[str, SkillLine]) -> tuple[Value | None, str]:
    """The chance to hit, and a few words on where it comes from."""
    use = next(((lines[skill.key], focus) for key, skill, focus in uses(book) if key == weapon.stats["skill"]), None)
    if use is None:
        return None, "No skill of this setting covers it"
    line, focus = use
    label = use_label(line.skill, focus)
    if not line.is_usable:
        return None, f"{label}, which needs a level"
    terms = [line.score, *unless_zero(given("Weapon's attack modifier", weapon.stats.number("attack")))]
    if focus and focus not in line.held:
        terms.append(given(f"Focus not held: {focus.name}", OUTSIDE_FOCUS))
        label += ", focus not held"
    return total(f"{weapon.name} attack", *terms), label
