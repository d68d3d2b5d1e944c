"""A live page's poll. The site's middleware calls this at once, so its route only gives it an address."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.watching import still_holds


@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    status = 204 if still_holds(request.GET.get("note", "")) else 200
    return HttpResponse(status=status, headers={"Cache-Control": "no-store"})
