"""Sprinting, getting up, and getting out of a hold."""

from dataclasses import replace
from functools import partial

from rules.engine.dice import Dice
from rules.engine.inputs import Answers, Integer
from rules.engine.play import Move, Plan
from rules.engine.values import given

from ..play import contests, percentile
from ..play.percentile import Roll
from ..play.questions import DIFFICULTY, ON_THE_TARGET
from ..skills import skill_lines
from .checks import aim, cannot_act, check_plan, must_wait, not_their_turn, out_of_actions, roll_line
from .disciplines import INSTANT_STAND, skill_with
from .scene import Scene, instant
from .state import D00Action, D00Fight, D00Fighter, D00Step, Hold, hold_on
from .weapons import AN_ACTION

GROUP, SPRINT = "Move", "sprint"
STRUGGLES = {True: "breaks free", False: "stays pinned", None: "struggles, and neither gives way"}


def sprint(fight: D00Fight, fighter: D00Fighter) -> D00Action:
    who, sheet = fighter.id, fighter.status.sheet
    normal, fast = (sheet.values[f"movement.{rate}"].amount for rate in ("normal", "fast"))
    line = skill_lines(sheet.studies).get(SPRINT)
    score = line.score if line and line.is_usable else sheet.abilities.of("agl")

    def plan(answers: Answers) -> Plan[D00Step]:
        value = aim(fight, who, score, answers)

        def then(scene: Scene, roll: Roll, dice: Dice) -> None:
            scene.use_up(who, SPRINT)
            text = f"{fighter.name} {'sprints' if roll.is_success else 'runs, short of full speed'}"
            told = roll_line(text, value, roll, who)
            reach = fast if roll.is_success else 2 * normal
            scene.lines.append(replace(told, working=f"{told.working} Up to {reach} m."))

        return check_plan(fight, who, value, then)

    again = "Once a round" if SPRINT in fight.state.tally(who).used else ""
    return D00Action(
        SPRINT,
        "Sprint",
        GROUP,
        lambda _: Move(SPRINT, "Sprint", plan, (DIFFICULTY,), (ON_THE_TARGET,)),
        hint=f"{fast} m, or {2 * normal} m on a failure. Walking {normal} m is free",
        blocked=cannot_act(fight, who) or again or out_of_actions(fight, who, score.amount),
    )


def stand(fight: D00Fight, fighter: D00Fighter) -> D00Action:
    who, tally = fighter.id, fight.state.tally(fighter.id)
    is_free = skill_with(fighter.status.sheet, INSTANT_STAND) is not None and INSTANT_STAND not in tally.used

    def does(scene: Scene) -> None:
        scene.set_stance(who, is_prone=False)
        scene.set_tally(who, is_getting_up=not is_free)
        scene.use_up(who, INSTANT_STAND)

    too_late = "Getting up takes a whole turn, and this one has begun" if tally.has_acted and not is_free else ""
    blocked = "Pinned: break free first" if hold_on(fight, who) else not_their_turn(fight, who) or too_late
    tells, cost = ("springs up", "Free") if is_free else ("spends the turn getting up", "The turn")
    return instant(fight, fighter, "stand", "Get up", GROUP, tells=tells, does=does, cost=cost, blocked=blocked)


def break_free(fight: D00Fight, fighter: D00Fighter, hold: Hold) -> D00Action:
    """Ruling: one round of the contest at a time, since each check is an action."""
    who, holder, strength = fighter.id, fight.fighters[hold.by], fighter.status.sheet.abilities.of("str")

    def plan(answers: Answers) -> Plan[D00Step]:
        value = aim(fight, who, strength, answers)
        theirs = aim(fight, holder.id, given("Hold", answers.number("rival")), Answers(), resists=True)

        def then(scene: Scene, roll: Roll, dice: Dice) -> None:
            rivals = percentile.roll_under(theirs.amount, dice)
            won = contests.wins(roll, rivals)
            scene.count_action(holder.id, resists=True)
            scene.set_stance(who, hold=None if won else hold)
            scene.lines += (
                roll_line(f"{holder.name} tries to keep the hold", theirs, rivals, holder.id),
                roll_line(f"{fighter.name} {STRUGGLES[won]}", value, roll, who),
            )

        planned = check_plan(fight, who, value, then, more_dice="then the holder's two")
        if holder.is_npc and not fighter.is_npc:  # The odds of the contest would give the holder's score away.
            return planned
        return replace(planned, odds=partial(contests.odds, value.amount, theirs.amount))

    return D00Action(
        "break-free",
        "Break free",
        GROUP,
        lambda _: Move("break-free", "Break free", plan, (), (ON_THE_TARGET,)),
        cost=AN_ACTION,
        hint=f"A contest of {strength.label} against the hold",
        blocked=not_their_turn(fight, who) or out_of_actions(fight, who, strength.amount),
        gm_questions=lambda _: (Integer("rival", "Holder's score", hold.score, least=-999),),
    )


def let_go(fight: D00Fight, fighter: D00Fighter) -> D00Action:
    does = partial(Scene.let_go, holder=fighter.id)
    return instant(fight, fighter, "let-go", "Let go", GROUP, tells="lets go", does=does, blocked=must_wait(fight))
