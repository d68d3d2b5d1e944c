"""Attributes, and the numbers that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.build import BOUGHT, Build
from rules.engine.values import Value, at_least, best, given, lookup, total, unless_zero

from .book import ATTRIBUTES, REACTIONS, REACTS_WITH

BASE_DEFENCE = 10
STARTING_COURAGE = 3
INITIATIVE, DODGE = "initiative", "swiftness.dodge"
"""A bare "dodge" would keep a table from giving an edge that name."""


@dataclass(frozen=True)
class Attribute:
    score: Value
    modifier: Value
    favoured: bool


@dataclass(frozen=True)
class Reaction:
    level: Value
    favoured: bool


def modifier(score: int) -> int:
    if score <= 3:
        return max(score, 1) - 4
    if score <= 7:
        return 0
    return (score - 6) // 2


def bought(build: Build, key: str) -> tuple[Value, ...]:
    is_stat_block = all(pick.step == BOUGHT for pick in build.picks)
    return unless_zero(given("Stat block" if is_stat_block else "Bought with picks", build.amounts(BOUGHT).get(key, 0)))


def attributes(build: Build) -> dict[str, Attribute]:
    scores, points, favoured = (build.amounts(step) for step in ("scores", "points", "favoured"))

    def attribute(key: str, label: str) -> Attribute:
        created = unless_zero(given("Starting score", scores.get(key, 0)), given("Extra points", points.get(key, 0)))
        score = build.effects.on(key, total(label, *created, *bought(build, key)))
        return Attribute(score, lookup(f"{label} modifier", modifier, score), key in favoured)

    return {each.key: attribute(each.key, each.label) for each in ATTRIBUTES}


def reactions(build: Build, held: Mapping[str, Attribute]) -> dict[str, Reaction]:
    def reaction(key: str, label: str) -> Reaction:
        base = best("Modifier", *(held[attribute].modifier for attribute in REACTS_WITH[key]))
        level = build.effects.on(key, total(label, base, *bought(build, key)))
        return Reaction(level, key in build.amounts("favoured"))

    return {each.key: reaction(each.key, each.label) for each in REACTIONS}


def uses_of_swiftness(build: Build, swiftness: Reaction) -> dict[str, Value]:
    labels = {INITIATIVE: "Initiative", DODGE: "Dodge"}
    return {key: build.effects.on(key, total(label, swiftness.level)) for key, label in labels.items()}


def qualities(build: Build, held: Mapping[str, Attribute]) -> dict[str, Value]:
    def quality(key: str, *terms: Value) -> Value:
        return build.effects.on(key, total(key.title(), *terms, *bought(build, key)))

    defence = total("Defence", given("Base", BASE_DEFENCE), held["nimbleness"].modifier)
    return {
        "defence": build.effects.on("defence", defence),
        "health": at_least(1, quality("health", held["vitality"].score, held["strength"].modifier)),
        "courage": at_least(0, quality("courage", given("Everyone starts with", STARTING_COURAGE))),
        "renown": quality("renown"),
    }
