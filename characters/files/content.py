"""The custom content that a character file carries."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.engine.content import ContentKind, CustomEntry
from rules.engine.keys import tidy
from rules.engine.problems import Refusal
from rules.engine.resolution import content_kind, content_kinds, new_entry, resolve
from rules.engine.system import AnySystem, Rules

from .schema import ContentLine


def with_content(system: AnySystem, rules: Rules[Any], lines: Sequence[ContentLine]) -> tuple[Rules[Any], list[str]]:
    """The rules with every entry that fits, and what is wrong with the others."""
    faults: dict[int, str] = {}
    kinds: dict[int, ContentKind[Any]] = {}
    for number, line in enumerate(lines, start=1):
        try:
            kinds[number] = content_kind(system, line.kind)
        except Refusal as refusal:
            faults[number] = str(refusal)
    entries: dict[int, CustomEntry] = {}
    # Kind by kind, whatever the file's order, since an entry can refer to those of earlier kinds.
    for kind in filter(list(kinds.values()).__contains__, content_kinds(system)):
        for number in (number for number, each in kinds.items() if each is kind):
            try:
                entries[number] = _entry(kind, rules, lines[number - 1])
            except Refusal as refusal:
                faults[number] = str(refusal)
        rules = resolve(system, rules.options, entries.values())
    faults |= {number: fault for number, each in entries.items() if (fault := rules.faults.get((each.kind, each.key)))}
    return rules, [f"Entry {number}: {fault}" for number, fault in sorted(faults.items())]


def _entry(kind: ContentKind[Any], rules: Rules[Any], line: ContentLine) -> CustomEntry:
    if line.key and line.retired and not line.model_extra:
        if tidy(line.key) not in (option.key for option in kind.listing(rules)):
            raise Refusal(f"“{line.key}” is not among this game's {kind.plural.lower()}")
        return CustomEntry(kind.key, tidy(line.key), retired=True)
    entry = new_entry(kind, rules, line.model_extra or {})
    return replace(entry, key=tidy(line.key or entry.key), retired=line.retired)
