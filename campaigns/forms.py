from django import forms

from characters.forms.actions import Action
from rules.forms import GameForm, LineField

from .models import Membership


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


class InviteForm(forms.Form):
    days = forms.IntegerField(label="Days until it expires", min_value=1, max_value=365, required=False)
    uses = forms.IntegerField(label="People who can use it", min_value=1, max_value=1_000, required=False)


class SetRole(Action):
    role = forms.TypedChoiceField(choices=Membership.Role, coerce=Membership.Role)
