"""Savings that immutable records allow.

A forecast asks the same things of the same sheets thousands of times, and previews make many sheets that hardly differ.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, wraps
from typing import Any, TypeVar, TypeVarTuple, cast

RecordT = TypeVar("RecordT")
ResultT = TypeVar("ResultT")
RestT = TypeVarTuple("RestT")
FunctionT = TypeVar("FunctionT", bound=Callable[..., object])

MOST_KEPT = 1024
_UNKNOWN = object()
_KEPT_BY_CONTENT: list[Any] = []


def kept_by_content(function: FunctionT) -> FunctionT:
    """Keep a pure function's latest results, by its arguments. Callers share them, so they are not to be changed."""
    _KEPT_BY_CONTENT.append(keeping := lru_cache(MOST_KEPT)(function))
    return cast(FunctionT, keeping)


def forget_content() -> None:
    """As in a new process, for tests and benchmarks."""
    for function in _KEPT_BY_CONTENT:
        function.cache_clear()


def kept_on_record(function: Callable[[RecordT, *RestT], ResultT]) -> Callable[[RecordT, *RestT], ResultT]:
    """Keep a pure function's results on its first argument, so that they go when it does. The rest must be hashable."""
    name = f"{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def recalling(record: RecordT, *rest: *RestT) -> ResultT:
        known: dict[Hashable, Any] | None = record.__dict__.get(name)
        if known is None:
            known = record.__dict__[name] = {}
        if (result := known.get(rest, _UNKNOWN)) is _UNKNOWN:
            result = known[rest] = function(record, *rest)
        return result  # type: ignore[no-any-return]

    return recalling


def changed(record: RecordT, fields: Mapping[str, Any]) -> RecordT:
    """`dataclasses.replace`, several times quicker, for a record that remembers nothing and checks nothing."""
    if not fields.keys() <= record.__dict__.keys():
        raise TypeError(f"{type(record).__name__} lacks some of {', '.join(fields)}")
    copy = object.__new__(type(record))
    copy.__dict__.update(record.__dict__, **fields)
    return copy
