"""What a weapon can be used with follows the setting, through options, custom content and retirement."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.engine.system import Rules, System

from .book import Book, D00Rules
from .equipment import kinds
from .sheet import D00Sheet


@dataclass(frozen=True)
class SettingRules(Rules[Book]):
    def __post_init__(self) -> None:
        # Rules are resolved by a series of `replace`s, and each comes through here.
        object.__setattr__(self, "equipment", replace(self.equipment, kinds=kinds(self.book, self.retired)))


class D00System(System[Book, D00Sheet]):
    def rules(self, options: Mapping[str, object] | None = None) -> D00Rules:
        rules = super().rules(options)
        return SettingRules(rules.book, rules.equipment, rules.options)
