"""A rating is the points given at creation, plus the template's bonus, plus what XP has bought."""

from dataclasses import dataclass

from rules.engine.build import BOUGHT, Build
from rules.engine.keys import KeyMap
from rules.engine.values import Value, at_least, given, total, unless_zero

from .book import ATTRIBUTES, STATUS_SCORES, Book, Template

STARTING_STATUS = 10


@dataclass(frozen=True)
class Ratings:
    attributes: dict[str, Value]
    status: dict[str, Value]
    skills: KeyMap[Value]
    """Only the skills that are held."""

    def of(self, skill: str) -> int:
        return self.skills[skill].amount if skill in self.skills else 0


def template_of(book: Book, build: Build) -> Template | None:
    return next((book.templates[key] for key in build.amounts("template") if key in book.templates), None)


def ratings(book: Book, build: Build) -> Ratings:
    template = template_of(book, build)
    granted = KeyMap({**template.attributes, **template.skills}.items() if template else ())
    chosen, bought = build.amounts("template-choices"), build.amounts(BOUGHT)
    is_stat_block = all(pick.step == BOUGHT for pick in build.picks)

    def rating(label: str, key: str, points: KeyMap[int], *start: Value) -> Value:
        bonus = granted.get(key, 0) + (chosen.get(key, 0) if book.skill(key) else 0)
        terms = unless_zero(
            given("Points at creation", points.get(key, 0)),
            given(f"{template.name} template" if template else "Template", bonus),
            given("Stat block" if is_stat_block else "Bought with XP", bought.get(key, 0)),
        )
        return total(label, *start, *terms)

    attributes, status, skills = (build.amounts(step) for step in ("attributes", "status", "skills"))
    held = (
        (key, rating(f"{skill.label(key)} rating", key, skills))
        for key in KeyMap((key, None) for key in (*skills, *granted, *chosen, *bought))
        if (skill := book.skill(key))
    )
    start = given("Everyone starts with", STARTING_STATUS)
    on = build.effects.on
    return Ratings(
        attributes={each.key: on(each.key, rating(each.label, each.key, attributes)) for each in ATTRIBUTES},
        status={
            each.key: at_least(0, on(each.key, rating(each.label, each.key, status, start))) for each in STATUS_SCORES
        },
        skills=KeyMap((key, value) for key, value in held if value.amount > 0),
    )
