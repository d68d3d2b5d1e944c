"""The tracks: four pools of three tiers, Conviction, and Hero Points."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.tracks import Tier, Track
from rules.engine.values import Value, at_least, given, total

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
    conviction, hero_points = sheet.values["conviction"], given("Hero Points", int(sheet.is_protagonist))
    tireless = [half.strain.key for half in sheet.halves] if sheet.qualities.has("indefatigable") else []
    return [
        *(_track(pool, damage.get(pool.key, 0), pool.key in tireless) for pool in pools),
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


def penalties(sheet: UntoldSheet, tracks: Mapping[str, Track]) -> list[Value]:
    """Each tier entered past a pool's first is one step, and the pools add up."""

    def summed(label: str, pools: list[Pool], relief: str) -> Value:
        steps = (
            given(f"{tier.label} {pool.key.title()}", 1)
            for pool in pools
            for tier, left in tracks[pool.key].tiers_left
            if tier.effect and left < tier.size.amount
        )
        return at_least(0, total(label, *steps, *sheet.qualities.terms(relief)))

    strain = summed("Strain", [half.strain for half in sheet.halves], "strain-penalty")
    wounds = summed("Wounds", [half.wounds for half in sheet.halves], "wound-penalty")
    return [total("Penalty to MR and AP", strain, wounds)]


def _track(pool: Pool, damage: int, is_tireless: bool) -> Track:
    tiers = tuple(
        Tier(name.title(), size, "" if is_tireless else effect)
        for (name, size), effect in zip(pool.tiers.items(), PENALTIES, strict=True)
    )
    track = Track(pool.key, pool.key.title(), pool.whole, damage, floor=0, tiers=tiers)
    if track.current <= 0:
        return replace(track, state=WHEN_EMPTY[pool.key])
    entered = [tier.label for tier, left in list(track.tiers_left)[1:] if left < tier.size.amount]
    return replace(track, state=entered[-1] if entered else "")
