from typing import Any

from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.generic import FormView

from rollbook.forms import PasswordForm, SignInForm, SignUpForm
from rollbook.models import NAME_TAKEN


@method_decorator(login_not_required, name="dispatch")
class SignUp(auth.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "home"

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        user = form.save(commit=False)  # Hashing the password is slow, so it is done before the transaction.
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        login(self.request, user, backend="django.contrib.auth.backends.ModelBackend")
        return super().form_valid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)


class SignIn(auth.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    form_class = PasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed, and your other devices are signed out."
