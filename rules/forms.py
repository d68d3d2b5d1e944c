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


class GameForm(forms.Form):
    """Choosing a game, and the few options that shape it from the start."""

    template_name = "forms/game_form.html"

    system = forms.TypedChoiceField(
        choices=[(key, system.name) for key, system in SYSTEMS.items()],
        coerce=SYSTEMS.__getitem__,
        initial=next(iter(SYSTEMS)),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.own_fields = [name for name in self.fields if name != "system"]
        for system in SYSTEMS.values():
            for question in system.options:
                if question.key in system.asked_at_start:
                    self.fields[f"{system.key}-{question.key}"] = field = field_for(question)
                    field.required = False

    def games(self) -> list[tuple[AnySystem, list[forms.BoundField]]]:
        return [(each, [self[f"{each.key}-{key}"] for key in each.asked_at_start]) for each in SYSTEMS.values()]

    @property
    def options(self) -> dict[str, object]:
        system = self.cleaned_data["system"]
        answers = {key: self.cleaned_data[f"{system.key}-{key}"] for key in system.asked_at_start}
        return {key: answer for key, answer in answers.items() if answer not in ("", None)}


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
