"""What a skill adds to the die: its rating, its attribute, and any armour penalty."""

from dataclasses import dataclass
from functools import cached_property

from rules.engine.effects import Effects
from rules.engine.keys import KeyMap, name_in, stem
from rules.engine.records import kept_by_content
from rules.engine.values import Value, at_least, best, given, renamed, total, unless_zero

from .book import Book, Skill
from .ratings import Ratings


@dataclass(frozen=True)
class SkillLine:
    key: str
    skill: Skill
    rating: Value
    total: Value | None
    """None for a pool, and for a skill that cannot be rolled without training."""
    points: Value | None
    """What a pool holds when it is full. None unless this is a pool that the character has."""

    @cached_property
    def label(self) -> str:
        return self.skill.label(self.key)

    @cached_property
    def values(self) -> tuple[tuple[str, Value], ...]:
        """Under their keys on the sheet."""
        parts = {"rating": self.rating, "total": self.total, "points": self.points}
        return tuple((f"{self.key}.{part}", value) for part, value in parts.items() if value)


def skill_lines(book: Book, rated: Ratings, armour_penalty: Value, effects: Effects) -> KeyMap[SkillLine]:
    """A line for every plain skill in the book, and for each named one that is held."""

    def line(key: str, skill: Skill) -> SkillLine:
        rests_on = tuple(map(rated.attributes.__getitem__, skill.attributes))
        if skill.parent:
            parent = book.skills[skill.parent]
            rating = rated.skills.get(parent.key) or _untrained(parent.label(parent.key))
            attributes = tuple(map(rated.attributes.__getitem__, parent.attributes))
            rests_on = (_roll(parent.key, parent, rating, attributes, armour_penalty, effects),)
        return _line(key, skill, rated.skills.get(key), rests_on, armour_penalty, effects)

    plain = [(key, line(key, skill)) for key, skill in book.skills.items() if not key.endswith(":")]
    return KeyMap([*plain, *((key, line(key, book.skills[stem(key)])) for key in rated.skills if name_in(key))])


@kept_by_content
def _line(
    key: str, skill: Skill, held: Value | None, rests_on: tuple[Value, ...], armour_penalty: Value, effects: Effects
) -> SkillLine:
    rating = held or _untrained(skill.label(key))
    can_roll = not skill.pool and (skill.untrained or held)
    roll = _roll(key, skill, rating, rests_on, armour_penalty, effects) if can_roll else None
    points = at_least(0, effects.on(f"{key}.points", renamed(skill.label(key), held))) if skill.pool and held else None
    return SkillLine(key, skill, rating, roll, points)


def _untrained(label: str) -> Value:
    return given(f"{label} rating (untrained)", 0)


def _roll(
    key: str, skill: Skill, rating: Value, rests_on: tuple[Value, ...], armour_penalty: Value, effects: Effects
) -> Value:
    """A specialization rests on its skill's total, and any other skill on the best of its attributes."""
    if skill.parent:
        return effects.on(f"{key}.total", total(skill.label(key), *rests_on, rating))
    attribute = rests_on[0] if len(rests_on) == 1 else best("Attribute", *rests_on)
    penalty = unless_zero(armour_penalty) if skill.hindered else ()
    return effects.on(f"{key}.total", total(skill.label(key), rating, attribute, *penalty))


def describe(book: Book, skill: Skill) -> str:
    notes = (
        (skill.hint, skill.hint),
        (skill.untrained, "Usable untrained."),
        (skill.fatigue, "Fatigue: each success costs 1 EP."),
        (skill.hindered, "Armour hinders it."),
        (skill.specializes, "Takes specializations."),
        (skill.at_most, skill.at_most and f"At most {book.label(skill.at_most)}."),
    )
    return " ".join(note for applies, note in notes if applies) or "Needs training."
