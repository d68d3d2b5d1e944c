"""A PDF's pages as pictures, since a phone's browser cannot show a PDF within a page."""

import io

import pypdfium2

PIXELS_ACROSS = 1100


def pictures_of(pdf: bytes, most: int) -> tuple[bytes, ...]:
    """The first pages, as PNGs."""
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        return tuple(_picture(document[number]) for number in range(min(most, len(document))))


def _picture(page: pypdfium2.PdfPage) -> bytes:
    output = io.BytesIO()
    page.render(scale=PIXELS_ACROSS / page.get_width()).to_pil().save(output, "PNG", compress_level=3)
    return output.getvalue()
