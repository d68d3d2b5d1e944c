"""Meeting a blow: Defend, Evade, Resist, a Hero Point, or nothing."""

from dataclasses import replace
from functools import partial

from rules.engine.combat import Action
from rules.engine.dice import Dice
from rules.engine.inputs import Answers, Choice
from rules.engine.odds import Odds
from rules.engine.play import Move, Plan
from rules.engine.values import given
from rules.systems.untold.harm import HERO_POINTS
from rules.systems.untold.play.chances import odds
from rules.systems.untold.play.hero_points import GRANTED, nudged
from rules.systems.untold.play.questions import DL_MODIFIER, effort
from rules.systems.untold.pools import NAMES

from .blows import passive_defense, reckon, would_fell
from .deeds import Act, Deed
from .defences import Defence, can_cheat_fate, defences
from .flow import settled
from .points import acceleration, in_ap, pay, price
from .rolls import Roll, prepare
from .scene import Scene, UntoldAction, UntoldFighter, UntoldStep

SURPRISED_DL = 2
_WORTH_AN_AP = 2
_GROUP = "React"


def reactions(scene: Scene, who: str) -> list[UntoldAction]:
    """A defence comes first if it promises two successes more than the Defense, or any more against a last blow."""
    blow = scene.blows[0]
    result, ways = reckon(scene, blow), defences(scene, blow, who)
    label = f"Rely on {NAMES[blow.side][2].upper()}" if who == blow.target else "Leave it"
    actions = [
        Action(way.key, f"{way.verb} with {way.task.usual.label}", _GROUP, partial(_move, scene, who, way),
               cost="Free" if way.is_free else "1 AP", hint=_hint(way))
        for way in ways
    ]  # fmt: skip
    gain = ways[0].expected - (0 if ways[0].verb == "Counter" else result.defense.amount) if ways else 0
    is_cheap = bool(ways) and (ways[0].is_free or would_fell(scene, blow, result.damage))
    is_worth_it = gain >= _WORTH_AN_AP or (is_cheap and gain > 0)
    actions.insert(int(is_worth_it), Deed("take-it", label, _GROUP, _decline, "Keeps your AP.").offered(scene, who))
    if can_cheat_fate(scene, blow, who):
        effects = {"successes": f"{GRANTED} fewer successes"}
        effects |= {"nudge": "−1 on each of its dice"} if blow.roll and blow.roll.throw.dice else {}
        deed = Deed("hero-point", "Spend a Hero Point", _GROUP, _cheat_fate, "", [Choice("effect", "For", effects)])
        actions.append(deed.offered(scene, who))
    return actions


def _hint(way: Defence) -> str:
    if way.verb == "Counter":
        return "Each success comes off the damage."
    return "Your successes replace the Defense, even if they are fewer."


def _decline(act: Act) -> None:
    act.scene.update_blow(declined=(*act.scene.blows[0].declined, act.who))


def _cheat_fate(act: Act) -> None:
    blow = act.scene.blows[0]
    if blow.roll and act.answers["effect"] == "nudge":
        act.scene.update_blow(roll=replace(blow.roll, throw=nudged(blow.roll.throw, -1)))
    else:
        act.scene.update_blow(threat=blow.threat - GRANTED)
    act.scene.change(act.who, {HERO_POINTS: 1})
    act.say("spends a Hero Point to blunt it")


def _move(before: Scene, who: str, way: Defence, target: UntoldFighter | None) -> Move[UntoldStep]:
    def plan(answers: Answers) -> Plan[UntoldStep]:
        halves = 0 if way.is_free else price(before, who, 1, answers, reacting=True)
        surprise = given("Surprised", SURPRISED_DL if before.standings[who].is_surprised else 0)
        roll = prepare(before, who, way.task, answers, ("defence",), [surprise])

        def carry_out(dice: Dice) -> UntoldStep:
            scene = Scene(before.fight)
            pay(scene, who, halves, answers, reacting=True)
            if way.is_free:
                scene.update(who, is_guarded=False)
            defence = roll.make(scene, dice, f"tries to {way.verb.lower()}, with {way.task.usual.label}")
            scene.update_blow(stage="met", defender=who, defence=defence, is_countered=way.verb == "Counter")
            return settled(scene)

        summary = f"{roll.summary}; {in_ap(halves) if halves else 'free'}"
        return Plan(summary, carry_out, roll.terms, partial(_chances, before, roll, way), roll.pool.real_dice)

    usual, more = effort(before.statuses[who], way.task)
    hurry = () if way.is_free else acceleration(before, who, reacting=True)
    return Move(way.key, f"{way.verb} with {way.task.usual.label}", plan, usual, (DL_MODIFIER, *hurry, *more))


def _chances(scene: Scene, roll: Roll, way: Defence) -> Odds:
    """Of stopping it outright, unless that would tell a player an NPC's numbers."""
    blow, pool = scene.blows[0], roll.pool
    result = reckon(scene, blow)

    def reaching(successes: int) -> Odds:
        return odds(pool.unrolled, pool.count.amount, 0, max(0, successes + roll.modifier.amount))

    involved = filter(None, (blow.attacker, blow.target))
    is_secret = not scene.is_npc(roll.who) and any(map(scene.is_npc, involved))
    stopping = result.damage if way.verb == "Counter" else result.hits.amount - (blow.purpose == "knock-back")
    chances = odds(pool.unrolled, pool.count.amount, 0, None) if is_secret else reaching(stopping)
    if way.verb == "Counter" or roll.who != blow.target:
        return chances
    passive = passive_defense(scene, blow)
    better = (f"Better than your {passive.label}", reaching(passive.amount + 1).success or 0.0)
    return replace(chances, asides=(better, *chances.asides))
