"""The three status tracks, and what it means to go below zero on each."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.tracks import Track
from rules.engine.values import signed

from .book import Ud10Rules
from .sheet import Ud10Sheet

LOWEST = -10


def tracks(rules: Ud10Rules, sheet: Ud10Sheet, damage: Mapping[str, int]) -> tuple[Track, ...]:
    hp, ep, ms = (
        Track(key, key.upper(), sheet.values[key], damage.get(key, 0), floor)
        for key, floor in (("hp", None), ("ep", LOWEST), ("ms", LOWEST))
    )
    return (
        replace(hp, state=_injury(hp.current, flat=rules.options["hp-penalty"] == "flat")),
        replace(ep, state=_penalty(ep.current, "STR, DEX, CON and Search checks")),
        replace(ms, state=_penalty(ms.current, "INT checks")),
    )


def _penalty(current: int, checks: str) -> str:
    return f"{signed(current)} on {checks}" if current < 0 else ""


def _injury(current: int, flat: bool) -> str:
    if current > 0:
        return ""
    state = "Dead, if the GM confirms it" if current < LOWEST else "Incapacitated"
    penalty = _penalty(max(current, -1) if flat else current, "every check")
    return f"{state}; {penalty}" if penalty else state
