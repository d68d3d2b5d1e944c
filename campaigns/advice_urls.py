from django.urls import path

from .views import generation

urlpatterns = [path("characters/generate/", generation.generate, name="generate")]
