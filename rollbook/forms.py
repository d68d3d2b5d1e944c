from typing import Any

from django.contrib.auth import forms as auth
from django.forms.renderers import TemplatesSetting

from .models import User

PASSWORD_HINT = "At least 8 characters, and not a common one."


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class SignUpForm(auth.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username",)
        field_classes = {"username": auth.UsernameField}  # noqa: RUF012

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "What your table calls you. No email address is needed."
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class SignInForm(auth.AuthenticationForm):
    error_messages = {  # noqa: RUF012
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. Capitals matter in the password.",
    }


class PasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = "New password again", ""
