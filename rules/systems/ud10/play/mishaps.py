"""Harm that the rules soften: a hit, a fall, and exhaustion."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.engine.dice import Dice, Die
from rules.engine.inputs import Answers, Choice, Integer, Question
from rules.engine.play import AGAINST, Move, Outcome, Plan

from ..equipment import ZONES
from ..sheet import Ud10Status
from .checks import plan_check, then
from .goals import Difficulty
from .injury import ZONE_BY_DIE, Hit, injury, losses
from .questions import ANY_MODIFIER, DIFFICULTY, pool_question
from .rollables import Rollable, rollables

_TYPES = {key: key.title() for key in ("ranged", "blunt", "crushing", "piercing", "slashing")}


def mishaps(status: Ud10Status) -> Iterator[Move]:
    yield _take_a_hit(status)
    for rolled in rollables(status):
        if rolled.key == "endurance":
            move = _halving(status, rolled, "ep", lambda loss: max(1, loss // 2))
            yield replace(move, key="exhaustion", label="Resist exhaustion")
        elif rolled.key == "acrobatics":
            yield replace(_halving(status, rolled, "hp", lambda loss: loss // 2), key="fall", label="Break a fall")


def _take_a_hit(status: Ud10Status) -> Move:
    def plan(answers: Answers) -> Plan:
        penetration, zone = int(answers.get("penetration", 0)), str(answers.get("zone", ""))
        hit = Hit(answers.number("damage"), answers.word("type"), penetration, zone)

        def roll_zone(dice: Dice) -> Outcome:
            face = dice.roll(10)
            return replace(_struck(status, replace(hit, zone=ZONE_BY_DIE[face - 1])), dice=(Die(str(face)),))

        if zone == "roll":
            return Plan("A d10 says where it lands", roll_zone, real_dice="A d10, for the zone")
        outcome = _struck(status, hit)
        return Plan(f"{outcome.working}. {outcome.verdict}", lambda dice: outcome)

    questions: list[Question] = [Integer("damage", "Damage rolled", 1), Choice("type", "Type", _TYPES)]
    if status.rules.options["penetration"]:
        questions.append(Integer("penetration", "Penetration", least=-99, most=99))
    if status.rules.options["body-zones"]:
        questions.append(Choice("zone", "Zone", {"roll": "Roll for it", **ZONES}))
    return Move("hit", "Take a hit", plan, tuple(questions), hint="Takes armour and CON off the damage for you.")


def _struck(status: Ud10Status, hit: Hit) -> Outcome:
    hurt = injury(status, hit)
    changes = hurt.changes
    verdict = f"{losses(changes)} lost" if changes else "No harm"
    return Outcome(f"{ZONES[hit.zone]}: {verdict}" if hit.zone else verdict, working=hurt.working, changes=changes)


def _halving(status: Ud10Status, rolled: Rollable, track: str, halved: Callable[[int], int]) -> Move:
    def plan(answers: Answers) -> Plan:
        def finish(outcome: Outcome) -> Outcome:
            loss = halved(answers.number("loss")) if outcome.success else answers.number("loss")
            changes = {**outcome.changes, track: outcome.changes.get(track, 0) + loss}
            verdict = f"{outcome.verdict}: {loss} {track.upper()} lost"
            return replace(outcome, verdict=verdict, changes=changes, can_be_opposed=False)

        return then(plan_check(status, rolled, Difficulty(answers.number(AGAINST)), answers), finish)

    loss = Integer("loss", f"{track.upper()} at stake", 2, least=1)
    questions = (loss, DIFFICULTY, ANY_MODIFIER, *pool_question(status, rolled.pool))
    return Move(
        rolled.key,
        rolled.value.label,
        plan,
        questions,
        hint=f"A successful {rolled.value.label} check halves the loss.",
    )
