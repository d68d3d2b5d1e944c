from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns import operations
from campaigns.access import gm_seat_at, seat_at
from campaigns.forms import CampaignForm, NewCampaignForm
from characters.access import user_of
from characters.views.house_rules import house_rules_page


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    if form.is_valid():
        sent = form.cleaned_data
        campaign = operations.create_campaign(
            user_of(request), sent["name"], sent["system"], sent["description"], form.options
        )
        return redirect("campaigns:invite", campaign.pk)
    return render(request, "campaigns/new.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = gm_seat_at(request, pk).campaign
    form = CampaignForm(request.POST or None, initial={"name": campaign.name, "description": campaign.description})
    if form.is_valid():
        operations.describe_campaign(campaign, **form.cleaned_data)
        return redirect(campaign)
    return render(request, "campaigns/edit.html", {"campaign": campaign, "system": campaign.system, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = gm_seat_at(request, pk) if request.method == "POST" else seat_at(request, pk)
    return house_rules_page(request, seat.campaign.ruleset, seat.campaign, may_change=seat.is_gm)
