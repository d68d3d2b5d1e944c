"""Every write to a campaign."""

from collections.abc import Mapping
from datetime import timedelta

from django.contrib.auth.models import AbstractUser
from django.db import transaction
from django.utils import timezone

from characters.operations.lifecycle import leave_table
from rules.engine.problems import Refusal
from rules.engine.system import AnySystem
from rules.locking import locked
from rules.operations import create_ruleset

from .models import Campaign, Invite, Membership


@transaction.atomic
def create_campaign(
    gm: AbstractUser, name: str, system: AnySystem, description: str = "", options: Mapping[str, object] | None = None
) -> Campaign:
    campaign = Campaign.objects.create(
        name=name, description=description, ruleset=create_ruleset(system, options, shared=True)
    )
    campaign.memberships.create(user_id=gm.pk, role=Membership.Role.GM)
    campaign.invites.create()
    return campaign


def describe_campaign(campaign: Campaign, name: str, description: str) -> None:
    with locked(campaign.ruleset_id):
        campaign.name, campaign.description = name, description
        campaign.save(update_fields=["name", "description"])


def replace_invite(campaign: Campaign, *, days: int | None = None, uses: int | None = None) -> Invite:
    now = timezone.now()
    with locked(campaign.ruleset_id):
        campaign.invites.filter(revoked_at=None).update(revoked_at=now)
        return campaign.invites.create(expires_at=now + timedelta(days) if days else None, uses_left=uses)


def join(user: AbstractUser, invite: Invite) -> Membership:
    campaign = invite.campaign
    with locked(campaign.ruleset_id):
        if seat := campaign.memberships.filter(user=user.pk).first():
            return seat
        invite.refresh_from_db()
        if invite.why_closed:
            raise Refusal(invite.why_closed)
        if invite.uses_left:
            invite.uses_left -= 1
            invite.save()
        return campaign.memberships.create(user_id=user.pk, role=Membership.Role.PLAYER)


def set_role(seat: Membership, role: Membership.Role) -> None:
    with locked(seat.campaign.ruleset_id):
        seat.campaign.memberships.filter(pk=seat.pk).update(role=role)
        _must_keep_a_gm(seat.campaign)


def unseat(seat: Membership) -> None:
    """The member goes, and their characters go with them."""
    campaign = seat.campaign
    with locked(campaign.ruleset_id):
        campaign.memberships.filter(pk=seat.pk).delete()
        _must_keep_a_gm(campaign)
        for character in campaign.ruleset.characters.filter(owner=seat.user_id):
            leave_table(character)


def _must_keep_a_gm(campaign: Campaign) -> None:
    if not campaign.memberships.filter(role=Membership.Role.GM).exists():
        raise Refusal("A campaign needs a GM. Make someone else a GM first")
