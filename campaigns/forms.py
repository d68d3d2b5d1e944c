from django import forms

from characters.forms.actions import Action
from rules.forms import GameForm, LineField


class CampaignForm(forms.Form):
    name = LineField(max_length=120, widget=forms.TextInput({"autocomplete": "off"}))
    description = forms.CharField(
        max_length=5_000,
        required=False,
        help_text="Optional. Players see this when they are invited. Markdown works.",
        widget=forms.Textarea({"rows": 4}),
    )


class NewCampaignForm(GameForm, CampaignForm):
    pass


class Bring(Action):
    character = forms.UUIDField()
