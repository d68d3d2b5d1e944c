"""Game sessions."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AbstractUser
from django.utils import timezone

from campaigns.models import Campaign, GameSession
from characters.models import Character, LedgerEntry
from characters.operations import ledger
from rules.engine.problems import Refusal
from rules.locking import at_open_table


class SessionConflict(Refusal):
    def __init__(self, saved: GameSession) -> None:
        super().__init__("This game session was changed somewhere else while you were writing")
        self.saved = saved


def save_session(
    campaign: Campaign,
    pk: UUID,
    *,
    version: int,
    date: date,
    attendees: Iterable[AbstractUser],
    title: str = "",
    recap: str = "",
    gm_notes: str = "",
) -> GameSession:
    """Make or rewrite a session, if nobody else has since the writer loaded `version` of it. A new one is version 0."""
    fields = {"date": date, "title": title, "recap": recap, "gm_notes": gm_notes}
    with at_open_table(campaign.ruleset):
        session = GameSession.objects.filter(pk=pk).first() or GameSession(pk=pk, campaign=campaign)
        if session.campaign_id != campaign.pk:
            raise Refusal("That game session is not this campaign's")
        is_stale = not session._state.adding and session.version != version
        if is_stale and any(getattr(session, name) != value for name, value in fields.items()):
            raise SessionConflict(session)
        for name, value in fields.items():
            setattr(session, name, value)
        session.version += 1
        session.save()
        session.attendees.set([user.pk for user in attendees])
        return session


def set_removed(session: GameSession, is_removed: bool) -> None:
    """Its awards stay in the ledgers either way."""
    with at_open_table(session.campaign.ruleset):
        GameSession.objects.filter(pk=session.pk).update(removed_at=timezone.now() if is_removed else None)


def award(session: GameSession, amounts: Mapping[Character, int], **terms: Any) -> list[LedgerEntry]:
    with at_open_table(session.campaign.ruleset):
        entries = ledger.award(amounts, **terms)
        session.awards.add(*entries)
        return entries
