"""The real server, with the benchmark's own routes added: the floor, and a reading of its memory."""

import resource
import sys
from functools import cache
from typing import Any

from django.core.signals import request_started
from django.db import models, transaction
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from yestersheet.cli import main


@cache
def floor_models() -> tuple[Any, Any]:
    """Defined late, since a model needs Django set up."""
    meta = type("Meta", (), {"app_label": "bench"})
    counter, entry = (
        type(name, (models.Model,), {"__module__": __name__, "Meta": meta, "count": models.IntegerField(default=0)})
        for name in ("Counter", "Entry")
    )
    return counter, entry


@csrf_exempt
def floor(request: HttpRequest, row: int) -> JsonResponse:
    counters, entries = floor_models()
    with transaction.atomic():
        counter = counters.objects.select_for_update().get(pk=row)
        counter.count += 1
        counter.save()
        entries.objects.create(count=counter.count)
    return JsonResponse({"count": counter.count})


def memory(request: HttpRequest) -> JsonResponse:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return JsonResponse({"bytes": peak if sys.platform == "darwin" else peak * 1024})


def add_routes(**signalled: object) -> None:
    from yestersheet.urls import urlpatterns

    request_started.disconnect(add_routes)
    urlpatterns[:0] = [path("floor/<int:row>/", floor), path("memory/", memory)]


if __name__ == "__main__":
    request_started.connect(add_routes)
    sys.exit(main())
