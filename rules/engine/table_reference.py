"""A game's rules reference as one table plays it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .keys import slug
from .listings import Line, lines
from .reference import Entry, Section, Source
from .shelves import shelves
from .system import AnySystem, Rules


def table_reference(system: AnySystem, rules: Rules[Any]) -> Iterator[Section]:
    """The house rules come first. The table's own entries stand among the book's, and are marked."""
    answers = ((each, rules.options[each.key]) for each in system.options)
    house_rules = [
        Entry(each.label, each.hint, f"{each.show(answer)}, usually {each.show(each.default)}", each.key)
        for each, answer in answers
        if answer != each.default
    ]
    if house_rules:
        yield Section("House rules", Source.TABLE, house_rules)

    sections = list(system.reference(rules))
    present = {_mark(entry.key, entry.name) for section in sections for entry in section.entries}
    marked: dict[tuple[str, str], Line] = {}
    for shelf in shelves(system, rules):
        own = {_mark(each.option.key, each.option.label): each for each in lines(shelf) if not each.fault}
        marked |= {mark: line for mark, line in own.items() if line.is_own or line.is_retired}
        # A game may mention an entry only in another's text, as it does a skill's subskills.
        unlisted = [
            line.option for mark, line in own.items() if line.is_own and not line.is_retired and mark not in present
        ]
        if unlisted:
            entries = [Entry(each.label, each.hint, each.tag, each.key) for each in unlisted]
            yield Section(f"Added {shelf.kind.plural.lower()}", Source.TABLE, entries)
    for section in sections:
        entries = [_as_played(entry, marked.get(_mark(entry.key, entry.name))) for entry in section.entries]
        yield replace(section, entries=entries)


def _mark(key: str, name: str) -> tuple[str, str]:
    """The key alone is not enough, since an item can share one with a skill."""
    return key.removesuffix(":"), slug(name)


def _as_played(entry: Entry, line: Line | None) -> Entry:
    if line is None:
        return entry
    tag = " · ".join(filter(None, (entry.tag, "retired" if line.is_retired else "")))
    return replace(entry, tag=tag, source=Source.TABLE if line.is_own else entry.source)
