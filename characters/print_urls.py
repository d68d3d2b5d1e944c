from django.urls import path

from .views import printing

urlpatterns = [
    path("print/", printing.page, name="print"),
    path("print/page.png", printing.picture, name="print-picture"),
    path("sheet.pdf", printing.sheet, name="pdf"),
]
