"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from rules.engine.problems import Refusal

from .grids import MOST_COLUMNS, MOST_UNPACKED_MEGABYTES, TOO_LONG, Grid, Unreadable, is_too_long, not_a_table

_ROWS_IN_A_SHEET = 2**20
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_workbook(data: bytes) -> list[Grid]:
    """Each sheet that is not hidden."""
    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each feature that it would not save.
            # One load gives the results that were saved, and only another can tell which cells are formulas.
            results, typed = (load_workbook(io.BytesIO(data), read_only=True, data_only=each) for each in (True, False))
            return [_grid(sheet, typed[sheet.title]) for sheet in results.worksheets if sheet.sheet_state == "visible"]
    except Refusal:
        raise
    except Exception as cause:  # openpyxl has no error of its own: a damaged file raises whatever its parser meets.
        raise not_a_table("a damaged workbook") from cause


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if "content.xml" in names:
        raise not_a_table("an OpenDocument file (.ods)")
    if not any(name.startswith("xl/") and name.endswith("workbook.xml") for name in names):
        raise not_a_table("not an .xlsx workbook")
    if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
        raise Refusal(f"A workbook can unpack to {MOST_UNPACKED_MEGABYTES} MB at most. Copy the table into a new one")


def _grid(results: Any, typed: Any) -> Grid:
    rows: dict[int, list[str]] = {}
    for number, (cells, formulas) in enumerate(zip(_rows(results), _rows(typed), strict=True), start=1):
        if cells and any(map(str.strip, texts := list(map(_text, cells[:MOST_COLUMNS], formulas)))):
            rows[number] = texts
        if is_too_long(rows):
            return Grid(rows, results.title, fault=TOO_LONG)
    _fill_merged(rows, results)
    return Grid(rows, results.title)


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
    return islice(sheet.iter_rows(), _ROWS_IN_A_SHEET)


def _text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        is_unsaved = typed.data_type == "f" and cell.data_type == "n"
        return (
            Unreadable("is a formula with no saved result. Open the workbook and save it again") if is_unsaved else ""
        )
    if cell.data_type == "e":
        return Unreadable(f"is the error {value}")
    if isinstance(value, date | time | timedelta):
        return Unreadable("has been turned into a date. Format the cell as text, and type it again")
    if isinstance(value, float):
        return f"{value:.15g}"  # As a spreadsheet shows it: 2, not 2.0 or 1.9999999999999998.
    return str(value).replace("_x000D_", "")


def _fill_merged(rows: dict[int, list[str]], sheet: Any) -> None:
    """A cell that is merged down several rows speaks for each. openpyxl's streaming reader does not report merges."""
    with sheet._get_source() as source:
        ranges = _MERGED.findall(source.read())
    for merged in ranges:
        column, top, _, bottom = (each or 0 for each in range_boundaries(merged.decode()))
        if bottom > top and len(rows.get(top, ())) >= column:
            for cells in (cells for number, cells in rows.items() if top < number <= bottom):
                cells.extend([""] * (column - len(cells)))
                cells[column - 1] = rows[top][column - 1]
