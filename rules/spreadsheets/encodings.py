"""From a text file's bytes to its letters."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

from .grids import not_a_table

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_SPREADSHEETS_USE = ("cp1252", "cp1251", "cp1250", "mac_roman", "cp850")
_GARBLED = re.compile(
    r"""[a-zа-я][À-ÖØ-ÞŒŠŽŸА-Я] | [A-Z][ŒŠŽŸ][a-z]                        # a capital inside a word
    | [a-zA-Z][Ѐ-ӿ] | [Ѐ-ӿ][a-zA-Z]                                       # two alphabets in one word
    | [^\x00-\x7fЀ-ӿ\s‘’“”«»–—…]{4}                                       # a word of nothing but accents
    | [^\x00-\x7f\w\s‘’“”„«»‹›–—…·•×−°¿¡][^\W\d] | [a-zA-Z][„‚‹ƒˆ] | ƒ    # a symbol in place of a letter
    | [a-zA-Z][¹³¼¾][a-zA-Z]""",
    re.VERBOSE,
)


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    if b"\x00" in data:
        if (match := from_bytes(data, cp_isolation=_UNICODE).best()) is None:
            raise not_a_table("neither text nor an Excel workbook")
        return str(match), ""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8"), ""
    # A table has too few accents for statistics: charset-normalizer reads a Western "Épée" as Big5.
    for encoding in _SPREADSHEETS_USE:
        with suppress(UnicodeDecodeError):
            if not _GARBLED.search(text := data.decode(encoding)):
                return text, encoding
    if (match := from_bytes(data).best()) is None:
        raise not_a_table("neither text nor an Excel workbook")
    return str(match), match.encoding
