"""A CODA fight."""

from rules.engine.combat import Combat, Tactics

from ..play.mechanics import FREE_ACTIONS
from . import rounds
from .actions import actions
from .state import CodaState
from .view import condition, is_out, turn

COMBAT = Combat(
    state=CodaState,
    start=rounds.start,
    join=rounds.join,
    leave=rounds.leave,
    next_turn=rounds.next_turn,
    finish=rounds.finish,
    turn=turn,
    actions=actions,
    condition=condition,
    is_out=is_out,
    tactics=Tactics(
        "A turn is two attacks, or one for someone who has defended in that round. Courage is spent whenever it helps.",
        goes_on=lambda fight, who: fight.state.combatants[who].actions < FREE_ACTIONS,
        stops_at="other",
    ),
)
