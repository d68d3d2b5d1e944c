"""Limits that hold for every request, so that no view can forget them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from rules.throttling import TooOften

from .middleware import View
from .throttles import UPLOADS

MOST_MEGABYTES = 64


def refuse_huge_requests(get_response: View) -> View:
    """Django limits a form's text but not its files, which it stores on disk before any view has a say."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Django reads no more than this header promises.
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MOST_MEGABYTES * 2**20:
            reason = f"Rollbook takes {MOST_MEGABYTES} MB at most in one upload."
            return HttpResponse(render_to_string("400.html", {"reason": reason}), status=413)
        return get_response(request)

    return middleware


class Throttling(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        try:
            if request.method == "POST" and request.FILES and request.user.is_authenticated:
                UPLOADS.spend(request.user.pk)
        except TooOften as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, TooOften):
            return None
        response = render(request, "429.html", {"reason": exception}, status=429)
        response["Retry-After"] = exception.seconds
        return response
