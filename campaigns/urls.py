from django.urls import include, path

from .views import details, invites, people, roster

app_name = "campaigns"

one_campaign = [
    path("", roster.roster, name="roster"),
    path("edit/", details.edit, name="edit"),
    path("house-rules/", details.house_rules, name="house-rules"),
    path("content/", include("campaigns.content_urls")),
    path("people/", people.people, name="people"),
    path("people/<int:member>/role/", people.set_role, name="set-role"),
    path("people/<int:member>/remove/", people.unseat, name="unseat"),
    path("invite/", invites.invite, name="invite"),
    path("characters/add/", roster.add_character, name="add-character"),
    path("characters/bring/", roster.bring, name="bring"),
    path("award/", roster.award, name="award"),
]

urlpatterns = [
    path("campaigns/new/", details.new, name="new"),
    path("campaigns/<uuid:pk>/", include(one_campaign)),
    path("join/<slug:token>/", invites.join, name="join"),
]
