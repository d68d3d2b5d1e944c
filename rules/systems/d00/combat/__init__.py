"""Fights. What the book calls a turn, in which everyone acts, is a round here."""

from rules.engine.combat import Combat

from . import order, panel, places, wounds
from .state import Battle, is_out
from .tactics import TACTICS

COMBAT = Combat(
    state=Battle,
    start=order.start,
    join=order.join,
    leave=order.leave,
    next_turn=order.next_turn,
    finish=wounds.wake_or_die,
    turn=places.turn,
    actions=panel.actions,
    condition=wounds.condition,
    is_out=is_out,
    tactics=TACTICS,
)
