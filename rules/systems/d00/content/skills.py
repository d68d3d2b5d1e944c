"""A table's own skills."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.content import ContentKind
from rules.engine.inputs import Answers, Choice, Integer, Question, YesNo
from rules.engine.options import Option

from ..abilities import FULL, ability_set
from ..book import D00Rules, Skill, on_offer
from ..choices import setting_choice
from ..descriptions import about_skill
from .names import check_name

TYPES = {"standard": "Standard skill", "focus": "Focus skill", "discipline": "Discipline skill", "power": "Power skill"}
NO_SECOND = {"none": "None"}


def _questions(rules: D00Rules) -> tuple[Question, ...]:
    offered, fields = ({key: each.name for key, each in book.fields.items()} for book in (on_offer(rules), rules.book))
    in_use, eight = ({each.key: each.label for each in abilities} for abilities in (ability_set(rules), FULL))
    return (
        setting_choice("field", "Field", offered, fields, required=True),
        setting_choice("ability", "Ability", in_use, eight, "Half of it starts the score.", required=True),
        setting_choice("second", "Second ability", NO_SECOND | in_use, eight, "The better of the two counts."),
        Choice("type", "Type", TYPES, hint="Add a skill's focuses or disciplines once the skill exists."),
        Integer("points", "Points", 5, most=99, hint="For a power skill, what each level adds to its pool."),
        YesNo("unarmed", "Unarmed", hint="Bare hands can attack with it."),
    )


def _add(rules: D00Rules, key: str, answers: Answers) -> D00Rules:
    check_name(rules.book, key, answers.word("name"))
    former = rules.book.skills.get(key)
    skill = Skill.model_validate(
        {
            "key": key,
            "name": answers["name"],
            "hint": answers["description"],
            "field": answers["field"],
            "abilities": [each for each in dict.fromkeys((answers["ability"], answers["second"])) if each != "none"],
            "kind": answers["type"],
            "specialties": former.specialties if former and former.kind == answers["type"] else (),
            "points": answers["points"],
            "unarmed": answers["unarmed"],
        }
    )
    return replace(rules, book=replace(rules.book, skills={**rules.book.skills, key: skill}))


def _listing(rules: D00Rules) -> Iterator[Option]:
    offered = on_offer(rules)
    for field in rules.book.fields.values():
        group = field.name if field.key in offered.fields else f"{field.name} (retired)"
        for skill in rules.book.skills_in(field.key):
            about = about_skill(offered.skills.get(skill.key, skill))
            yield Option(skill.key, skill.name, group, about, "/".join(skill.abilities).upper())


SKILL = ContentKind(
    "skill",
    "Skill",
    "Skills",
    "Every skill belongs to a field. Fields with about as many skills as each other are equally good choices.",
    _questions,
    _add,
    _listing,
    examples=(
        {"name": "Swimming", "field": "outdoors", "ability": "str", "second": "end"},
        {"name": "Languages", "field": "science", "ability": "log", "type": "focus"},
        {"name": "Hypnosis", "field": "influence", "ability": "wil", "type": "power", "points": 3},
    ),
)
