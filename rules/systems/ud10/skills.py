"""What a skill adds to the die: its rating, its attribute, and any armour penalty."""

from dataclasses import dataclass

from rules.engine.effects import Effects
from rules.engine.keys import KeyMap, name_in, stem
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

    @property
    def label(self) -> str:
        return self.skill.label(self.key)


def skill_lines(book: Book, rated: Ratings, armour_penalty: Value, effects: Effects) -> KeyMap[SkillLine]:
    """A line for every plain skill in the book, and for each named one that is held."""

    def rating(key: str) -> Value:
        return rated.skills.get(key) or given(f"{book.label(key)} rating (untrained)", 0)

    def roll(key: str) -> Value:
        skill = book.skills[stem(key)]
        if skill.parent:
            return effects.on(f"{key}.total", total(skill.label(key), roll(skill.parent), rating(key)))
        attributes = [rated.attributes[attribute] for attribute in skill.attributes]
        attribute = attributes[0] if len(attributes) == 1 else best("Attribute", *attributes)
        penalty = unless_zero(armour_penalty) if skill.hindered else ()
        return effects.on(f"{key}.total", total(skill.label(key), rating(key), attribute, *penalty))

    def points(key: str) -> Value:
        return at_least(0, effects.on(f"{key}.points", renamed(book.label(key), rating(key))))

    lines: KeyMap[SkillLine] = KeyMap()
    for key in (*filter(book.skill, book.skills), *filter(name_in, rated.skills)):
        skill = book.skills[stem(key)]
        can_roll = not skill.pool and (skill.untrained or key in rated.skills)
        has_pool = skill.pool and key in rated.skills
        lines[key] = SkillLine(
            key, skill, rating(key), roll(key) if can_roll else None, points(key) if has_pool else None
        )
    return lines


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
