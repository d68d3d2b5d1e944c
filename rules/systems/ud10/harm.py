"""The three status tracks, what it means to go below zero on each, and the pools."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from rules.engine.tracks import Track
from rules.engine.values import Value, given, signed, total, unless_zero

from .book import Ud10Rules
from .sheet import Ud10Sheet, Ud10Status

LOWEST = -10
PHYSICAL = {"str", "dex", "con"}


def tracks(rules: Ud10Rules, sheet: Ud10Sheet, damage: Mapping[str, int]) -> tuple[Track, ...]:
    hp, ep, ms = (
        Track(key, key.upper(), sheet.values[key], damage.get(key, 0), floor)
        for key, floor in (("hp", None), ("ep", LOWEST), ("ms", LOWEST))
    )
    injury = (_condition(hp), _takes_off(_penalty(hp, flat=sheet.flat_hp_penalty), "every check"))
    pools = (
        Track(line.key, line.label, points, damage.get(line.key, 0), 0, verbs=("Spend", "Regain"), prominence="minor")
        for line in sheet.pools
        if (points := line.points)
    )
    return (
        replace(hp, state="; ".join(filter(None, injury))),
        replace(ep, state=_takes_off(_penalty(ep), "STR, DEX, CON and Search checks")),
        replace(ms, state=_takes_off(_penalty(ms), "INT checks")),
        *pools,
    )


def state(status: Ud10Status) -> str:
    return _condition(status.tracks["hp"])


def penalties(status: Ud10Status, attributes: Collection[str], *, alertness: bool = False) -> tuple[Value, ...]:
    """What comes off a check that rests on these attributes. Each counts once, however many it rests on."""
    hp, ep, ms = _penalties(status.sheet, status.tracks)
    applying = ((hp, True), (ep, alertness or PHYSICAL.intersection(attributes)), (ms, "int" in attributes))
    return unless_zero(*(penalty for penalty, applies in applying if applies))


def combined_penalties(sheet: Ud10Sheet, tracks: Mapping[str, Track]) -> Iterator[Value]:
    hp, ep, ms = _penalties(sheet, tracks)
    if hp.amount and ep.amount:
        yield total("STR, DEX and CON checks", hp, ep)
    if hp.amount and ms.amount:
        yield total("INT checks", hp, ms)
    if ep.amount and ms.amount:
        yield total("Search", *unless_zero(hp, ep, ms))


def _penalties(sheet: Ud10Sheet, tracks: Mapping[str, Track]) -> tuple[Value, Value, Value]:
    return _penalty(tracks["hp"], flat=sheet.flat_hp_penalty), _penalty(tracks["ep"]), _penalty(tracks["ms"])


def _penalty(track: Track, *, flat: bool = False) -> Value:
    below = min(0, track.current if track.floor is None else max(track.current, track.floor))
    return given(f"{track.abbreviation} below 0", max(below, -1) if flat else below)


def _takes_off(penalty: Value, checks: str) -> str:
    return f"{signed(penalty.amount)} on {checks}" if penalty.amount else ""


def _condition(hp: Track) -> str:
    if hp.current < LOWEST:
        return "Dead, if the GM confirms it"
    return "Incapacitated" if hp.current <= 0 else ""
