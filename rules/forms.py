"""Django form fields for what the games ask."""

from collections.abc import Collection
from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict

from .bonuses_field import BonusesField
from .engine.inputs import Answer, Bonuses, Choice, Integer, Question, Text, YesNo
from .engine.keys import one_line
from .engine.system import AnySystem
from .models import Ruleset
from .systems import SYSTEMS


class LineField(forms.CharField):
    """One line of a user's text, without stray spacing or control characters."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ProseField(forms.CharField):
    """Many lines. The browser is told no limit, since it would silently cut a long paste."""

    def __init__(self, *, rows: int = 8, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **options)
        self.widget.attrs.pop("maxlength", None)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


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


class OptionsForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, ruleset: Ruleset, locked: Collection[str], data: QueryDict | None) -> None:
        self.questions, self.current = ruleset.system.options, ruleset.rules().options
        super().__init__(data, initial={**self.current, "revision": ruleset.revision})
        for question in self.questions:
            self.fields[question.key] = field = field_for(question)
            usual = question.show(question.default)
            usual = f"“{usual}”" if isinstance(question, Choice) else usual
            field.help_text = f"{question.hint} Usually\xa0{usual}."
            if question.key in locked:
                field.disabled = True
                field.help_text += " This is fixed, because a character has been finished under it."

    @property
    def options(self) -> dict[str, Answer]:
        return {question.key: self.cleaned_data[question.key] for question in self.questions}

    @property
    def fingerprint(self) -> str:
        return sha256(repr(self.options).encode()).hexdigest()[:16]

    def in_force(self) -> list[tuple[Question, str, str]]:
        """Each option with its answer at this table, and its usual one."""
        return [(each, each.show(self.current[each.key]), each.show(each.default)) for each in self.questions]

    def differences(self) -> list[tuple[str, str, str]]:
        answers = ((each, self.current[each.key], self.options[each.key]) for each in self.questions)
        return [(each.label, each.show(old), each.show(new)) for each, old, new in answers if old != new]


def field_for(question: Question, saved: Answer | None = None) -> forms.Field:
    """A `saved` answer stays on offer even if it has been retired since."""
    common: dict[str, Any] = {"label": question.label, "help_text": question.hint, "initial": question.default}
    match question:
        case Integer():
            return forms.IntegerField(min_value=question.least, max_value=question.most, **common)
        case Choice():
            kept = {} if saved is None or saved in question.choices else {str(saved): question.show(saved)}
            return forms.ChoiceField(choices=[*question.choices.items(), *kept.items()], **common)
        case YesNo():
            return forms.BooleanField(required=False, **common)
        case Text():
            return LineField(required=question.required, max_length=question.longest, **common)
        case Bonuses():
            return BonusesField(question, required=question.required, **common)
