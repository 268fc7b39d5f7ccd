"""The OpenAPI document. It takes about a second to make and anyone may ask for it, so it is made once."""

import json
from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder
from rest_framework.views import APIView


@cache
def document() -> dict[str, Any]:
    with translation.override("en"):
        made: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return made


@cache
def _written() -> bytes:
    return json.dumps(document(), cls=JSONEncoder, ensure_ascii=False, separators=(",", ":")).encode()


class Document(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="This API, as OpenAPI 3.1", responses={200: dict})
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(_written(), "application/json")
