"""What a skill adds to the dice: its ranks and its attribute's modifier."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.build import BOUGHT, Build
from rules.engine.keys import KeyMap, name_in, stem
from rules.engine.values import Value, given, total, unless_zero

from .attributes import Attribute, bought
from .book import Book, CodaRules, Skill
from .specialties import BONUS, Specialty, read_specialty


@dataclass(frozen=True)
class SpecialtyLine:
    key: str
    name: str
    bonus: Value
    total: Value | None


@dataclass(frozen=True)
class SkillLine:
    key: str
    label: str
    skill: Skill
    ranks: Value
    total: Value | None
    """None for a trained-only skill without ranks."""
    in_profession: bool
    specialties: tuple[SpecialtyLine, ...]

    @property
    def is_own(self) -> bool:
        """Whether this character has anything in the skill that everyone else does not."""
        return self.ranks.amount > 0 or self.in_profession or bool(self.specialties)


def known_skills(book: Book, build: Build) -> list[str]:
    """The skills that have ranks or belong to the profession, as they were first spelled."""
    picked = (key for step in ("profession", "skills", "lore", BOUGHT) for key in build.amounts(step))
    return list(KeyMap((key, None) for key in picked if book.skill(key)))


def held_specialties(book: Book, build: Build) -> KeyMap[Specialty]:
    known = known_skills(book, build)
    picked = (key for step in ("skills", BOUGHT) for key, amount in build.amounts(step).items() if amount > 0)
    return KeyMap((each.option.key, each) for key in picked if (each := read_specialty(book, key, known)))


def total_key(key: str) -> str:
    """Without a name, a skill that takes one stands for all its names."""
    return f"{key.removesuffix(':') if key == stem(key) else key}.total"


def roll(rules: CodaRules, build: Build, attributes: Mapping[str, Attribute], key: str, ranks: Value) -> Value:
    penalty = 0 if ranks.amount > 0 else rules.options.number("untrained-penalty")
    modifier = attributes[rules.book.skills[stem(key)].attribute].modifier
    test = total(_label(rules.book, key), ranks, modifier, *unless_zero(given("Untrained", -penalty)))
    if name_in(key):
        test = build.effects.on(total_key(stem(key)), test)
    return build.effects.on(total_key(key), test)


def skill_lines(rules: CodaRules, build: Build, attributes: Mapping[str, Attribute]) -> KeyMap[SkillLine]:
    """A line for every plain skill in the book, and for each named one that the character has."""
    book = rules.book
    profession, skills, lore = (build.amounts(step) for step in ("profession", "skills", "lore"))
    specialties: KeyMap[list[Specialty]] = KeyMap()
    for each in held_specialties(book, build).values():
        specialties.setdefault(each.skill.key, []).append(each)

    def line(key: str) -> SkillLine:
        skill, label = book.skills[stem(key)], book.option(key).label
        created = unless_zero(
            given("Skill ranks at creation", skills.get(key, 0)),
            given("Lore ranks at creation", lore.get(key, 0) if skill.lore else 0),
        )
        ranks = total(f"{label} ranks", *created, *bought(build, key))
        can_roll = ranks.amount > 0 or not skill.trained_only
        test = roll(rules, build, attributes, key, ranks) if can_roll else None
        fields = tuple(_specialty_line(each, test) for each in specialties.get(key, ()))
        return SkillLine(key, label, skill, ranks, test, key in profession, fields)

    named = KeyMap((key, None) for key in (*known_skills(book, build), *specialties) if name_in(key))
    return KeyMap((key, line(key)) for key in (*filter(book.skill, book.skills), *named))


def unranked_line(rules: CodaRules, build: Build, attributes: Mapping[str, Attribute], key: str) -> SkillLine:
    """A skill that takes a name: under one that the character lacks, or under none, which stands for all those."""
    skill = rules.book.skills[stem(key)]
    ranks = given(f"{rules.book.option(key).label} ranks", 0)
    test = None if skill.trained_only else roll(rules, build, attributes, key, ranks)
    return SkillLine(key, _label(rules.book, key), skill, ranks, test, False, ())


def _label(book: Book, key: str) -> str:
    option = book.option(key)
    return f"{option.label} (any)" if option.naming else option.label


def _specialty_line(specialty: Specialty, test: Value | None) -> SpecialtyLine:
    option, bonus = specialty.option, given(f"Specialty: {specialty.name}", BONUS)
    return SpecialtyLine(option.key, specialty.name, bonus, total(option.label, test, bonus) if test else None)
