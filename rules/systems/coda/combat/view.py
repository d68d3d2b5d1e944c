"""How a fight and its fighters look."""

from collections.abc import Iterator
from functools import partial

from rules.engine.combat import Place, Turn
from rules.engine.wording import number

from ..harm import DEAD, WEARINESS_LEVELS, level_names
from ..play.mechanics import MOST_COURAGE
from .decisions import prompt
from .scene import CodaFight, CodaFighter, Scene
from .state import CodaState, Combatant, Progress


def turn(fight: CodaFight) -> Turn:
    state = fight.state
    places = partial(_places, state)
    if not state.blow:
        return Turn(state.round, places, state.active)
    return Turn(state.round, places, state.active, state.blow.asked, partial(prompt, Scene.of(fight), state.blow))


def condition(fighter: CodaFighter) -> str:
    wounds, weariness = level_names(fighter.status)
    return wounds if wounds == DEAD or weariness == WEARINESS_LEVELS[0].name else f"{wounds}, {weariness}"


def is_out(fight: CodaFight, who: str) -> bool:
    return bool(Scene.of(fight).down(who))


def _places(state: CodaState) -> Iterator[Place]:
    return (_place(who, state.combatants[who]) for who in state.order)


def _place(who: str, combatant: Combatant) -> Place:
    tags, details = [], []
    if combatant.progress is Progress.DELAYED:
        tags.append("Delaying")
    if combatant.actions:
        details.append(f"{combatant.actions} action{'s' if combatant.actions > 1 else ''} taken")
    if combatant.dodge is not None:
        tags.append("Dodging")
        details.append(f"Dodge of {number(combatant.dodge)} stands")
    if combatant.courage:
        details.append(f"{combatant.courage} of {MOST_COURAGE} Courage this round")
    return Place(who, "" if combatant.initiative is None else number(combatant.initiative), tuple(tags), tuple(details))
