from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.reference_page import reference_context
from rules.systems import SYSTEMS


@login_not_required
@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    if key not in SYSTEMS:
        raise Http404
    system = SYSTEMS[key]
    context = reference_context(request, system.reference(system.rules()))
    return render(request, "reference.html", {**context, "system": system, "systems": SYSTEMS.values()})
