from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from characters.access import Right, character_for
from characters.printing import Printout
from rules.engine.problems import Refusal
from rules.pdf.job import PAPERS
from rules.pdf.press import PRESS


@require_safe
def sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    character = character_for(request, pk, Right.VIEW)
    paper = request.GET.get("paper", "a4").lower()
    if paper not in PAPERS:
        raise BadRequest(f"The paper must be {' or '.join(PAPERS.values())}.")
    printout = Printout.of(character)
    try:
        pdf = PRESS.render(printout.job(paper))
    except Refusal as failure:
        return render(request, "characters/no_pdf.html", {"character": character, "failure": failure}, status=503)
    disposition = content_disposition_header(as_attachment=True, filename=printout.file_name)
    return HttpResponse(pdf, content_type="application/pdf", headers={"Content-Disposition": disposition})
