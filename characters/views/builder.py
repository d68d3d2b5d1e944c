from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.access import Right, character_for, user_of
from characters.forms.actions import PickAction
from characters.forms.character import NewCharacterForm
from characters.loading import evaluate
from characters.operations import creation
from rules.engine.steps import Slots

from .responses import character_page, done, reporting
from .stages import stages
from .step_rows import groups, slot_rows


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    form = NewCharacterForm(request.POST or None)
    if form.is_valid():
        character = creation.create_character(user_of(request), form.cleaned_data["name"], form.cleaned_data["system"])
        return redirect("characters:build", character.pk)
    return render(request, "characters/new.html", {"form": form})


@require_safe
def build(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Pick up where the player left off."""
    character = character_for(request, pk, Right.EDIT)
    if not character.is_draft:
        return redirect(character)
    return redirect(next(stage.url for stage in stages(character, evaluate(character)) if stage.state != "done"))


@require_safe
def step(request: HttpRequest, pk: UUID, key: str) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    if not character.is_draft:
        return redirect(character)
    evaluation = evaluate(character)
    if key not in evaluation.steps:
        raise Http404
    if all(stage.key != key for stage in stages(character, evaluation)):
        return redirect("characters:build", pk)
    step = evaluation.steps[key]
    rows = slot_rows(step) if isinstance(step, Slots) else groups(step, evaluation.sheet)
    return character_page(
        request, character, evaluation, f"characters/builder/{step.kind}.html", key, step=step, rows=rows
    )


@require_POST
def pick(request: HttpRequest, pk: UUID, key: str) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    with reporting(request):
        sent = PickAction.read(request)
        if sent["slot"] is not None:
            creation.fill_slot(character, key, sent["slot"], sent["key"])
        else:
            creation.nudge_pick(character, key, sent["lower"] or sent["key"], -1 if sent["lower"] else 1)
    return redirect("characters:step", pk, key)


@require_http_methods(["GET", "HEAD", "POST"])
def finish(request: HttpRequest, pk: UUID) -> HttpResponse:
    character = character_for(request, pk, Right.EDIT)
    if character.is_draft and request.method == "POST":
        with reporting(request):
            creation.finish(character)
            done(request, f"{character} is ready to play.")
    if not character.is_draft:
        return redirect(character)
    return character_page(request, character, evaluate(character), "characters/builder/finish.html", "finish")
