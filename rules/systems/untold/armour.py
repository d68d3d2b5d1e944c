"""Defense and Armor Rating (AR) against one kind of attack."""

from collections.abc import Iterator

from rules.engine.build import Build
from rules.engine.keys import slug
from rules.engine.values import Value, at_least, brief, given, set_aside, total, unless_zero

from .adversaries import Adversary
from .book import Side
from .equipment import ARMOUR
from .pools import NAMES
from .qualities import Qualities, Taken

WEAPONS = ("melee", "ranged", "laser")
KINDS: dict[Side, tuple[str, ...]] = {
    "body": ("hazard", "poison", *WEAPONS),
    "mind": ("fear", "stress", "influence", "conscience"),
}
_AR: dict[Side, str] = {"body": "ar", "mind": "mental-ar"}


def worn_armour(build: Build, foe: Adversary | None, *, against_laser: bool = False) -> Iterator[Value]:
    counted = False
    for item in sorted(build.in_use(ARMOUR), key=lambda item: -item.stats.number("ar")):
        rating = given(item.name, item.stats.number("ar"))
        if item.stats["lasers-only"] and not against_laser:
            yield set_aside(rating, "only against lasers")
        else:
            yield set_aside(rating, "layers do not add up") if counted else rating
            counted = True
    if foe:
        yield from unless_zero(foe.natural_armour)


def kinds_of_attack(held: Qualities, side: Side) -> list[str]:
    """The usual ones, and the hazards that this character's qualities name."""
    named = (taken for target in (NAMES[side][2], _AR[side]) for taken in held.acting_on(target) if taken.against)
    return list(dict.fromkeys((*KINDS[side], *map(_kind, named))))


def defense_against(defense: Value, held: Qualities, side: Side, kind: str) -> Value:
    return at_least(0, total(defense.label, brief(defense), *_only_against(held, NAMES[side][2], kind)))


def armour_against(build: Build, foe: Adversary | None, held: Qualities, side: Side, kind: str) -> Value:
    target = _AR[side]
    worn = list(worn_armour(build, foe, against_laser=kind == "laser")) if side == "body" else []
    natural = [taken.worth(target) for taken in held.acting_on(target) if not taken.against]
    if kind == "poison":
        worn = [set_aside(term, "not against poison") for term in worn]
    if side == "body" and kind not in WEAPONS:
        natural = [set_aside(term, "only against blows and shots") for term in natural]
    terms = (*worn, *natural, *_only_against(held, target, kind), *held.effects.terms(target))
    return at_least(0, total("Armor Rating", *terms))


def _only_against(held: Qualities, target: str, kind: str) -> list[Value]:
    return [taken.worth(target) for taken in held.acting_on(target) if taken.against and _kind(taken) == kind]


def _kind(taken: Taken) -> str:
    kind = slug(taken.against) or "hazard"
    return kind.removesuffix("s") if kind.removesuffix("s") in KINDS["body"] else kind
