"""Copying custom content and house rules from one table to another of the same game."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.amendments import Change, amended, name_of
from rules.engine.batches import copies
from rules.engine.content import CustomEntry
from rules.engine.inputs import Answer
from rules.engine.problems import Refusal
from rules.engine.shelves import shelves
from rules.models import Ruleset

from .content import save
from .content_guards import amending
from .house_rules import locked_options


@dataclass(frozen=True)
class Copy:
    options: Mapping[str, Answer]
    differences: list[tuple[str, str, str]]
    """The label of each option that changes, and its answer before and after."""
    locked: list[str]
    """The labels of the options that differ, but stay because a character was finished under them."""
    changes: list[tuple[str, Change]]
    """Each with its kind's label."""
    left_out: list[str]
    """The names of the entries that do not fit even where they come from."""

    @property
    def entries(self) -> list[CustomEntry]:
        return [change.entry for _, change in self.changes]


def plan_copy(ruleset: Ruleset, source: Ruleset, *, content: bool, house_rules: bool) -> Copy:
    """The source's entries join the table's own, and its house rules take the place of the table's."""
    system, mine, theirs = ruleset.system, ruleset.rules(), source.rules()
    if source.system is not system:
        raise Refusal(f"Only the rules of another {system.name} campaign can be copied")
    differing = [each for each in system.options if house_rules and mine.options[each.key] != theirs.options[each.key]]
    locked = locked_options(ruleset)
    changing = [each for each in differing if each.key not in locked]
    options = {**mine.options, **{each.key: theirs.options[each.key] for each in changing}}
    targets = shelves(system, amended(system, mine, (), options)) if content else []
    return Copy(
        options,
        [(each.label, each.show(mine.options[each.key]), each.show(options[each.key])) for each in changing],
        [each.label for each in differing if each.key in locked],
        [(shelf.kind.label, change) for shelf in targets for change in copies(shelf, theirs)],
        [name_of(entry) for entry in theirs.content if content and (entry.kind, entry.key) in theirs.faults],
    )


def revisions_of(ruleset: Ruleset, source: Ruleset) -> str:
    return f"{ruleset.revision}/{source.pk}/{source.revision}"


def copy_rules(ruleset: Ruleset, source: Ruleset, *, content: bool, house_rules: bool, previewed_at: str) -> None:
    """Copy all or nothing, if neither table's rules have changed since `revisions_of` gave `previewed_at`."""
    with amending(ruleset, source):
        if previewed_at != revisions_of(ruleset, source):
            raise Refusal("One of the campaigns changed its rules after this preview was made. Check it again")
        copy = plan_copy(ruleset, source, content=content, house_rules=house_rules)
        save(ruleset, copy.entries, copy.options)
