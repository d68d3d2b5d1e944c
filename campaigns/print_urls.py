from django.urls import path

from .views import printing

urlpatterns = [
    path("", printing.page, name="print"),
    path("handout.pdf", printing.handout, name="handout"),
    path("<uuid:job>/", printing.pack, name="pack"),
    path("<uuid:job>/pack.pdf", printing.pack_pdf, name="pack-pdf"),
]
