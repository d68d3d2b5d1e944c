"""What the highest SNs of the body and of the mind give: two pools and a defense each."""

from dataclasses import dataclass
from functools import cached_property

from rules.engine.values import Value, at_least, brief, divided, given, mean, renamed, total

from .book import Side, UntoldRules
from .qualities import Qualities
from .skills import Skills

STRAIN_TIERS = ("rested", "fatigued", "depleted")
WOUND_TIERS = ("healthy", "injured", "critical")
NAMES: dict[Side, tuple[str, str, str]] = {
    "body": ("endurance", "vitality", "bd"),
    "mind": ("tenacity", "sanity", "md"),
}


@dataclass(frozen=True)
class Pool:
    key: str
    tiers: dict[str, Value]
    """In the order that they are lost."""

    @cached_property
    def whole(self) -> Value:
        return total(self.key.title(), *map(brief, self.tiers.values()))


def highest(rules: UntoldRules, skills: Skills, side: Side, count: int) -> list[Value]:
    counted = (
        brief(line.sn)
        for line in skills.lines.values()
        if line.skill.broad.side == side and (rules.options["broad-skills-count"] or not line.skill.is_broad)
    )
    ranked = sorted((sn for sn in counted if sn.amount), key=lambda sn: -sn.amount)
    return [*ranked, *[given("No other SN", 0)] * count][:count]


def strain_pool(rules: UntoldRules, skills: Skills, held: Qualities, side: Side) -> Pool:
    """Endurance or Tenacity: 6 and the six highest SNs, then half of that, then half again."""
    key = NAMES[side][0]
    return Pool(key, _halving(key, STRAIN_TIERS, held, given("Base", 6), *highest(rules, skills, side, 6)))


def wound_pool(rules: UntoldRules, skills: Skills, held: Qualities, side: Side) -> Pool:
    """Vitality or Sanity: 3 and the three highest SNs, with the largest tier lost last."""
    key = NAMES[side][1]
    tiers = _halving(key, WOUND_TIERS[::-1], held, given("Base", 3), *highest(rules, skills, side, 3))
    return Pool(key, {tier: tiers[tier] for tier in WOUND_TIERS})


def flat_pools(held: Qualities, side: Side, size: Value) -> tuple[Pool, Pool]:
    """An adversary's strain and wounds. Each pool is all in its first tier, so it brings no penalties."""

    def pool(key: str, tiers: tuple[str, ...], largest: str) -> Pool:
        whole = at_least(1, held.effects.on(f"{key}.{largest}", total(key.title(), size, *held.terms(key))))
        return Pool(key, {tier: given(f"{tier.title()} {key.title()}", 0) for tier in tiers} | {tiers[0]: whole})

    return pool(NAMES[side][0], STRAIN_TIERS, "rested"), pool(NAMES[side][1], WOUND_TIERS, "critical")


def _halving(pool: str, tiers: tuple[str, ...], held: Qualities, *terms: Value) -> dict[str, Value]:
    first, second, third = (f"{tier.title()} {pool.title()}" for tier in tiers)
    base = at_least(1, held.effects.on(f"{pool}.{tiers[0]}", total(first, *terms, *held.terms(pool))))
    half = divided(second, brief(base), 2)
    return dict(zip(tiers, (base, half, divided(third, brief(half), 2)), strict=True))


def defense(rules: UntoldRules, skills: Skills, held: Qualities, side: Side, threat_level: Value | None) -> Value:
    label = f"{side.title()} Defense"
    base = threat_level or mean("The three highest SNs", *highest(rules, skills, side, 3))
    modifiers = held.terms(NAMES[side][2])
    return at_least(0, total(label, base, *modifiers)) if modifiers or threat_level else renamed(label, base)
