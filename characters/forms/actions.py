"""What buttons post. Templates write these forms by hand; the classes only check what arrives."""

from typing import Any

from django import forms
from django.http import HttpRequest

from characters.models.belongings import LARGEST_COUNT
from rules.engine.keys import LONGEST_NAME
from rules.engine.problems import Refusal
from rules.engine.tracks import MOST_DAMAGE
from rules.forms import LineField


class Action(forms.Form):
    @classmethod
    def read(cls, request: HttpRequest) -> dict[str, Any]:
        form = cls(request.POST)
        if not form.is_valid():
            raise Refusal(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
        return form.cleaned_data


class Keyed(Action):
    """A key, and the name that it takes if it ends in a colon."""

    key = LineField(max_length=200, required=False)
    name = LineField(max_length=200, required=False)

    def clean(self) -> None:
        key, name = self.cleaned_data.get("key", ""), self.cleaned_data.pop("name", "")
        self.cleaned_data["key"] = key + name if key.endswith(":") else key


class PickAction(Keyed):
    """Add a point to `key`, take one from `lower`, or put `key` in a `slot`."""

    lower = LineField(max_length=200, required=False)
    slot = forms.IntegerField(required=False)


class Purchase(Keyed):
    rating = forms.IntegerField()
    price = forms.IntegerField()


class Undo(Action):
    entry = forms.IntegerField()


class Nudge(Action):
    direction = forms.TypedChoiceField(choices=[(1, "up"), (-1, "down")], coerce=int)


class CounterChange(Nudge):
    amount = forms.IntegerField(min_value=1, max_value=LARGEST_COUNT)


class TrackChange(Nudge):
    track = LineField(max_length=120)
    amount = forms.IntegerField(min_value=1, max_value=MOST_DAMAGE)
    token = forms.UUIDField()


class Equip(Action):
    equipped = forms.BooleanField(required=False)


class Attach(Action):
    host = forms.UUIDField(required=False)


class NewCounter(Action):
    name = LineField(max_length=LONGEST_NAME)
    amount = forms.IntegerField(min_value=-LARGEST_COUNT, max_value=LARGEST_COUNT, required=False)


class NewCondition(Action):
    name = LineField(label="Condition", max_length=LONGEST_NAME)
