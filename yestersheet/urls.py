from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.i18n import set_language

from sheets.api import reference


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


urlpatterns = [
    path("healthz", healthz),
    path("language/", set_language, name="language"),
    path("docs/api/", reference.page, name="api-docs"),
    path("api/v1/", include("sheets.api.urls")),
    path("", include("accounts.urls")),
    path("", include("sheets.files.urls")),
    path("", include("sheets.pages.urls")),
    path("", include("sheets.story.urls")),
]

handler400 = "yestersheet.middleware.errors.bad_request"
handler404 = "yestersheet.middleware.errors.not_found"
handler500 = "yestersheet.middleware.errors.server_error"
