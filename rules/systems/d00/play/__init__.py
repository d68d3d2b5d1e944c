"""Checks, harm and the dice box."""

from rules.engine.play import Play

from .. import harm
from ..derived import DODGE_SCORE
from . import box, catalogue, follow_ups, rests

PLAY = Play(
    checks=catalogue.checks,
    check=catalogue.check,
    follow_ups=follow_ups.follow_ups,
    rests=rests.rests,
    state=harm.state,
    hurt=harm.hurt,
    dice_box=box.dice_box,
    dice_examples=box.EXAMPLES,
    defences=(DODGE_SCORE, "armour"),
)
