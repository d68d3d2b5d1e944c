"""Attacks that are not rolled: hazards, which may persist, and an adversary's Fear Factor."""

from collections.abc import Iterator
from functools import partial

from rules.engine.inputs import Choice, Integer, Question, Text, YesNo
from rules.engine.wording import counted
from rules.systems.untold.armour import WEAPONS, kinds_of_attack
from rules.systems.untold.book import Side
from rules.systems.untold.pools import NAMES

from .deeds import Act, Deed
from .scene import Scene, UntoldAction
from .state import Blow, Hazard
from .strikes import OVERRIDES, overrides

ROUNDS_IN = {"rounds": 1, "minutes": 5, "hours": 300}
_WOUNDING = ("fire", "acid", "electricity")
_GROUP = "Hazards"
_USUAL = (
    Integer("threat", "Threat Level", 3, 1, 30),
    Integer("every", "Repeats every", 0, 0, 99, hint="0 for only once."),
)
_MORE = (
    Choice("unit", "Counted in", {key: key.title() for key in ROUNDS_IN}),
    Integer("lasts", "Lasts for", 0, 0, 999, hint="0 for until you end it."),
    Choice("victims", "It strikes", {"one": "This fighter", "side": "Their side", "all": "Everyone"}),
    Choice("deals", "It deals", {"usual": "As usual for its kind", "strain": "Strain", "wound": "Wounds"}),
    YesNo("unaware", "They are unaware of it", hint="So they cannot resist."),
    Text("name", "Name"),
    *OVERRIDES[:2],
)


def described(hazard: Hazard) -> str:
    return f"{hazard.blow.source}: TL {hazard.blow.threat}/{counted(hazard.every, 'round')}, next in round {hazard.due}"


def _kinds(scene: Scene) -> dict[str, Side]:
    """The book's, and any that someone present resists or is vulnerable to."""
    kinds: dict[str, Side] = dict.fromkeys(("fire", "poison", "cold", "disease", "acid", "electricity"), "body")
    for side in NAMES:
        named = (kind for each in scene.statuses.values() for kind in kinds_of_attack(each.sheet.qualities, side))
        kinds |= {kind: side for kind in named if kind not in WEAPONS}
    return kinds


def _expose(act: Act) -> None:
    scene, answers, kind = act.scene, act.answers, act.answers.word("kind")
    victims = {"one": [act.who], "side": scene.side_of(act.who), "all": list(scene.standings)}[answers.word("victims")]
    every, lasts = (answers.number(key) * ROUNDS_IN[answers.word("unit")] for key in ("every", "lasts"))
    source, now = answers.word("name") or kind.replace("-", " "), max(1, scene.round)
    for who in (who for who in victims if scene.standings[who].gave_up != "Fled"):
        blow = Blow(
            who, source, _kinds(scene)[kind], kind, threat=answers.number("threat"), overrides=overrides(answers),
            is_wound=answers["deals"] == "wound" or (answers["deals"] == "usual" and kind in _WOUNDING),
            stage="landing" if answers["unaware"] else "coming",
        )  # fmt: skip
        scene.say(f"{scene.name(who)} is exposed to {source}", who)
        scene.blows.append(blow)
        if every and (not lasts or every <= lasts):
            scene.hazards.append(Hazard(blow, every, now + every, now + lasts if lasts else None))


def _end(act: Act) -> None:
    ended = act.scene.hazards.pop(act.answers.number("hazard"))
    act.say(f"is free of {ended.blow.source}")


def _kind(scene: Scene, who: str) -> list[Question]:
    return [Choice("kind", "Kind", {key: key.replace("-", " ").capitalize() for key in _kinds(scene)})]


_HAZARD = Deed(
    "hazard", "Expose to a hazard", _GROUP, _expose, "It hits at once, and again at each interval.", _USUAL, _MORE,
    gm_only=True, first_questions=_kind,
)  # fmt: skip


def hazard_actions(scene: Scene, who: str) -> Iterator[UntoldAction]:
    if scene.round:
        yield _HAZARD.offered(scene, who)
    if theirs := {str(at): described(each) for at, each in enumerate(scene.hazards) if each.blow.target == who}:
        which = Choice("hazard", "Hazard", theirs)
        yield Deed("end-hazard", "End a hazard", _GROUP, _end, "", [which], gm_only=True).offered(scene, who)


def _unfrightened(scene: Scene, who: str) -> list[str]:
    spared = scene.standings[who].has_frightened
    return [each for each in scene.opponents_of(who) if each not in spared and not scene.is_out(each)]


def _frighten(level: int, act: Act) -> None:
    victims = _unfrightened(act.scene, act.who)
    act.update(has_frightened=(*act.standing.has_frightened, *victims))
    act.say("is a terrible sight")
    act.scene.blows += (Blow(who, "fear", "mind", "fear", act.who, threat=level) for who in victims)


def frightening(scene: Scene, who: str) -> Iterator[UntoldAction]:
    """It waits for the GM's word, because the adversary may still be hidden."""
    adversary = scene.statuses[who].sheet.adversary
    if adversary and (level := adversary.fear_factor.amount) and _unfrightened(scene, who):
        hint = "A fear attack on each opponent who meets it for the first time."
        yield Deed("fear-factor", "Fear Factor", "Attack", partial(_frighten, level), hint).offered(
            scene, who, cost="Free"
        )
