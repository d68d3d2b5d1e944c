"""A CODA fight."""

from rules.engine.combat import Combat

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
)
