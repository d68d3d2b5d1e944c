"""Laying out a printed sheet. Only tables break reliably across pages, so side-by-side lists become rows."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from django import template

register = template.Library()


@register.simple_tag
def in_columns(entries: Iterable[Any], columns: int, rows: int = 0, spare: int = 0) -> list[list[Any]]:
    """At least `rows` table rows that read down each column. `spare` or more cells are None, for pencil."""
    cells = list(entries)
    height = max(rows, ceil((len(cells) + spare) / columns))
    cells += [None] * (height * columns - len(cells))
    return [cells[row::height] for row in range(height)]
