"""Awards, purchases and undo. Each appends entries; none edits one."""

from collections.abc import Mapping
from uuid import UUID

from django.contrib.auth.models import AbstractUser

from characters.loading import evaluate, purchases_since_session
from characters.models import Character, LedgerEntry, Pick
from rules.engine.advancement import LARGEST_AWARD, Order
from rules.engine.problems import Refusal
from rules.locking import locked

from .boundary import writing


def award(
    amounts: Mapping[Character, int], *, actor: AbstractUser, token: UUID, reason: str = "", ends_session: bool = True
) -> list[LedgerEntry]:
    """Award all of these characters or none. A repeat of `token` returns the first result."""
    with locked(*(character.ruleset_id for character in amounts)):
        tables = {character.ruleset_id for character in amounts}
        if earlier := list(LedgerEntry.objects.filter(character__ruleset__in=tables, token=token)):
            return earlier
        entries = []
        for character, amount in amounts.items():
            with writing(character, "play"):
                _must_be_finished(character)
                if not 0 <= amount <= LARGEST_AWARD:
                    raise Refusal(f"An award must be from 0 to {LARGEST_AWARD}, but {character} would get {amount}")
                entry = character.ledger.create(
                    kind=LedgerEntry.Kind.AWARD,
                    amount=amount,
                    description=reason,
                    ends_session=ends_session,
                    token=token,
                    actor_id=actor.pk,
                )
                entries.append(entry)
        return entries


def buy(character: Character, order: Order, *, rating: int, price: int, actor: AbstractUser) -> LedgerEntry:
    """Buy one step, if its rating and price are still the ones that the buyer saw."""
    with writing(character):
        _must_be_finished(character)
        offer, currency = evaluate(character).quote(order), character.system.currency
        if (offer.rating, offer.price.amount) != (rating, price):
            raise Refusal(
                f"Nothing was bought, because the offer has changed. {offer.label} is at {offer.rating}, "
                f"and the next step costs {currency.of(offer.price.amount)}"
            )
        if offer.blocked:
            raise Refusal(f"{offer.label} was not bought. {offer.blocked}")
        entry = character.ledger.create(
            kind=LedgerEntry.Kind.PURCHASE, amount=-price, key=offer.key, description=offer.receipt, actor_id=actor.pk
        )
        Pick.objects.bulk_create(
            Pick(character=character, entry=entry, step=pick.step, key=pick.key, amount=pick.amount)
            for pick in offer.picks
        )
        return entry


def undoable(character: Character) -> LedgerEntry | None:
    """The newest standing purchase, unless a game-session award has come since."""
    return purchases_since_session().filter(character=character).last()


def undo(character: Character, entry_id: int, *, actor: AbstractUser) -> LedgerEntry:
    """Refund the purchase that the user saw as newest. Naming it keeps a double click from undoing two."""
    with writing(character):
        purchase = undoable(character)
        if purchase is None:
            raise Refusal("Nothing was undone: no purchase stands since the last game-session award")
        if purchase.pk != entry_id:
            raise Refusal(f"Nothing was undone, because the newest purchase is now {purchase.description}")
        return character.ledger.create(
            kind=LedgerEntry.Kind.REVERSAL,
            amount=-purchase.amount,
            key=purchase.key,
            description=purchase.description,
            reverses=purchase,
            actor_id=actor.pk,
        )


def _must_be_finished(character: Character) -> None:
    if character.is_draft:
        raise Refusal(f"{character} is still a draft, and cannot earn or spend {character.system.currency} yet")
