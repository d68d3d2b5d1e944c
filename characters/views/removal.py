"""Removing an item, a counter or a condition, and putting it back."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.access import Right, character_for
from characters.models.belongings import Belonging
from characters.operations import belongings

from .responses import done, reporting


@require_POST
def remove(request: HttpRequest, pk: UUID, row: UUID, model: type[Belonging], page: str) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    with reporting(request):
        removed = belongings.remove(character, model, row)
        undo = reverse(f"characters:put-back-{model._meta.model_name}", args=[pk, row])
        done(request, f"Removed {removed}.", undo)
    return redirect(page, pk)


@require_POST
def put_back(request: HttpRequest, pk: UUID, row: UUID, model: type[Belonging], page: str) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    with reporting(request):
        belongings.put_back(character, model, row)
    return redirect(page, pk)
