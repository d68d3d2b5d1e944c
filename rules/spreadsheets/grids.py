"""What a file holds before anything is known about its columns, and how much it may hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.engine.problems import Refusal
from rules.engine.resolution import MOST_ENTRIES

MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_UNPACKED_MEGABYTES = 20
MOST_ROWS = MOST_ENTRIES
MOST_COLUMNS = 200
HEADER_WITHIN = 50
"""How many rows with something in them can stand above the headings."""


class Unreadable(str):
    """A cell whose value cannot be trusted. The text says why, and matters only if its column is read."""


@dataclass(frozen=True)
class Grid:
    """One sheet of a workbook, or a text file as one separator would cut it."""

    rows: Mapping[int, Sequence[str]]
    """The rows that are not empty, under the numbers that a spreadsheet shows."""
    sheet: str = ""
    note: str = ""
    fault: str = ""
    """Why it cannot be read to the end. That matters only if this grid is the one with the table."""


TOO_LONG = f"A table can have {MOST_ROWS:,} rows at most. Split it into several files"


def is_too_long(rows: Mapping[int, object]) -> bool:
    return len(rows) > MOST_ROWS + HEADER_WITHIN


def not_a_table(what: str) -> Refusal:
    return Refusal(f"This is {what}. Open the table in your spreadsheet program, and save it as .xlsx or as CSV")
