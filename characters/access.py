"""Who may do what with a character. Every view fetches its character here."""

from enum import StrEnum
from typing import cast
from uuid import UUID

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from .models import Character


class Right(StrEnum):
    VIEW = "characters.view"
    EDIT = "characters.edit"
    """Build, write, equip, take damage and spend."""
    AWARD = "characters.award"
    """Make and correct awards, and rewind purchases."""
    RULE = "characters.rule"
    """Change the house rules that it plays under."""
    MANAGE = "characters.manage"
    """Clone, move, archive and delete."""


class OwnerBackend(BaseBackend):
    """An owner's rights. Other apps grant others by adding a backend of their own."""

    def get_user_permissions(self, user_obj: AbstractUser | AnonymousUser, obj: object = None) -> set[str]:
        if not isinstance(obj, Character) or obj.owner_id != user_obj.pk:
            return set()
        return {Right.VIEW, Right.EDIT, Right.MANAGE} | (set() if obj.ruleset.is_shared else {Right.AWARD, Right.RULE})


def user_of(request: HttpRequest) -> AbstractUser:
    """The signed-in user. The site's middleware has turned everyone else away."""
    return cast(AbstractUser, request.user)


def rights(user: AbstractUser, character: Character) -> set[str]:
    # Not `has_perm`, which would let a superuser into everyone's characters.
    granted = user.get_all_permissions(character)
    return granted - {Right.EDIT, Right.AWARD, Right.RULE} if character.is_put_away else granted


def characters_of(request: HttpRequest) -> QuerySet[Character]:
    return Character.objects.filter(owner=user_of(request).pk).select_related("ruleset")


def character_for(request: HttpRequest, pk: UUID, right: Right) -> Character:
    """404 for someone who may not know that it exists; 403 for someone who may look but not do this."""
    character = get_object_or_404(Character.objects.select_related("ruleset", "owner"), pk=pk)
    granted = rights(user_of(request), character)
    if Right.VIEW not in granted:
        raise Http404
    if right not in granted:
        if right == Right.MANAGE:
            raise PermissionDenied(f"Only {character.owner} can do that with {character}.")
        if character.is_put_away:
            raise PermissionDenied(f"{character} is {character.state.lower()}, and cannot change until restored.")
        raise PermissionDenied("In a campaign, only the GM can do that.")
    character.can = {each.name.lower(): each in granted for each in Right}
    return character
