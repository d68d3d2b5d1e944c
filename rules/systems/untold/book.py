"""Untold's skills, strengths, weaknesses, techniques and traits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from rules.engine.keys import name_in, slug, stem
from rules.engine.options import Naming, Option
from rules.engine.system import Rules
from rules.engine.tables import Row, read_rows

from .second_nature import TABLE

Side = Literal["body", "mind"]
HIGHEST_BROAD_RANK, HIGHEST_RANK = 6, 12
TIERS = {3: "Major", 2: "Moderate", 1: "Minor"}


class NamedSubskill(BaseModel):
    name: str
    prompt: str
    suggestions: tuple[str, ...] = ()


class BroadSkill(Row):
    side: Side
    ranks: Literal["bought", "default", "none"] = "bought"
    """Whether it can be bought, only follows its subskills, or stays at 0."""
    subskills: tuple[str, ...] = ()
    genres: Mapping[str, tuple[str, ...]] = {}
    named: NamedSubskill | None = None


@dataclass(frozen=True)
class Skill:
    option: Option
    broad: BroadSkill
    genres: tuple[str, ...] = ()
    """Empty for a skill of every genre."""

    @cached_property
    def is_broad(self) -> bool:
        return self.option.key == self.broad.key

    @property
    def highest_rank(self) -> int:
        return HIGHEST_BROAD_RANK if self.is_broad else HIGHEST_RANK

    def is_in(self, genre: str) -> bool:
        return not self.genres or genre in (*self.genres, "any")

    def option_for(self, key: str) -> Option:
        return self.option.named(name) if (name := name_in(key)) else self.option


class Quality(Row):
    """A strength, a weakness or a technique."""

    slots: int = 0
    repeats: bool = False
    own: bool = False
    for_sale: bool = True
    milestone: bool = False
    subject: str = ""
    """The prompt for what it is about, where that is free text."""
    subskills: int = 0
    """How many subskills the player names."""
    once_a_subskill: bool = False
    least_rank: int = 0
    effects: Mapping[str, int] = {}
    skills: tuple[str, ...] = ()
    """With `groups` and the named subskills: where an effect on MR or SN lands."""
    groups: tuple[str, ...] = ()
    reaches_broad: bool = False
    against: str = ""
    """The only kind of attack for which its effect on Defense or AR holds, or the kind that it brings on."""
    situational: bool = False
    """Whether the player has to say when its effect on a check holds."""
    checks: tuple[str, ...] = ()
    """The subskills or whole groups whose checks it bears on, if it names none and does not bear on all."""
    bonuses: Mapping[str, int] = {}
    """For one that a table wrote: what each taking adds to the sheet's values."""


class Traits(Row):
    choices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Book:
    skills: Mapping[str, Skill]
    strengths: Mapping[str, Quality]
    weaknesses: Mapping[str, Quality]
    techniques: Mapping[str, Quality]
    traits: Mapping[str, Traits]

    def skill(self, key: str) -> Skill | None:
        """The entry behind a character's key, unless the key is unknown or lacks its name."""
        return None if key.endswith(":") and not name_in(key) else self.skills.get(stem(key))

    def group_of(self, key: str) -> str:
        return self.groups[stem(key)]

    @cached_property
    def places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.skills)}

    @cached_property
    def groups(self) -> dict[str, str]:
        """Each skill's broad skill."""
        return {key: skill.broad.key for key, skill in self.skills.items()}

    @cached_property
    def attacking(self) -> dict[str, Skill]:
        """The skills that attack without a weapon."""
        groups = ("unarmed-combat", "influence")
        return {key: skill for key, skill in self.skills.items() if skill.broad.key in groups or key == "debate"}

    @cached_property
    def broad_skills(self) -> list[BroadSkill]:
        return [skill.broad for skill in self.skills.values() if skill.is_broad]

    @property
    def second_nature(self) -> Mapping[int, tuple[int, ...]]:
        """For a worksheet: the SN of each SR, from MR 12 down to 5."""
        return TABLE

    def subskills(self, broad: str) -> list[Skill]:
        return [skill for skill in self.skills.values() if skill.broad.key == broad and not skill.is_broad]

    def label(self, key: str) -> str:
        return self.skills[stem(key)].option_for(key).label


def _skills_under(broad: BroadSkill) -> Iterator[Skill]:
    yield Skill(Option(broad.key, broad.name, broad.name, broad.hint, "broad skill"), broad)
    for name in broad.subskills:
        yield Skill(Option(slug(name), name, broad.name), broad)
    for name in sorted({name for names in broad.genres.values() for name in names}):
        genres = tuple(genre for genre, names in broad.genres.items() if name in names)
        yield Skill(Option(slug(name), name, broad.name), broad, genres)
    if named := broad.named:
        naming = Naming(named.prompt, suggestions=named.suggestions)
        yield Skill(Option(f"{slug(named.name)}:", named.name, broad.name, naming=naming), broad)


BOOK = Book(
    skills={
        skill.option.key: skill
        for broad in read_rows(__package__, "skills", BroadSkill).values()
        for skill in _skills_under(broad)
    },
    strengths=read_rows(__package__, "strengths", Quality),
    weaknesses=read_rows(__package__, "weaknesses", Quality),
    techniques=read_rows(__package__, "techniques", Quality),
    traits=read_rows(__package__, "traits", Traits),
)

UntoldRules = Rules[Book]
