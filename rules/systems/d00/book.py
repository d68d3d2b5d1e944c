"""A setting: its fields of study, and the skills in them. The book leaves both to each game."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Literal

from rules.engine.inputs import Answers
from rules.engine.options import Option
from rules.engine.system import Rules
from rules.engine.tables import Row, read_rows

FEWEST_FIELDS = 4
LEVELS = ("Unskilled", "Novice", "Journeyman", "Professional", "Expert", "Elite", "Master")
HIGHEST_LEVEL = len(LEVELS) - 1
PLURALS = {"focus": "focuses", "discipline": "disciplines"}


class Specialty(Row):
    """A focus or a discipline."""

    dice: int = 0
    """For a discipline that is an attack, its damage dice."""
    halved: bool = False
    effects: tuple[tuple[str, int], ...] = ()
    """What a discipline adds to the sheet of whoever holds it."""


class Skill(Row):
    field: str
    abilities: tuple[str, ...]
    """The best of these counts."""
    kind: Literal["standard", "focus", "discipline", "power"] = "standard"
    specialties: tuple[Specialty, ...] = ()
    points: int = 5
    """For a power skill, what each level adds to its pool."""
    unarmed: bool = False
    """Whether bare hands can attack with it."""

    def key_of(self, specialty: Specialty) -> str:
        return f"{self.key}:{specialty.key}"

    def option_for(self, specialty: Specialty) -> Option:
        return Option(self.key_of(specialty), specialty.name, self.name, specialty.hint)

    def having(self, specialties: Iterable[Specialty]) -> "Skill":
        return self.model_copy(update={"specialties": tuple(specialties)})


LEADING_EXPERT = Specialty(key="leading-expert", name="Leading expert", hint="Famed and sought out for this skill.")


@dataclass(frozen=True, eq=False)
class Book:
    fields: Mapping[str, Row]
    skills: Mapping[str, Skill]

    def without(self, retired: Collection[str]) -> "Book":
        """What is on offer. A retired field takes its skills with it, and a skill its focuses or disciplines."""
        if not retired:
            return self
        fields = {key: field for key, field in self.fields.items() if key not in retired}
        skills = {
            key: skill.having(each for each in skill.specialties if skill.key_of(each) not in retired)
            for key, skill in self.skills.items()
            if key not in retired and skill.field in fields
        }
        return Book(fields, skills)

    def skills_in(self, field: str) -> list[Skill]:
        return self._by_field.get(field, [])

    @cached_property
    def _by_field(self) -> dict[str, list[Skill]]:
        found: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            found.setdefault(skill.field, []).append(skill)
        return found

    @cached_property
    def with_effects(self) -> list[Skill]:
        """The skills that have a discipline which adds to the sheet."""
        return [skill for skill in self.skills.values() if any(each.effects for each in skill.specialties)]

    @property
    def is_balanced(self) -> bool:
        """Whether every field has as many skills as the next."""
        return len({len(self.skills_in(field)) for field in self.fields}) <= 1

    @property
    def shortage(self) -> str:
        """Why no character can be made in this setting, if none can."""
        if len(self.fields) >= FEWEST_FIELDS:
            return ""
        return (
            f"A setting needs at least {FEWEST_FIELDS} fields of study, but this table has {len(self.fields)} on "
            "offer. The GM can add fields, or bring retired ones back"
        )

    @property
    def secondary_fields(self) -> int:
        """How many each character has."""
        for most_fields, secondary in ((4, 0), (6, 1), (8, 2), (12, 3), (16, 4)):
            if len(self.fields) <= most_fields:
                return secondary
        return ceil(len(self.fields) / 4)  # Ruling: the book's table stops at 16.


BOOK = Book(fields=read_rows(__package__, "fields", Row), skills=read_rows(__package__, "skills", Skill))

PSIONICS = Row(key="psionics", name="Psionics", hint="Powers of the mind, each with its own pool of points.")
POWERS = read_rows(__package__, "psionics", Skill)

D00Rules = Rules[Book]


def on_offer(rules: D00Rules) -> Book:
    return rules.book.without(rules.retired)


def book_for(book: Book, options: Answers) -> Book:
    if options["powers"] == "none":
        return book
    return Book({**book.fields, PSIONICS.key: PSIONICS}, {**book.skills, **POWERS})
