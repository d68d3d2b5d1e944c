"""The things that a creation step lets a player pick."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .keys import LONGEST_NAME, name_in, slug, stem


@dataclass(frozen=True)
class Naming:
    """Marks a pick that takes a name, such as a language."""

    prompt: str
    prefix: str = ""
    """What stands before the name in a label, if not the option's own label."""


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    group: str = ""
    hint: str = ""
    tag: str = ""
    """A word or two beside the label: a cost, an attribute."""
    naming: Naming | None = None
    """Set while the key ends in a colon and still lacks its name."""

    def named(self, name: str) -> "Option":
        prefix = (self.naming and self.naming.prefix) or self.label
        return replace(self, key=self.key + name, label=f"{prefix}: {name}", naming=None)


def find(options: Sequence[Option], key: str) -> Option | None:
    """The option that a key means. People also write an option's label in place of its key."""
    name, whole, head = name_in(key), slug(key), slug(stem(key))
    # Names come first, because they must not be compared as slugs: “C++” is not “C#”.
    if 0 < len(name) <= LONGEST_NAME:
        for option in options:
            if option.naming and head in (slug(option.key), slug(option.label)):
                return option.named(name)
    for option in options:
        if not option.naming and whole in (slug(option.key), slug(option.label)):
            return option
    return None


def why_not_found(options: Sequence[Option], key: str, place: str) -> str:
    for option in options:
        if option.naming and slug(stem(key)) == slug(option.key):
            if name_in(key):
                return f"A name for {option.label} can be {LONGEST_NAME} characters long at most"
            return f"{option.label} needs a name ({option.naming.prompt.lower()})"
    return f"“{key}” is not on offer in {place}"
