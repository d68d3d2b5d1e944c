"""The shape of a character file. What its contents mean under the rules is for `replay` to judge."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from characters.models.belongings import LARGEST_COUNT, LONGEST_ITEM_NOTE
from characters.models.character import LONGEST_CHARACTER_NAME
from characters.models.ledger import LONGEST_REASON
from rules.engine.advancement import Order
from rules.engine.keys import LONGEST_NAME, one_line, slug
from rules.engine.resolution import MOST_ENTRIES

VERSION = 1

Line = Annotated[str, AfterValidator(one_line)]
Name = Annotated[Line, Field(min_length=1, max_length=LONGEST_NAME)]
Key = Annotated[Line, Field(max_length=200)]
Amount = Annotated[int, Field(ge=-99_999, le=99_999)]


def _as_list(choices: Any) -> Any:
    """`with` is one key, several with commas between, a list, or keys with how often each is meant."""
    if isinstance(choices, dict) and all(type(count) is int and 0 <= count <= 20 for count in choices.values()):
        return [key for key, count in choices.items() for _ in range(count)]
    return [part for part in choices.split(",") if part.strip()] if isinstance(choices, str) else choices


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _as_people_type(cls, data: Any) -> Any:
        """Field names in any letter case, and null for a field that is left out."""
        if not isinstance(data, dict):
            return data
        fields = {slug(name): value for name, value in data.items() if value is not None}
        if len(fields) < sum(value is not None for value in data.values()):
            raise ValueError("one field is given twice, in different spellings")
        return fields


class LedgerLine(Part):
    award: Amount | None = None
    session: bool = False
    buy: Key | None = None
    choices: Annotated[list[Key], BeforeValidator(_as_list), Field(alias="with", max_length=20)] = []
    milestone: bool = False
    paid: Amount | None = None
    undo: bool = False
    reason: Annotated[Line, Field(max_length=LONGEST_REASON)] = ""
    date: Annotated[Line, Field(max_length=40)] = ""

    @property
    def order(self) -> Order | None:
        return None if self.buy is None else Order(self.buy, tuple(self.choices), self.milestone)

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.award is not None) + (self.buy is not None) + self.undo != 1:
            raise ValueError("an entry needs exactly one of “award”, “buy” and “undo”")
        if self.buy is None and (self.choices or self.milestone or self.paid is not None):
            raise ValueError("“with”, “milestone” and “paid” belong to a “buy”")
        if self.award is None and self.session:
            raise ValueError("“session” belongs to an “award”")
        return self


class AttachmentLine(Part):
    key: Key | None = None
    name: Name | None = None
    kind: Key | None = None
    quantity: Amount = 1
    equipped: bool = False
    notes: Annotated[Line, Field(max_length=LONGEST_ITEM_NOTE)] | None = None
    stats: dict[Key, int | bool | str] = {}
    effects: Annotated[dict[Key, Amount], Field(max_length=20)] | None = None

    @model_validator(mode="after")
    def _is_something(self) -> Self:
        if not (self.key or self.name):
            raise ValueError("an item needs a “key” or a “name”")
        return self


class ItemLine(AttachmentLine):
    attachments: Annotated[list[AttachmentLine], Field(max_length=20)] = []


class ContentLine(Part):
    """The entry's own fields stand beside these."""

    model_config = ConfigDict(extra="allow")

    kind: Key
    key: Key | None = None
    retired: bool = False


class AdjustmentLine(Part):
    target: Key
    amount: Amount
    reason: Annotated[Line, Field(max_length=LONGEST_REASON)] = ""


class CharacterFile(Part):
    model_config = ConfigDict(extra="allow")

    format: Annotated[Literal["rollbook-character"], BeforeValidator(lambda name: slug(str(name)))] = (
        "rollbook-character"
    )
    version: Annotated[int, Field(ge=1)] = VERSION
    system: Key
    name: Annotated[Line, Field(min_length=1, max_length=LONGEST_CHARACTER_NAME)]
    options: dict[Key, int | bool | str] = {}
    content: Annotated[list[ContentLine], Field(max_length=MOST_ENTRIES)] = []
    adjustments: Annotated[list[AdjustmentLine], Field(max_length=200)] = []
    creation: Annotated[dict[Key, Annotated[dict[Key, Amount], Field(max_length=200)]], Field(max_length=40)]
    text: dict[Key, str] = {}
    ledger: Annotated[list[LedgerLine], Field(max_length=5_000)] = []
    items: Annotated[list[ItemLine], Field(max_length=500)] = []
    damage: dict[Key, Amount] = {}
    counters: Annotated[
        dict[Name, Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]], Field(max_length=50)
    ] = {}
    conditions: Annotated[list[Name], Field(max_length=50)] = []
