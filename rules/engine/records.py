"""Two savings that immutable records allow. A forecast asks the same things of the same sheets thousands of times."""

from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

RecordT = TypeVar("RecordT")
ResultT = TypeVar("ResultT")
RestT = TypeVarTuple("RestT")


def kept_on_record(function: Callable[[RecordT, *RestT], ResultT]) -> Callable[[RecordT, *RestT], ResultT]:
    """Keep a pure function's results on its first argument, so that they go when it does. The rest must be hashable."""
    name = f"{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def recalling(record: RecordT, *rest: *RestT) -> ResultT:
        known: dict[str, dict[Hashable, ResultT]] = record.__dict__
        try:
            return known[name][rest]
        except KeyError:
            pass
        return known.setdefault(name, {}).setdefault(rest, function(record, *rest))

    return recalling


def changed(record: RecordT, fields: Mapping[str, Any]) -> RecordT:
    """`dataclasses.replace`, several times quicker, for a record that remembers nothing and checks nothing."""
    if not fields.keys() <= record.__dict__.keys():
        raise TypeError(f"{type(record).__name__} lacks some of {', '.join(fields)}")
    copy = object.__new__(type(record))
    copy.__dict__.update(record.__dict__, **fields)
    return copy
