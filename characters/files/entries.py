"""What a line of a file's ledger comes to."""

from dataclasses import dataclass
from typing import TypeAlias

from characters.models import LedgerEntry
from rules.engine.advancement import Offer, Order
from rules.engine.build import BOUGHT, Pick, tally
from rules.engine.evaluation import Evaluation
from rules.engine.keys import tidy
from rules.engine.problems import Refusal

from .lines import LedgerLine

Kind: TypeAlias = LedgerEntry.Kind


@dataclass(frozen=True)
class Entry:
    """In a `LedgerEntry`'s terms."""

    line: LedgerLine
    kind: Kind
    amount: int = 0
    key: str = ""
    description: str = ""
    detail: str = ""
    picks: tuple[Pick, ...] = ()
    refers_to: int | None = None
    """The number of the entry that it reverses or corrects."""
    doubt: str = ""
    """How it differs from what the rules would make of it."""


def purchase(now: Evaluation, line: LedgerLine, order: Order, *, is_waived: bool, is_audited: bool) -> Entry:
    """One that records what it `gave` is history. It needed the balance, but the rules may have changed since."""
    if line.paid is not None and line.paid < 0:
        raise Refusal(f"what was paid cannot be negative ({line.paid})")
    if line.gave is None or line.paid is None:
        return _by_the_rules(now, line, order, is_waived)
    key, picks = tidy(order.key), tuple(Pick(BOUGHT, tidy(key), amount) for key, amount in line.gave.items())
    if not key:
        raise Refusal("a purchase needs the key of what was bought")
    if line.paid > max(0, now.history.balance) and not is_waived:
        cost = now.system.currency.of(line.paid)
        raise Refusal(f"{line.receipt or key}, at {cost}, was skipped. The balance was {now.history.balance}")
    try:
        doubt = _doubt(now.quote(order, 0), line.paid, picks) if is_audited else ""
    except Refusal as refusal:
        doubt = f"{line.receipt or key} could not be bought under these rules. {refusal}"
    return Entry(line, Kind.PURCHASE, -line.paid, key, line.receipt or key, picks=picks, doubt=doubt)


def _by_the_rules(now: Evaluation, line: LedgerLine, order: Order, is_waived: bool) -> Entry:
    offer = now.quote(order, line.paid)
    paid = offer.price.amount if line.paid is None else line.paid
    if offer.blocked and not (is_waived and offer.picks):
        raise Refusal(f"{offer.receipt}, at {now.system.currency.of(paid)}, was skipped. {offer.blocked}")
    doubt = _doubt(offer, paid, offer.picks)
    return Entry(line, Kind.PURCHASE, -paid, offer.key, offer.receipt, picks=offer.picks, doubt=doubt)


def _doubt(offer: Offer, paid: int, picks: tuple[Pick, ...]) -> str:
    if offer.blocked:
        return f"{offer.receipt} could not be bought under these rules. {offer.blocked}"
    if tally(picks) != tally(offer.picks):
        return f"{offer.receipt} is recorded as giving something other than what these rules give"
    if paid != offer.price.amount:
        return f"{paid} was paid for {offer.receipt}, but the rules' price is {offer.price.amount}"
    return ""
