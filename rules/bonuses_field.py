"""A form field for a list of names with numbers: an item's effects, a template's bonuses, an NPC's ratings."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from .engine.inputs import Bonuses
from .engine.problems import Refusal

SPARE_LINES = 3


class BonusesWidget(forms.Widget):
    template_name = "forms/bonuses.html"
    use_fieldset = True

    def __init__(self, question: Bonuses) -> None:
        super().__init__()
        self.question = question

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[tuple[str, str]] | str:
        """The lines as they were typed, or a whole answer, which is how a hidden initial value comes back."""
        if name in data or not isinstance(data, QueryDict):
            return str(data.get(name, ""))
        lines = zip_longest(data.getlist(f"{name}-name"), data.getlist(f"{name}-amount"), fillvalue="")
        return [(target, amount) for target, amount in lines if target.strip() or amount.strip()]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        lines = value if isinstance(value, list) else self._lines(value or "")
        context = super().get_context(name, None, attrs)
        context["widget"] |= {"question": self.question, "lines": [*lines, *[("", "")] * SPARE_LINES]}
        return context

    def _lines(self, answer: str) -> list[tuple[str, Any]]:
        try:
            return self.question.labelled(answer)
        except ValueError:
            return [(answer, "")]


class BonusesField(forms.Field):
    def __init__(self, question: Bonuses, **options: Any) -> None:
        super().__init__(widget=BonusesWidget(question), **options)
        self.question = question

    def to_python(self, value: Any) -> str:
        if isinstance(value, list):
            value = "\n".join(f"{target} {amount}" for target, amount in value)
        try:
            return self.question.read(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(f"{refusal}.") from None
