"""The differences between two sheets, and how to put them in a few words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.engine.keys import stem
from rules.engine.values import Value, signed

from .scheme import Gauge

MOST_NAMED = 3
_OTHER = Gauge("")


@dataclass(frozen=True)
class Change:
    key: str
    label: str
    before: int | None
    after: int | None
    """None where the sheet has no such value."""
    gauge: Gauge
    place: int
    """The gauge's, among the game's."""

    @property
    def by(self) -> int:
        """A value that comes or goes has moved one step."""
        return 1 if self.before is None else -1 if self.after is None else self.after - self.before

    @property
    def gain(self) -> float:
        return self.gauge.worth * self.by

    @property
    def skill(self) -> str:
        return self.key.rpartition(".")[0] if self.gauge.is_skill else ""

    @property
    def subject(self) -> str:
        """The skill or weapon that the value belongs to."""
        return self.label.rpartition(f" {self.gauge.noun}")[0] or self.label if self.gauge.noun else self.label


@dataclass(frozen=True)
class Phrase:
    text: str
    rest: tuple[str, ...]
    """The skills or weapons that the text has no room for."""
    is_threshold: bool
    is_loss: bool


def changes(gauges: tuple[Gauge, ...], before: Mapping[str, Value], after: Mapping[str, Value]) -> Iterator[Change]:
    old = dict(before.items())
    pairs: list[tuple[str, str, int | None, int | None]] = []
    for key, value in after.items():
        if (former := old.pop(key, None)) is None or former.amount != value.amount:
            pairs.append((key, value.label, former.amount if former else None, value.amount))
    pairs += ((key, value.label, value.amount, None) for key, value in old.items())
    for key, label, *amounts in pairs:
        place, gauge = _gauge_for(gauges, key)
        was, becomes = (gauge.absent if amount is None else amount for amount in amounts)
        if was != becomes:
            yield Change(key, label, was, becomes, gauge, place)


@lru_cache(maxsize=4096)
def _gauge_for(gauges: tuple[Gauge, ...], key: str) -> tuple[int, Gauge]:
    forms = {key, stem(key), "".join(key.rpartition(".")[1:])}
    for place, gauge in enumerate(gauges):
        if not forms.isdisjoint(gauge.keys.split()):
            return place, gauge
    return len(gauges), _OTHER


def summary(found: Iterable[Change]) -> Iterator[Phrase]:
    """Like changes share a phrase: "Action Score +1 for Crossbow, Boxing"."""
    alike: dict[object, list[Change]] = {}
    for change in found:
        if change.gauge.is_shown:
            can_share = change.gauge.noun and change.before is not None and change.after is not None
            alike.setdefault((change.place, change.by) if can_share else change.key, []).append(change)
    for first, *others in alike.values():
        text, rest, noun = _alone(first), [], first.gauge.noun
        if others:
            subjects = [each.subject.replace(",", "") for each in (first, *others)]
            named = subjects if len(subjects) <= MOST_NAMED + 1 else subjects[:MOST_NAMED]
            text, rest = (
                f"{noun[0].upper()}{noun[1:]} {signed(first.by)} for {', '.join(named)}",
                subjects[len(named) :],
            )
        yield Phrase(text, tuple(rest), first.gauge.is_threshold, first.gain < 0)


def _alone(change: Change) -> str:
    name = f"{change.subject} {change.gauge.noun}".strip()
    before, after = (str(amount).replace("-", "−") for amount in (change.before, change.after))
    if change.before is None:
        return f"New: {name} {after}"
    return f"No more {name}" if change.after is None else f"{name} {before}\xa0→\xa0{after}"
