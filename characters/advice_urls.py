from django.urls import path

from .views import generation, plans

urlpatterns = [
    path("generate/", generation.generate, name="generate"),
    path("<uuid:pk>/complete/", generation.complete, name="complete"),
    path("<uuid:pk>/advance/plan/", plans.page, name="plan"),
    path("<uuid:pk>/advance/plan/drop/", plans.drop, name="drop-target"),
]
