"""WeasyPrint, cut off from the network and the disk. Import this only where a PDF is made: it takes seconds."""

import io
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from typing import Any

from rules.engine.problems import Refusal

from . import libraries
from .fonts import FONTS
from .job import PAPERS, PrintJob

try:
    with redirect_stdout(io.StringIO()):  # WeasyPrint prints a banner of its own when it fails to load.
        from weasyprint import CSS, HTML
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher, URLFetcherResponse
except OSError as cause:
    raise Refusal(libraries.advice()) from cause

# Reusing one saves a quarter of each render. It is not thread-safe; nor is anything else here.
_FONT_CONFIGURATION = FontConfiguration()


class Assets(URLFetcher):  # type: ignore[misc]
    """Serves what it was given, and nothing else. The default fetcher would read any URL or file."""

    def __init__(self, assets: Mapping[str, bytes], content_type: str) -> None:
        super().__init__(allowed_protocols=())
        self.assets = {f"asset:{key}": content for key, content in assets.items()}
        self.content_type = content_type

    def fetch(self, url: str, headers: object = None) -> Any:
        if url not in self.assets:
            raise ValueError(f"{url} is not part of this sheet")
        return URLFetcherResponse(url, self.assets[url], {"Content-Type": self.content_type})


@cache
def _stylesheet(css: str) -> Any:
    fonts = Assets({name: path.read_bytes() for name, path in FONTS.items()}, "font/ttf")
    return CSS(string=css, url_fetcher=fonts, font_config=_FONT_CONFIGURATION)


def typeset(job: PrintJob) -> bytes:
    pdf: bytes = HTML(string=job.html, url_fetcher=Assets(job.images, "image/jpeg")).write_pdf(
        stylesheets=[_stylesheet(job.css), _stylesheet(f"@page {{ size: {PAPERS[job.paper]} }}")],
        font_config=_FONT_CONFIGURATION,
        pdf_tags=True,
    )
    return pdf
