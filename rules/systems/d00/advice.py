"""What the advisor needs to know of d00."""

from rules.engine.advice.concepts import Setting
from rules.engine.advice.scheme import Advice, Gauge, Ratings, UsualCheck
from rules.engine.build import Build, tally
from rules.engine.tables import read_table

from .book import Book, D00Rules
from .sheet import D00Sheet
from .skills import RATED_FIELDS

SETTING = Setting.model_validate(read_table(__package__, "concepts"))
FAIR_SCORE = 25

GAUGES = (
    Gauge("initiative", 12, is_threshold=True),
    Gauge("melee-damage ranged-damage", 4, is_threshold=True),
    Gauge("str end dex agl per log cha wil", 0.5),
    Gauge("bp", 2),
    Gauge(".score", 1, "score", is_skill=True),
    Gauge(".points", 0.5, absent=0),
    Gauge("agl.dodge", 0.5),
    Gauge(".attack", 0.2, "attack"),
    Gauge(".damage", 0.5, "damage"),
    Gauge(".level .outside-focus", is_shown=False),
)


def _ratings(rules: D00Rules, build: Build) -> Ratings:
    ranks = {step: rating for rating, step in RATED_FIELDS.items()}
    fields = {pick.key: ranks[pick.step] for pick in build.picks if pick.step in ranks}
    return {**tally(pick for pick in build.picks if pick.step not in ranks), **fields}


def _can_wield(sheet: D00Sheet) -> list[bool]:
    return [bool(each.score and each.score.amount >= FAIR_SCORE) for each in sheet.attacks if each.weapon]


ADVICE: Advice[Book, D00Sheet] = Advice(
    lambda rules: SETTING, _ratings, GAUGES, lambda sheet, key: UsualCheck("check"), _can_wield
)
