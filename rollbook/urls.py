from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import include, path

from .views import accounts, errors, fonts, pages, reference

urlpatterns = [
    path("", pages.home, name="home"),
    path("credits/", pages.credits, name="credits"),
    path("rules/<slug:key>/", reference.page, name="reference"),
    path("healthz", pages.health, name="health"),
    path("fonts/<slug:name>.woff2", fonts.font, name="font"),
    path("accounts/signup/", accounts.SignUp.as_view(), name="signup"),
    path("accounts/login/", accounts.SignIn.as_view(), name="login"),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="password"),
    path("", include("rollbook.transfer.urls")),
    path("characters/", include("characters.urls")),
    path("", include("campaigns.urls")),
]

handler400 = errors.bad_request
handler500 = errors.server_error
