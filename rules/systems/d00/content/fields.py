"""A table's own fields of study."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.content import ContentKind
from rules.engine.inputs import Answers
from rules.engine.options import Option
from rules.engine.tables import Row

from ..book import FEWEST_FIELDS, D00Rules
from .names import check_name


def _add(rules: D00Rules, key: str, answers: Answers) -> D00Rules:
    check_name(rules.book, key, answers.word("name"))
    field = Row(key=key, name=answers.word("name"), hint=answers.word("description"))
    return replace(rules, book=replace(rules.book, fields={**rules.book.fields, key: field}))


def _listing(rules: D00Rules) -> Iterator[Option]:
    for key, field in rules.book.fields.items():
        skills = ", ".join(skill.name for skill in rules.book.skills_in(key) if skill.key not in rules.retired)
        yield Option(key, field.name, hint=f"{field.hint} Skills: {skills or 'none yet'}.".lstrip())


FIELD = ContentKind(
    "field",
    "Field",
    "Fields",
    f"A field of study groups skills. At least {FEWEST_FIELDS} must be on offer, and their number sets how many "
    "secondary fields a character has. Retiring one retires its skills.",
    questions=lambda rules: (),
    add=_add,
    listing=_listing,
    examples=(
        {"name": "Occult", "description": "What polite scholars leave alone."},
        {"name": "Seafaring", "description": "Ships, and life aboard them."},
    ),
)
