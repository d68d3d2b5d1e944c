"""Rows in a form that belongs to neither database.

They are read without any model, so a database of any age can be copied. They are written past the models' `save`
and `pre_save`, so that no date is made anew.
"""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from django.db import connection, models

from .archive import Row

_AT_A_TIME = 100  # Few, since a row may hold a PDF.
_MICROSECOND = timedelta(microseconds=1)


def read_rows(table: str) -> Iterator[Row]:
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
        while batch := cursor.fetchmany(_AT_A_TIME):
            columns = [column[0] for column in cursor.description]
            yield from (dict(zip(columns, map(_plain, values), strict=True)) for values in batch)


def replace_rows(model: type[models.Model], rows: Iterable[Row]) -> None:
    quote, table = connection.ops.quote_name, connection.ops.quote_name(model._meta.db_table)
    fields = {field.column: field for field in model._meta.local_concrete_fields if not field.generated}
    insert = f"INSERT INTO {table} ({', '.join(map(quote, fields))}) VALUES ({', '.join(['%s'] * len(fields))})"
    values = ([_stored(field, row[column]) for column, field in fields.items()] for row in rows)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")  # A migration may have put rows there.
        while batch := list(islice(values, _AT_A_TIME)):
            cursor.executemany(insert, batch)


def _plain(value: object) -> object:
    match value:
        case None | int() | float() | str():
            return value
        case bytes() | memoryview():
            return b64encode(value).decode()
        case datetime():
            return (value if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
        case timedelta():
            return value // _MICROSECOND  # As SQLite keeps it.
        case _:
            return str(value)


def _stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    # JSON stays the text that the database gave, which keeps JSON's null apart from SQL's.
    if value is None or isinstance(field, models.JSONField):
        return value
    native = value * _MICROSECOND if isinstance(field, models.DurationField) else field.to_python(value)
    return field.get_db_prep_save(native, connection)
