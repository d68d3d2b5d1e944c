"""Which move a page means: a check, a rest, or what follows a roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet

from rules.engine.evaluation import Evaluation
from rules.engine.play import Check, Move
from rules.engine.problems import Refusal
from rules.prepared import prepared

from .models import AskedCheck, Character, Deed

RECENT = 8


@dataclass(frozen=True)
class Found:
    move: Move
    kind: Deed.Kind
    label: str
    follows: Deed | None = None
    fixed: Mapping[str, object] = field(default_factory=dict)
    """Answers that are not the roller's to give."""


class Intent(Protocol):
    def find(self, character: Character, evaluation: Evaluation) -> Found:
        """Raises `Refusal` if there is no such move any more."""


@dataclass(frozen=True)
class MakeCheck:
    key: str
    rival: Deed | None = None

    def find(self, character: Character, evaluation: Evaluation) -> Found:
        move = evaluation.check(self.key, self.rival.memo if self.rival else None)
        return Found(
            move, Deed.Kind.CHECK, f"{move.label}, against {self.rival.report.who}" if self.rival else move.label
        )


@dataclass(frozen=True)
class AnswerAsk:
    ask: AskedCheck

    def find(self, character: Character, evaluation: Evaluation) -> Found:
        return replace(MakeCheck(self.ask.key).find(character, evaluation), label=self.ask.label, fixed=self.ask.terms)


@dataclass(frozen=True)
class Rest:
    key: str

    def find(self, character: Character, evaluation: Evaluation) -> Found:
        move = _among(character.system.play.rests(evaluation.status), self.key)
        return Found(move, Deed.Kind.REST, move.label)


@dataclass(frozen=True)
class FollowUp:
    key: str
    roll: Deed

    def find(self, character: Character, evaluation: Evaluation) -> Found:
        move = _among(follow_ups(character, evaluation, self.roll), self.key)
        first = self.roll
        while first.follows:
            first = first.follows
        return Found(move, Deed.Kind(self.roll.kind), f"{first.report.what} · {move.label}", self.roll)


def follow_ups(character: Character, evaluation: Evaluation, roll: Deed) -> Sequence[Move]:
    """Only the newest roll can be added to. A secret one never closes a roll that the player knows of."""
    if roll.memo is None or [(roll.pk,)] != _newest_roll(character.pk, _secrets_table(character, roll.is_secret)):
        return ()
    return character.system.play.follow_ups(evaluation.status, roll.memo)


def recent_deeds(character: Character, *, with_secrets: bool) -> list[Deed]:
    return _recent_deeds(character.pk, _secrets_table(character, with_secrets))


def deeds_of(character: Character, *, with_secrets: bool) -> QuerySet[Deed]:
    return _known(_secrets_table(character, with_secrets)).filter(character=character)


def known_deeds(character: Character, *, with_secrets: bool) -> QuerySet[Deed]:
    """Those of everyone at the character's table."""
    return _known(_secrets_table(character, with_secrets)).filter(character__ruleset=character.ruleset_id)


def listed_deeds(character: UUID | OuterRef, secrets_table: int | OuterRef | None) -> QuerySet[Deed]:
    """Those that the Roll tab lists, newest first."""
    return _known(secrets_table).filter(Q(character=character)).exclude(kind=Deed.Kind.FIGHT)


def _secrets_table(character: Character, with_secrets: bool) -> int | None:
    """What another table's GM rolled in secret stays secret."""
    return character.ruleset_id if with_secrets else None


def _known(secrets_table: int | OuterRef | None) -> QuerySet[Deed]:
    return Deed.objects.filter(Q(secret_at=None) | Q(secret_at=secrets_table))


@prepared
def _recent_deeds(character: UUID, secrets_table: int | None) -> QuerySet[Deed]:
    return listed_deeds(character, secrets_table)[:RECENT]


@prepared
def _newest_roll(character: UUID, secrets_table: int | None) -> QuerySet[Deed, tuple[int]]:
    return _known(secrets_table).filter(character=character, undone_at=None, memo__isnull=False).values_list("pk")[:1]


def _among(moves: Sequence[Move], key: str) -> Move:
    if (move := next((each for each in moves if each.key == key), None)) is None:
        raise Refusal("That can no longer be done")
    return move


@dataclass(frozen=True)
class Repertoire:
    """All that a character can roll or do to recover. Nothing is worked out until a page asks."""

    evaluation: Evaluation

    @property
    def rests(self) -> Sequence[Move]:
        return self.evaluation.system.play.rests(self.evaluation.status)

    @property
    def checks(self) -> dict[str, list[Check]]:
        return under_headings(self.evaluation.system.play.checks(self.evaluation.status))


def under_headings(checks: Sequence[Check]) -> dict[str, list[Check]]:
    """A game may list a group twice: first what the character has learned of it, and later the rest."""
    learned = {check.group for check in checks if check.is_own}
    groups: dict[str, list[Check]] = {}
    for check in checks:
        is_the_rest = not check.is_own and check.group in learned
        groups.setdefault(f"{check.group}, untrained" if is_the_rest else check.group, []).append(check)
    return groups
