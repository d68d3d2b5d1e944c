"""Putting a ledger right: an award of the wrong size, or purchases that should not have been made."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from characters.access import Right, character_for, user_of
from characters.forms.actions import Undo
from characters.forms.awards import CorrectionForm
from characters.loading import evaluate
from characters.models import LedgerEntry
from characters.operations import ledger

from .responses import character_page, done, get_or_post, reporting, reporting_on


@get_or_post
def correct(request: HttpRequest, pk: UUID, entry: int) -> HttpResponse:
    character = character_for(request, pk, Right.AWARD)
    award = get_object_or_404(character.ledger, pk=entry, kind=LedgerEntry.Kind.AWARD)
    amount = ledger.corrected_amount(award)
    form = CorrectionForm(request.POST or None, initial={"amount": amount})
    if form.is_valid():
        with reporting_on(form):
            ledger.correct_award(character, award, **form.cleaned_data, actor=user_of(request))
            return redirect("characters:ledger", pk)
    context = {"form": form, "award": award, "amount": amount, "since": ledger.standing_from(award)}
    return character_page(request, character, evaluate(character), "characters/correct.html", "ledger", **context)


@get_or_post
def rewind(request: HttpRequest, pk: UUID, entry: int) -> HttpResponse:
    character = character_for(request, pk, Right.AWARD)
    oldest = get_object_or_404(character.ledger, pk=entry, kind=LedgerEntry.Kind.PURCHASE)
    if request.method == "POST":
        with reporting(request):
            refunds = ledger.rewind(character, oldest, newest_id=Undo.read(request)["entry"], actor=user_of(request))
            done(request, f"Refunded {character.system.currency.of(sum(each.amount for each in refunds))}.")
            return redirect("characters:ledger", pk)
    purchases = ledger.standing_from(oldest)
    context = {"purchases": purchases, "refund": -sum(each.amount for each in purchases)}
    return character_page(request, character, evaluate(character), "characters/rewind.html", "ledger", **context)
