"""All that a fighter can do now, likeliest first."""

from collections.abc import Iterable

from .attacks import attacks, free_attacks
from .combatant import Combatant, combatant
from .initiative import own_roll
from .movement import movement
from .overrides import overrides
from .reactions import reactions
from .stances import stances
from .state import Blow, Morale, Ud10Action, Ud10Fight
from .suppression import breaking_cover, morale, suppression_fire
from .weapons import handling


def actions(fight: Ud10Fight, who: str) -> list[Ud10Action]:
    me = combatant(fight, who)
    return [*_own(me), *overrides(me)]


def _own(me: Combatant) -> Iterable[Ud10Action]:
    state = me.fight.state
    if not state.round:
        return [own_roll(me)]
    if state.pending and (asked := state.pending[0]).who == me.id:
        if isinstance(asked, Blow):
            return reactions(me, asked)
        return morale(me, asked) if isinstance(asked, Morale) else free_attacks(me, asked)
    if me.is_out:
        return []
    return [*breaking_cover(me), *attacks(me), *movement(me), *suppression_fire(me), *stances(me), *handling(me)]
