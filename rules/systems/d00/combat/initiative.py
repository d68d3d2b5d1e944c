"""Rolling for the order of a round."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.combat import Line
from rules.engine.dice import Dice, Die

from ..play.initiative import INITIATIVE, adds_dice, roll_initiative
from .scene import Scene
from .state import D00Fight, D00Fighter, Initiative


def in_order(fight: D00Fight) -> list[str]:
    """Whoever was out when the dice were rolled comes last."""
    ranks = {who: rolled.rank for who in fight.fighters if (rolled := fight.state.tally(who).initiative)}
    return [*sorted(ranks, key=ranks.__getitem__, reverse=True), *(who for who in fight.fighters if who not in ranks)]


def roll_for(scene: Scene, fighters: Sequence[D00Fighter], dice: Dice) -> None:
    """Each rolls in the order given. Then all who are tied roll a die each, until none are."""
    firsts = {fighter.id: _roll(fighter, dice) for fighter in fighters}
    results = {who: initiative for who, (initiative, _) in firsts.items()}
    while tied := _tied(results):
        for who in tied:
            results[who] = results[who].but(roll_off=(*results[who].roll_off, dice.roll(10)))
    for fighter in fighters:
        who, initiative = fighter.id, results[fighter.id]
        scene.set_tally(who, initiative=initiative)
        shown = (*firsts[who][1], *(Die(str(face), note="roll-off") for face in initiative.roll_off))
        working = f"Initiative {initiative.result}"
        scene.lines.append(Line(f"{fighter.name} rolls initiative", (who,), working, shown, (who,)))


def _roll(fighter: D00Fighter, dice: Dice) -> tuple[Initiative, tuple[Die, ...]]:
    sheet = fighter.status.sheet
    outcome = roll_initiative(sheet.values[INITIATIVE].amount, adds_dice(fighter.status), 0, dice)
    dropped = sorted((int(die.face) for die in outcome.dice if die.mark == "dropped"), reverse=True)
    agility = sheet.abilities.of("agl").amount
    return Initiative(result=outcome.result or 0, next_dice=tuple(dropped), agility=agility), outcome.dice


def _tied(results: dict[str, Initiative]) -> list[str]:
    counts = Counter(each.rank for each in results.values())
    return [who for who, each in results.items() if counts[each.rank] > 1]
