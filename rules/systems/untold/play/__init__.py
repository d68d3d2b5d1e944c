"""Playing Untold from the sheet."""

from collections.abc import Iterator

from rules.engine.play import Memo, Move, Play
from rules.systems.untold.book import Book
from rules.systems.untold.sheet import UntoldSheet

from . import box, checks, condition, hazards, healing, hero_points, rest, second_chances, tasks, troubled_rest
from .attempts import Attempt, recall
from .condition import UntoldStatus


def follow_ups(status: UntoldStatus, memo: Memo) -> list[Move]:
    if (attempt := recall(memo)) is None:
        return troubled_rest.follow_ups(status, memo)
    return list(after_the_roll(status, attempt))


def after_the_roll(status: UntoldStatus, attempt: Attempt) -> Iterator[Move]:
    if attempt.is_mixed:
        yield from second_chances.boons(status, attempt)
    else:
        yield from second_chances.moves(status, attempt)
        yield from hero_points.moves(status, attempt)


def rests(status: UntoldStatus) -> list[Move]:
    return [*rest.moves(status), *healing.moves(status), *hazards.moves(status), *hero_points.earning(status)]


PLAY: Play[Book, UntoldSheet] = Play(
    checks=tasks.checks,
    check=checks.check,
    follow_ups=follow_ups,
    rests=rests,
    state=condition.state,
    dice_box=box.roll,
    dice_examples=box.EXAMPLES,
    defences=("bd", "md", "ar", "mental-ar"),
    hurt=condition.hurt,
)
