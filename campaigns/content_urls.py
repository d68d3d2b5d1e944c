from django.urls import include, path

from .views.content import copying, entries, importing, lists

one_kind = [
    path("", lists.kind_page, name="content-kind"),
    path("retire/", lists.retire, name="content-retire"),
    path("add/", entries.add, name="content-add"),
    path("import/", importing.import_table, name="content-import"),
    path("sample.csv", importing.sample, name="content-sample"),
]

urlpatterns = [
    path("", lists.overview, name="content"),
    path("reference/", lists.reference, name="content-reference"),
    path("copy/", copying.copy, name="content-copy"),
    path("entries/<int:entry_id>/", entries.edit, name="content-edit"),
    path("entries/<int:entry_id>/delete/", entries.delete, name="content-delete"),
    path("<slug:kind>/", include(one_kind)),
]
