from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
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
