"""What a skill adds to the die: its rating, its attribute, and any armour penalty."""

from dataclasses import dataclass

from rules.engine.keys import KeyMap, name_in, stem
from rules.engine.values import Value, best, given, total, unless_zero

from .book import Book, Skill
from .ratings import Ratings


@dataclass(frozen=True)
class SkillLine:
    key: str
    skill: Skill
    rating: Value
    total: Value | None
    """None for a pool, and for a skill that cannot be rolled without training."""

    @property
    def label(self) -> str:
        return self.skill.label(self.key)


def skill_lines(book: Book, rated: Ratings, armour_penalty: Value) -> KeyMap[SkillLine]:
    """A line for every plain skill in the book, and for each named one that is held."""

    def rating(key: str) -> Value:
        return rated.skills.get(key) or given(f"{book.label(key)} rating (untrained)", 0)

    def roll(key: str) -> Value:
        skill = book.skills[stem(key)]
        if skill.parent:
            return total(skill.label(key), roll(skill.parent), rating(key))
        attributes = [rated.attributes[attribute] for attribute in skill.attributes]
        attribute = attributes[0] if len(attributes) == 1 else best("Attribute", *attributes)
        penalty = unless_zero(armour_penalty) if skill.hindered else ()
        return total(skill.label(key), rating(key), attribute, *penalty)

    lines: KeyMap[SkillLine] = KeyMap()
    for key in (*filter(book.skill, book.skills), *filter(name_in, rated.skills)):
        skill = book.skills[stem(key)]
        can_roll = not skill.pool and (skill.untrained or key in rated.skills)
        lines[key] = SkillLine(key, skill, rating(key), roll(key) if can_roll else None)
    return lines
