"""Keys name what a character can have: `dex`, `ranged-combat`, `speak-language:French`.

What stands before the first colon is a slug. What follows is a name that a player chose: it keeps
its spelling, but matches without regard to case, spacing or Unicode form.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, MutableMapping
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

LONGEST_NAME = 80


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"[\W_]+", "-", plain).strip("-")


def one_line(text: str) -> str:
    """`text` as NFC, with each run of spaces and control characters made one space."""
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", unicodedata.normalize("NFC", text)).strip()


def tidy(key: str) -> str:
    """The key as it is stored and shown."""
    head, colon, name = key.partition(":")
    return slug(head) + colon + one_line(name)


@lru_cache(maxsize=4096)
def fold(key: str) -> str:
    """The form in which two spellings of one key are equal."""
    return unicodedata.normalize("NFC", key.casefold())


def stem(key: str) -> str:
    """The book's part of a key, with its colon if it takes a name."""
    head, colon, _ = key.partition(":")
    return head + colon


def name_in(key: str) -> str:
    return key.partition(":")[2]


def is_among(key: str, entries: Collection[str]) -> bool:
    """Whether `key` is one of these entries, or one of them with a name."""
    return key in entries or stem(key) in entries or stem(key).removesuffix(":") in entries


class KeyMap(MutableMapping[str, T]):
    """A dictionary that finds a key in any spelling and remembers the first."""

    def __init__(self, pairs: Iterable[tuple[str, T]] = ()) -> None:
        self._entries: dict[str, tuple[str, T]] = {}
        for key, value in pairs:
            self[key] = value

    def spelling(self, key: str) -> str:
        entry = self._entries.get(fold(key))
        return entry[0] if entry else key

    def __getitem__(self, key: str) -> T:
        return self._entries[fold(key)][1]

    def __setitem__(self, key: str, value: T) -> None:
        self._entries[fold(key)] = (self.spelling(key), value)

    def __delitem__(self, key: str) -> None:
        del self._entries[fold(key)]

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"KeyMap({list(self._entries.values())!r})"
