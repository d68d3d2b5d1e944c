"""The kinds of item, and their stats. The book has no equipment, so all of this is starter content."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.equipment import GEAR, ItemKind, catalogue
from rules.engine.inputs import Answers, Choice, Integer, Question, YesNo
from rules.engine.keys import slug
from rules.engine.tables import read_table
from rules.engine.values import signed

from .book import BOOK, Book, Skill, Specialty

MELEE, RANGED, ARMOUR = "melee-weapon", "ranged-weapon", "armour"
PLACES = {"body": "Body", "head": "Head", "shield": "Shield"}


def uses(book: Book) -> Iterator[tuple[str, Skill, Specialty | None]]:
    """All that a weapon can be used with: a skill, or one focus of a skill. Each has a key for the weapon's stats."""
    for skill in book.skills.values():
        if skill.kind == "focus":
            yield from ((slug(skill.key_of(focus)), skill, focus) for focus in skill.specialties)
        else:
            yield skill.key, skill, None


def use_label(skill: Skill, focus: Specialty | None) -> str:
    return f"{skill.name} ({focus.name.lower()})" if focus else skill.name


def dice_code(dice: int, halved: bool, bonus: int = 0) -> str:
    return f"{dice}D{'/2' if halved else ''}{signed(bonus) if bonus else ''}"


def remarks(stats: Answers) -> list[str]:
    """What only a ranged weapon has."""
    reach = [f"{stats['range']}\xa0m"] if stats.get("range") else []
    return [*reach, f"{stats['shots']}\xa0shots"] if int(stats.get("shots", 1)) > 1 else reach


_USED_WITH = Choice("skill", "Used with", {key: use_label(skill, focus) for key, skill, focus in uses(BOOK)})


def _weapon_stats(usual_skill: str) -> tuple[Question, ...]:
    usual_first = {usual_skill: _USED_WITH.choices[usual_skill], **_USED_WITH.choices}
    return (
        replace(_USED_WITH, choices=usual_first),
        Integer("attack", "Attack modifier", least=-99, most=99, hint="Added to the skill's score."),
        Integer("dice", "Damage dice", 1, least=1, most=99),
        YesNo("halved", "Halve each die (D/2)"),
        Integer("damage", "Damage bonus", least=-99, most=99),
    )


def _weapon(stats: Answers) -> str:
    damage = dice_code(stats.number("dice"), bool(stats["halved"]), stats.number("damage"))
    handling = [f"attack {signed(stats.number('attack'))}"] if stats["attack"] else []
    return " · ".join([damage, _USED_WITH.show(stats["skill"]), *handling, *remarks(stats)])


KINDS = (
    ItemKind(MELEE, "Melee weapon", "Melee weapons", _weapon_stats("melee-blades"), _weapon),
    ItemKind(
        RANGED,
        "Ranged weapon",
        "Ranged weapons",
        (
            *_weapon_stats("firearms-pistols"),
            Integer("range", "Range in metres", 20, least=1, most=9_999),
            Integer("shots", "Shots before reloading", 1, least=1),
        ),
        _weapon,
    ),
    ItemKind(
        ARMOUR,
        "Armour",
        "Armour",
        (
            Integer("reduction", "Damage reduction", 1, most=99),
            Choice("place", "Worn as", PLACES, hint="The best piece in each place counts, and the places add up."),
        ),
        lambda stats: f"damage reduction {stats['reduction']} · {stats['place']}",
    ),
    ItemKind(GEAR, "Gear", "Gear"),
)

EQUIPMENT = catalogue(KINDS, read_table(__package__, "equipment"))
