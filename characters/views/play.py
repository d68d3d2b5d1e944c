"""The Roll tab: all that a character can roll or do to recover, and what they did lately."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters.access import Right, character_for, user_of
from characters.forms.moves import DiceBox
from characters.loading import evaluate
from characters.models import Character, Deed
from characters.moves import Repertoire, deeds_of, follow_ups, known_deeds, recent_deeds
from characters.operations import asking, deeds, playing
from characters.watching import still_holds, watch_rolls
from rules.engine.evaluation import Evaluation

from .responses import back, character_page, done, reporting


@require_safe
def page(request: HttpRequest, pk: UUID, rival: UUID | None = None) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    evaluation = evaluate(character)
    context = {"repertoire": Repertoire(evaluation), "rival": rival_of(character, rival)}
    return play_page(request, character, evaluation, "characters/play/list.html", **context)


def play_page(
    request: HttpRequest, character: Character, evaluation: Evaluation, template: str, **context: object
) -> HttpResponse:
    recent = recent_deeds(character, with_secrets=character.can["oversee"])
    newest = next((deed for deed in recent if deed.memo is not None and not deed.undone_at), None)
    context |= {
        "recent": recent,
        "just_done": next((deed for deed in recent if str(deed.uid) == request.GET.get("done")), None),
        "open_roll": newest,
        "follow_ups": follow_ups(character, evaluation, newest) if newest else (),
        "watch": watch_rolls(character, recent, with_secrets=character.can["oversee"]),
    }
    return character_page(request, character, evaluation, template, "roll", **context)


def deed_of(character: Character, uid: UUID) -> Deed:
    return get_object_or_404(deeds_of(character, with_secrets=character.can["oversee"]), uid=uid)


def rival_of(character: Character, uid: UUID | None) -> Deed | None:
    if uid is None:
        return None
    return get_object_or_404(
        known_deeds(character, with_secrets=character.can["oversee"]), uid=uid, can_be_opposed=True
    )


def showing(deed: Deed) -> str:
    return reverse("characters:play", args=[deed.character_id], query={"done": deed.uid})


@require_POST
def dice_box(request: HttpRequest, pk: UUID) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    with reporting(request):
        sent = DiceBox.read(request)
        return redirect(
            showing(playing.roll_dice(character, sent["notation"], actor=user_of(request), token=sent["token"]))
        )
    return redirect("characters:play", pk)


@require_POST
def undo(request: HttpRequest, pk: UUID, deed: UUID) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    slip = deed_of(character, deed)
    with reporting(request):
        deeds.undo(character, slip)
        done(request, f"Undone. {slip}.")
    return back(request, reverse("characters:play", args=[pk]))


@require_POST
def withdraw(request: HttpRequest, pk: UUID, ask: UUID) -> HttpResponse:
    character = character_for(request, pk, Right.OVERSEE)
    with reporting(request):
        for asked in character.asked_checks.filter(pk=ask):
            asking.withdraw(character, asked)
    return back(request, reverse("characters:play", args=[pk]))


@login_not_required
@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    status = 204 if still_holds(request.GET.get("note", "")) else 200
    return HttpResponse(status=status, headers={"Cache-Control": "no-store"})
