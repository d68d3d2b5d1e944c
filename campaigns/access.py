"""Who may do what with a campaign, and a GM's rights over its characters."""

from uuid import UUID

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from characters.access import Right, user_of
from characters.models import Character

from .models import Membership


class GameMasterBackend(BaseBackend):
    def get_user_permissions(self, user_obj: AbstractUser | AnonymousUser, obj: object = None) -> set[str]:
        if not isinstance(obj, Character) or obj.trashed_at or not obj.ruleset.is_shared:
            return set()
        seats = Membership.objects.filter(user=user_obj.pk, campaign__ruleset=obj.ruleset_id, role=Membership.Role.GM)
        return {Right.VIEW, Right.EDIT, Right.AWARD, Right.RULE} if seats.exists() else set()


def seats_of(request: HttpRequest) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user_of(request).pk).select_related("campaign__ruleset")


def seat_at(request: HttpRequest, pk: UUID) -> Membership:
    """The user's place in this campaign, or 404."""
    return get_object_or_404(seats_of(request), campaign=pk)


def gm_seat_at(request: HttpRequest, pk: UUID) -> Membership:
    seat = seat_at(request, pk)
    if not seat.is_gm:
        raise PermissionDenied(f"Only the GM of {seat.campaign} can do that.")
    return seat


def may_read(seat: Membership, character: Character) -> bool:
    """Whether the roster may show this member a character's numbers. Its name is for the whole table."""
    return seat.is_gm or character.owner_id == seat.user_id
