"""The tracks: four pools of three tiers, Conviction, and Hero Points."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.tracks import Tier, Track
from rules.engine.values import given

from .book import UntoldRules
from .pools import Pool
from .sheet import UntoldSheet

PENALTIES = ("", "+1 MR, −1 AP", "+2 MR, −2 AP")
WHEN_EMPTY = {
    "endurance": "Unconscious for 1d12 rounds",
    "vitality": "Dead",
    "tenacity": "In a stupor: 2s count toward snags",
    "sanity": "Mad for good, and now the GM's character",
}


def tracks(rules: UntoldRules, sheet: UntoldSheet, damage: Mapping[str, int]) -> list[Track]:
    pools = (pool for half in sheet.halves for pool in (half.strain, half.wounds))
    conviction, hero_points = sheet.values["conviction"], given("Hero Points", 1)
    return [
        *(_track(pool, damage.get(pool.key, 0)) for pool in pools),
        Track("conviction", "Conviction", conviction, damage.get("conviction", 0), 0, verbs=("Spend", "Restore")),
        Track(
            "hero-points",
            "Hero Points",
            hero_points,
            damage.get("hero-points", 0),
            0,
            verbs=("Spend", "Gain"),
            can_exceed=True,
        ),
    ]


def _track(pool: Pool, damage: int) -> Track:
    tiers = tuple(
        Tier(name.title(), size, effect) for (name, size), effect in zip(pool.tiers.items(), PENALTIES, strict=True)
    )
    track = Track(pool.key, pool.key.title(), pool.whole, damage, floor=0, tiers=tiers)
    if track.current <= 0:
        return replace(track, state=WHEN_EMPTY[pool.key])
    entered = [tier.label for tier, left in track.tiers_left if tier.effect and left < tier.size.amount]
    return replace(track, state=entered[-1] if entered else "")
