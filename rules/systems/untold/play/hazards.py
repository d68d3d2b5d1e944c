"""Being attacked by something with a Threat Level (TL), a character's own weaknesses among them."""

from collections.abc import Iterator

from rules.engine.dice import Dice, Die
from rules.engine.inputs import Answers, Choice, Integer
from rules.engine.keys import slug
from rules.engine.play import Move, Outcome, Plan
from rules.engine.values import Value, given, unless_zero
from rules.engine.wording import counted
from rules.systems.untold.armour import armour_against, defense_against, kinds_of_attack
from rules.systems.untold.book import Side
from rules.systems.untold.pools import NAMES
from rules.systems.untold.qualities import Taken

from .condition import UntoldStatus, hurt, in_words
from .goals import damage, damage_working
from .questions import number_if_any, successes_if_any
from .throws import SIDES


def moves(status: UntoldStatus) -> Iterator[Move]:
    held = status.sheet.qualities
    yield from (_threat(status, side) for side in NAMES)
    yield from (_torment(status, taken) for taken in held.acting_on("torment"))
    if count := sum(term.amount for term in held.terms("forgetting")):
        yield _absent_minded(count)


def _threat(status: UntoldStatus, side: Side) -> Move:
    held, (strain, wounds, defense_key) = status.sheet.qualities, NAMES[side]

    def plan(answers: Answers) -> Plan:
        kind, resisted = answers.word("kind"), number_if_any(answers, "resisted")
        passive = defense_against(status.sheet.values[defense_key], held, side, kind)
        return _suffered(
            status,
            strain if answers["damage"] == "strain" else wounds,
            given("Threat Level", answers.number("threat")),
            passive if resisted is None else given("Resisted", resisted),
            given("Weapon", answers.number("weapon")),
            armour_against(status.build, status.sheet.adversary, held, side, kind),
            given("Countered", int(answers.get("countered", 0))),
        )

    kinds = {kind: kind.replace("-", " ").capitalize() for kind in kinds_of_attack(held, side)}
    harms = {"strain": f"Strain, to {strain.title()}", "wound": f"A wound, to {wounds.title()}"}
    skill = "Feats of Endurance, a parry or Dodge" if side == "body" else "Feats of Will"
    countered = Integer("countered", "Successes in countering influence", 0, 0, 30, hint="They come off the damage.")
    return Move(
        f"{side}-attack",
        f"Suffer an attack on the {side}",
        plan,
        (
            Integer("threat", "Threat Level, or successes", 3, 0, 30),
            Choice("kind", "Kind", kinds),
            Choice("damage", "It deals", harms),
            successes_if_any("resisted", "Your successes", "Not resisted", f"With {skill}. They replace the Defense."),
        ),
        (Integer("weapon", "Its damage modifier", 0, -9, 30), *([countered] if side == "mind" else [])),
        f"Works out the damage, through your {defense_key.upper()} and AR.",
    )


def _torment(status: UntoldStatus, taken: Taken) -> Move:
    def plan(answers: Answers) -> Plan:
        armour = armour_against(
            status.build, status.sheet.adversary, status.sheet.qualities, "mind", taken.quality.against
        )
        return _suffered(
            status, "tenacity", taken.worth("torment"), given("Mind Defense", 0), given("Weapon", 0), armour
        )

    return Move(slug(taken.key), f"Face {taken.label}", plan, hint=taken.quality.hint)


def _suffered(status: UntoldStatus, pool: str, threat: Value, defense: Value, weapon: Value, *armour: Value) -> Plan:
    margin = threat.amount - defense.amount
    amount = damage(margin, weapon.amount, sum(term.amount for term in armour))
    changes = hurt(status, pool, amount)
    working = damage_working(threat, defense, weapon, *armour)
    verdict = f"Lost {in_words(status, changes)}" if amount else "Unharmed"
    result = Outcome(verdict, amount, working=working, changes=changes)
    return Plan(f"Lose {in_words(status, changes)}", lambda dice: result, unless_zero(threat, defense, weapon, *armour))


def _absent_minded(count: int) -> Move:
    def carry_out(dice: Dice) -> Outcome:
        faces = dice.rolls(count, SIDES)
        verdict = f"Left {counted(faces.count(1), 'thing')} behind" if 1 in faces else "Forgot nothing"
        shown = tuple(Die(str(face), "bad" if face == 1 else "") for face in faces)
        return Outcome(verdict, success=1 not in faces, dice=shown)

    plan = Plan(f"{count}d12: on a 1, something that you need is missing", carry_out, real_dice=f"{count}d12")
    return Move("absent-minded", "Absent Minded: a new scene", lambda answers: plan)
