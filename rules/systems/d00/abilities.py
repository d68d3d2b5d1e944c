"""The two ability sets, and the table that starting scores are rolled on."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.build import BOUGHT, Build
from rules.engine.effects import Effects
from rules.engine.options import Option
from rules.engine.records import kept_by_content
from rules.engine.steps import Rolling
from rules.engine.values import Value, at_least, given, total, unless_zero

from .book import D00Rules

FULL = (
    Option("str", "Strength", tag="STR", hint="Lifting, and hitting hard in melee."),
    Option("end", "Endurance", tag="END", hint="Staying power. Half of it is your Body Points."),
    Option("dex", "Dexterity", tag="DEX", hint="Aim, fine handiwork and ranged damage."),
    Option("agl", "Agility", tag="AGL", hint="Dodging and sprinting. At 65, one more initiative die."),
    Option("per", "Perception", tag="PER", hint="Senses and hunches. At 65, one more initiative die."),
    Option("log", "Logic", tag="LOG", hint="Learning, memory and working things out."),
    Option("cha", "Charisma", tag="CHA", hint="Winning people over."),
    Option("wil", "Willpower", tag="WIL", hint="Nerve, and getting others to follow."),
)
LITE = (
    Option("str", "Strength", tag="STR", hint="Muscle and stamina. It sets your melee damage and Body Points."),
    Option("dex", "Dexterity", tag="DEX", hint="Aim, dodging and ranged damage. At 65, one more initiative die."),
    Option("log", "Logic", tag="LOG", hint="Noticing and reasoning. At 65, one more initiative die."),
    Option("wil", "Willpower", tag="WIL", hint="Charm, nerve and command."),
)
LITE_READS = {"end": "str", "agl": "dex", "per": "log", "cha": "wil"}

STARTING_SCORES = {
    35: range(0, 10),
    40: range(10, 20),
    45: range(20, 35),
    50: range(35, 55),
    55: range(55, 70),
    60: range(70, 80),
    65: range(80, 90),
    70: range(90, 95),
    75: range(95, 100),
}
"""Each score, and the rolls of d00 that give it."""


@dataclass(frozen=True)
class Abilities:
    scores: Mapping[str, Value]

    def __hash__(self) -> int:
        return hash(tuple(self.scores.values()))

    def key_for(self, key: str) -> str:
        """The ability that stands for any of the eight, in the set that is in use."""
        return key if key in self.scores else LITE_READS[key]

    def of(self, key: str) -> Value:
        return self.scores[self.key_for(key)]


def ability_set(rules: D00Rules) -> tuple[Option, ...]:
    return LITE if rules.options["ability-set"] == "lite" else FULL


def bought_as(build: Build) -> str:
    """What a sum calls the bought picks. An NPC has no others, and paid nothing for them."""
    return "Stat block" if build.is_stat_block else "Bought with DP"


def abilities(rules: D00Rules, build: Build) -> Abilities:
    placed, bought, source = build.amounts("abilities"), build.amounts(BOUGHT), bought_as(build)

    def score(key: str, label: str) -> Value:
        return _score(key, label, placed.get(key, 0), given(source, bought.get(key, 0)), build.effects)

    return Abilities({each.key: score(each.key, each.label) for each in ability_set(rules)})


@kept_by_content
def _score(key: str, label: str, placed: int, bought: Value, effects: Effects) -> Value:
    return at_least(0, effects.on(key, total(label, *unless_zero(given("Starting score", max(0, placed)), bought))))


def starting_score(roll: int) -> int:
    return next(score for score, rolls in STARTING_SCORES.items() if roll in rolls)


def rolling(count: int) -> Rolling:
    return Rolling(
        dice="d00",
        count=count,
        results=range(100),
        roll=lambda random: random.randrange(100),
        scores=lambda rolls: [starting_score(roll) for roll in rolls],
        possible=STARTING_SCORES.keys(),
    )
