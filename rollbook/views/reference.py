from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.engine.reference import Source, search
from rules.systems import SYSTEMS


@login_not_required
@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    if key not in SYSTEMS:
        raise Http404
    system, query = SYSTEMS[key], request.GET.get("q", "")[:200]
    sections = list(system.reference(system.rules()))
    used = {source for section in sections for source in (section.source, *(each.source for each in section.entries))}
    context = {
        "system": system,
        "systems": SYSTEMS.values(),
        "query": query,
        "sections": list(search(sections, query)),
        "sources": [source for source in Source if source in used],
    }
    return render(request, "reference.html", context)
