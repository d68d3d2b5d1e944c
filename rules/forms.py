"""Django form fields for what the games ask."""

from typing import Any

from django import forms

from .engine.inputs import Choice, Integer, Question, Text, YesNo
from .engine.keys import one_line
from .engine.system import AnySystem
from .systems import SYSTEMS


class LineField(forms.CharField):
    """One line of a user's text, without stray spacing or control characters."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class SystemField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label="Game",
            choices=[(key, system.name) for key, system in SYSTEMS.items()],
            coerce=SYSTEMS.__getitem__,
            initial=next(iter(SYSTEMS)),
            widget=forms.RadioSelect,
        )
        self.template_name = "forms/system_field.html"

    @property
    def systems(self) -> list[AnySystem]:
        return list(SYSTEMS.values())


def field_for(question: Question) -> forms.Field:
    common: dict[str, Any] = {"label": question.label, "help_text": question.hint, "initial": question.default}
    match question:
        case Integer():
            return forms.IntegerField(min_value=question.least, max_value=question.most, **common)
        case Choice():
            return forms.ChoiceField(choices=question.choices.items(), **common)
        case YesNo():
            return forms.BooleanField(required=False, **common)
        case Text():
            return LineField(required=False, max_length=question.longest, **common)
