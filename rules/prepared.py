"""`@prepared`: a query whose SQL is written once, since Django takes ten times as long over that as the database does.

It is for the queries behind every sheet, roll and poll. Anywhere else, a plain queryset is clearer and quick enough.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BigIntegerField, Expression, QuerySet, TextField, UUIDField
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.http import Http404

Arguments = ParamSpec("Arguments")
RowT = TypeVar("RowT")

_FIELDS: dict[type, Any] = {int: BigIntegerField(), str: TextField(), UUID: UUIDField()}


def prepared(query: Callable[Arguments, QuerySet[Any, RowT]]) -> Callable[Arguments, list[RowT]]:
    """`query` makes a queryset of instances or of `values_list` tuples, from its positional arguments alone.

    Those are ids, numbers, texts, or lists for an `__in`. `query` is given stand-ins for them, which it can only
    pass to filters. It may branch on an argument that is a bool or None, and on any that is passed by keyword.
    """

    @lru_cache(maxsize=128)
    def statement(vendor: str, *shapes: Hashable, **choices: Any) -> _Statement | None:
        stand_ins = (_StandIn(place, each) if isinstance(each, _Shape) else each for place, each in enumerate(shapes))
        try:
            return _Statement(query(*stand_ins, **choices))  # type: ignore[arg-type]
        except EmptyResultSet:
            return None

    @wraps(query)
    def rows(*arguments: Arguments.args, **choices: Arguments.kwargs) -> list[RowT]:
        found = statement(connection.vendor, *map(_shape_of, arguments), **choices)  # type: ignore[arg-type]
        return found.run(arguments) if found else []

    return rows


def one_or_404(rows: Sequence[RowT]) -> RowT:
    if not rows:
        raise Http404
    return rows[0]


def first(rows: Iterable[RowT]) -> RowT | None:
    return next(iter(rows), None)


class _Shape(NamedTuple):
    kind: type
    length: int | None = None


class _Parameter(NamedTuple):
    place: int
    member: int | None

    def taken_from(self, arguments: Sequence[Any]) -> Any:
        value = arguments[self.place] if self.member is None else arguments[self.place][self.member]
        return _FIELDS[_kind_of(value)].get_db_prep_value(value, connection)


def _shape_of(argument: object) -> Hashable:
    if argument is None or isinstance(argument, bool):
        return argument
    if isinstance(argument, list):
        return _Shape(_kind_of(argument[0]) if argument else int, len(argument))
    return _Shape(_kind_of(argument))


def _kind_of(value: object) -> type:
    return str if isinstance(value, str) else type(value)  # A choice is a text too.


class _StandIn(Expression):
    def __init__(self, place: int, shape: _Shape) -> None:
        super().__init__(_FIELDS[shape.kind])
        self.place, self.length = place, shape.length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if self.length is None:
            return "%s", [_Parameter(self.place, None)]
        if not self.length:
            raise EmptyResultSet
        return ", ".join(["%s"] * self.length), [_Parameter(self.place, member) for member in range(self.length)]


class _Statement:
    """The first half of Django's `ModelIterable` is done here once, and the second half for each run."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.compiler: Any = queryset.query.get_compiler(queryset.db)
        self.sql, self.parameters = self.compiler.as_sql()
        self.converters = self.compiler.get_converters([column for column, *_ in self.compiler.select])
        self.make = tuple if queryset.query.selected else self._instance_maker(queryset)

    def _instance_maker(self, queryset: QuerySet[Any, Any]) -> Callable[[Sequence[Any]], Any]:
        columns, model, database = self.compiler.select, self.compiler.klass_info, queryset.db
        own = slice(model["select_fields"][0], model["select_fields"][-1] + 1)
        names = [column.target.attname for column, *_ in columns[own]]
        populators = get_related_populators(model, columns, database)

        def make(row: Sequence[Any]) -> Any:
            instance = queryset.model.from_db(database, names, row[own])
            for populator in populators:
                populator.populate(row, instance)
            for name, place in self.compiler.annotation_col_map.items():
                setattr(instance, name, row[place])
            return instance

        return make

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        values = [each.taken_from(arguments) if isinstance(each, _Parameter) else each for each in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            rows = cursor.fetchall()
        return [self.make(row) for row in self.compiler.apply_converters(rows, self.converters)]
