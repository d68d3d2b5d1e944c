"""Copying from another of the GM's campaigns."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import gm_seat_at, seats_of
from campaigns.forms.content import CopyForm
from characters.operations import copying
from characters.operations.content import impacts_of
from characters.views.responses import done, get_or_post, reporting_on

from .responses import content_page, fingerprint


@get_or_post
def copy(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = gm_seat_at(request, pk)
    ruleset = seat.campaign.ruleset
    others = seats_of(request).filter(campaign__ruleset__system_key=ruleset.system_key).exclude(campaign=pk)
    form = CopyForm((other.campaign for other in others if other.is_gm), request.POST or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        source = form.cleaned_data["source"]
        revisions = copying.revisions_of(ruleset, source.ruleset)
        token = fingerprint(revisions, form.parts)
        with reporting_on(form):
            if request.POST.get("previewed") == token:
                copying.copy_rules(ruleset, source.ruleset, **form.parts, previewed_at=revisions)
                done(request, f"Copied from {source}.")
                return redirect("campaigns:content", pk)
            plan = copying.plan_copy(ruleset, source.ruleset, **form.parts)
            context |= {"plan": plan, "token": token, "impacts": impacts_of(ruleset, plan.entries, plan.options)}
    return content_page(request, seat, "copy", **context)
