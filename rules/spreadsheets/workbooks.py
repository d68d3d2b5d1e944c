"""Excel workbooks."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from rules.engine.problems import Refusal

from .archives import TOO_MANY_CELLS, check_archive
from .grids import MOST_COLUMNS, TOO_LONG, Grid, Unreadable, is_too_long, not_a_table

_ROWS_IN_A_SHEET = 2**20
_MOST_CELLS_CROSSED = 3_000_000
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_workbook(data: bytes) -> list[Grid]:
    """Each sheet that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each feature that it would not save.
            check_archive(data)
            # One load gives the results that were saved, and only another can tell which cells are formulas.
            results, typed = (load_workbook(io.BytesIO(data), read_only=True, data_only=each) for each in (True, False))
            shown, allowance = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"], _Allowance()
            return [_grid(sheet, typed[sheet.title], allowance) for sheet in shown]
    except Refusal:
        raise
    except Exception as cause:  # openpyxl has no error of its own: a damaged file raises whatever its parser meets.
        raise not_a_table("a damaged workbook") from cause


class _Allowance:
    """Cells that are not in the file still cost time, if they lie to the left of or above one that is."""

    left = _MOST_CELLS_CROSSED

    def spend(self, cells: int) -> None:
        self.left -= cells
        if self.left < 0:
            raise Refusal(TOO_MANY_CELLS)


def _grid(results: Any, typed: Any, allowance: _Allowance) -> Grid:
    rows: dict[int, list[str]] = {}
    for number, (cells, formulas) in enumerate(zip(_rows(results), _rows(typed), strict=True), start=1):
        allowance.spend(len(cells) or 1)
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
