from django.urls import path

from .views import printing

urlpatterns = [
    path("handout.pdf", printing.handout, name="handout"),
    path("<uuid:pk>/print/", printing.page, name="print"),
    path("<uuid:pk>/print/page.png", printing.picture, name="print-picture"),
    path("<uuid:pk>/sheet.pdf", printing.sheet, name="pdf"),
]
