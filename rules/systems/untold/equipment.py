"""The kinds of item in Untold, and the stats that each has."""

from rules.engine.equipment import GEAR, ItemKind, catalogue
from rules.engine.inputs import Answers, Choice, Integer, Question, YesNo
from rules.engine.tables import read_table
from rules.engine.values import signed

from .book import BOOK

MELEE, RANGED, THROWN, ARMOUR = "melee-weapon", "ranged-weapon", "thrown-weapon", "armour"
BANDS = {band: band.replace("-", " ") for band in ("point-blank", "short", "medium", "long", "distant", "extreme")}


def _weapon(broad: str) -> tuple[Question, ...]:
    subskills = {key: each.option.label for key, each in BOOK.skills.items() if each.broad.key == broad != key}
    return (
        Choice("skill", "Skill", subskills),
        Integer("damage", "Damage", least=-99, most=99),
        Integer("speed", "Speed", least=-99, most=0, hint="0 or less. It comes off the Action Score."),
    )


_RANGE: tuple[Question, ...] = (
    Choice("nearest", "Nearest range", {band: label.capitalize() for band, label in BANDS.items()}),
    Choice("farthest", "Farthest range", {band: label.capitalize() for band, label in reversed(BANDS.items())}),
    *(Integer(band, f"DL modifier at {label} range", least=-12, most=12) for band, label in BANDS.items()),
)


def remarks(stats: Answers) -> list[str]:
    """What a weapon's columns on the sheet leave unsaid."""
    if "nearest" not in stats:
        return []
    bands = list(BANDS)
    reach = bands[bands.index(stats.word("nearest")) : bands.index(stats.word("farthest")) + 1]
    notes = [f"DL {', '.join(f'{BANDS[band]} {signed(stats.number(band))}' for band in reach)}"]
    if stats.get("reload"):
        notes.append(f"reload {stats['reload']} AP")
    if stats.get("draw"):
        notes.append(f"draw {signed(stats.number('draw'))}")
    if stats.get("eases-fatality"):
        notes.append("a Fatality needs one 12 fewer")
    return notes


def _describe_weapon(stats: Answers) -> str:
    numbers = (f"{key} {signed(stats.number(key))}" for key in ("damage", "speed"))
    return " · ".join([BOOK.label(stats.word("skill")), *numbers, *remarks(stats), *_era(stats)])


def _era(stats: Answers) -> list[str]:
    return [] if stats.get("era", "any") == "any" else [stats.word("era")]


def _describe_armour(stats: Answers) -> str:
    ar = f"AR {stats['ar']}{' against lasers only' if stats['lasers-only'] else ''}"
    encumbrance = f"Action Score {signed(stats.number('action-score'))}"
    return " · ".join([ar, encumbrance, f"Monetary Class {stats['monetary-level']}", *_era(stats)])


_ERA = Choice("era", "Era", {key: key.title() for key in ("any", "modern", "futuristic")})
KINDS = (
    ItemKind(MELEE, "Melee weapon", "Melee weapons", _weapon("melee-weapons"), _describe_weapon),
    ItemKind(
        RANGED,
        "Ranged weapon",
        "Ranged weapons",
        (
            *_weapon("ranged-weapons"),
            Integer("reload", "AP to reload", 1, most=99),
            *_RANGE,
            _ERA,
            YesNo("laser", "Is a laser"),
            YesNo("eases-fatality", "A Fatality needs one 12 fewer"),
        ),
        _describe_weapon,
    ),
    ItemKind(
        THROWN,
        "Thrown weapon",
        "Thrown weapons",
        (*_weapon("thrown-weapons"), Integer("draw", "Draw", most=99), *_RANGE),
        _describe_weapon,
    ),
    ItemKind(
        ARMOUR,
        "Armour",
        "Armour",
        (
            Integer("ar", "Armor Rating", most=99),
            Integer("action-score", "Action Score modifier", least=-99, most=0, hint="0 or less."),
            Integer("monetary-level", "Monetary Class needed", most=99),
            _ERA,
            YesNo("lasers-only", "Stops only lasers"),
        ),
        _describe_armour,
    ),
    ItemKind(GEAR, "Gear", "Gear"),
)

EQUIPMENT = catalogue(KINDS, read_table(__package__, "equipment"))
