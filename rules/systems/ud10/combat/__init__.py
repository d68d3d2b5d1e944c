"""A UD10 fight. The rolls themselves are `play`'s; this adds whose turn it is, what each thing costs and who is hit."""

from rules.engine.combat import Combat, Tactics

from ..book import Book
from ..sheet import Ud10Sheet
from .actions import actions
from .combatant import combatant
from .roster import condition, turn
from .rounds import finish, join, leave, next_turn, start
from .state import Skirmish

COMBAT: Combat[Book, Ud10Sheet, Skirmish] = Combat(
    state=Skirmish,
    start=start,
    join=join,
    leave=leave,
    next_turn=next_turn,
    finish=finish,
    turn=turn,
    actions=actions,
    condition=condition,
    is_out=lambda fight, who: combatant(fight, who).is_out,
    tactics=Tactics(
        "A turn is one attack or a reload, with no aiming, bursts or pool points. Range is point-blank unless given.",
        goes_on=lambda fight, who: not combatant(fight, who).stance.action_spent,
        stops_at="move",
    ),
)
