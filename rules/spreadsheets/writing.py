"""CSV that opens cleanly in a spreadsheet, and in which no cell runs as a formula."""

import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rules.engine.keys import one_line

# Where the list separator is a semicolon, a spreadsheet also starts a cell in the middle of one of ours.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
LONGEST_FILE_NAME = 80


def csv_response(file_name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """A download. Pass numbers as numbers: text such as "-2" is guarded like any other, and so stays text."""
    stem = one_line(re.sub(r'[\\/:*?"<>|]', " ", file_name.removesuffix(".csv")))[:LONGEST_FILE_NAME].strip(". ")
    # Without the byte-order mark, Excel takes the file to be in the system's legacy encoding.
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{stem or 'table'}.csv"))
    csv.writer(response).writerows(map(_cell, row) for row in rows)
    return response


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or isinstance(value, int | float):
        return value
    return _FORMULA.sub(r"\1'", str(value))
