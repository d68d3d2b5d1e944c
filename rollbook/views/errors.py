import sys

from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import escape_leading_slashes

from rollbook.faults import Fault, diagnose
from rollbook.health import HEALTH


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if fault := diagnose(exception):  # Django reports a session that it could not save as a bad request.
        return _unavailable(request, fault)
    match exception:
        case DisallowedHost():
            reason = (
                "Rollbook does not answer to this address. Whoever runs it can start it with --lan, "
                "or add the name to ROLLBOOK_HOSTS."
            )
        case RequestDataTooBig():
            reason = "That was more text than Rollbook takes at once."
        case BadRequest():
            reason = str(exception)
        case _:
            reason = "Rollbook could not make sense of that request."
    # Without the request, which may be the very thing that is broken.
    return HttpResponse(render_to_string("400.html", {"reason": reason}), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it is handling the exception, wherever in the middleware or the view that came from.
    if fault := diagnose(sys.exception()):
        return _unavailable(request, fault)
    return HttpResponse(render_to_string("500.html"), status=500)


def _unavailable(request: HttpRequest, fault: Fault) -> HttpResponse:
    HEALTH.note(fault)
    headers = {"Retry-After": "30"}
    if "HX-Request" in request.headers:
        return HttpResponse(f"{fault.title}. {fault.outcome}", "text/plain; charset=utf-8", 503, headers=headers)
    was_sending, again = request.method == "POST", escape_leading_slashes(request.get_full_path())
    # Without the request, since asking who is signed in takes the database.
    page = render_to_string("503.html", {"fault": fault, "was_sending": was_sending, "again": again})
    return HttpResponse(page, status=503, headers=headers)
