import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from .engine.keys import one_line

LONGEST_FILE_NAME = 80


def safe_name(title: str, extension: str) -> str:
    """A file name that is valid on Windows, macOS and Linux."""
    stem = one_line(re.sub(r'[\\/:*?"<>|]', " ", title))[:LONGEST_FILE_NAME].strip(". ")
    return f"{stem or 'download'}.{extension}"


def download(content: bytes | str, content_type: str, file_name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=file_name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
