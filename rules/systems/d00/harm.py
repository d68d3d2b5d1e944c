"""Body Points, and the pools that power skills draw on."""

from collections.abc import Iterator, Mapping

from rules.engine.tracks import Track

from .book import D00Rules
from .sheet import D00Sheet


def tracks(rules: D00Rules, sheet: D00Sheet, damage: Mapping[str, int]) -> list[Track]:
    bp, lost = sheet.values["bp"], damage.get("bp", 0)
    check = sheet.abilities.key_for("end").upper()
    state = f"Unconscious. After the fight, check {check}: wake with 1 BP, or die" if 0 < bp.amount <= lost else ""
    return [Track("bp", "BP", bp, lost, floor=0, state=state), *_pools(sheet, damage)]


def _pools(sheet: D00Sheet, damage: Mapping[str, int]) -> Iterator[Track]:
    for line in sheet.trained:
        if pool := line.pool:
            spent = damage.get(line.skill.key, 0)
            state = "Spent" if spent >= pool.amount else ""
            yield Track(line.skill.key, pool.label, pool, spent, floor=0, state=state, verbs=("Spend", "Recover"))
