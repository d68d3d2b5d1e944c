"""Experience levels, which follow what was earned and never what was spent."""

from itertools import count

from rules.engine.advancement import History
from rules.engine.build import BOUGHT, Build
from rules.engine.values import Value, given, lookup, total, unless_zero

from .book import UntoldRules

MILESTONE = "milestone"
"""Picked along with each purchase that used one up."""
LEVEL = "level"
"""A stat block, which earns no XP, can be given one."""


def xp_for(level: int) -> int:
    return 5 * level * (level + 1)


def level_at(xp: int) -> int:
    return next(level for level in count() if xp < xp_for(level + 1))


def xp_earned(rules: UntoldRules, build: Build, history: History) -> Value:
    rated = max(0, build.amounts(BOUGHT).get(LEVEL, 0))
    start = rated or (build.created_under or rules.options).number("starting-level")
    head_start = unless_zero(given(f"Starting at level {start}", xp_for(start)))
    return total("XP earned", *head_start, given("Awards", history.earned))


def level(rules: UntoldRules, build: Build, history: History) -> Value:
    return lookup("Level", level_at, xp_earned(rules, build, history))


def milestones_left(rules: UntoldRules, build: Build, history: History) -> int:
    """Each level from 2 gives one."""
    return max(0, level(rules, build, history).amount - 1 - build.amounts(BOUGHT).get(MILESTONE, 0))
