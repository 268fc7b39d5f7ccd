"""The API's two ways of knowing who is calling, and how OpenAPI describes them."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import rows
from accounts.models import Token, User, digest


class BrowserLogin(SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        # Handed DRF's request, the check would parse the body by its label, before we read it our own way.
        _kept = request._request.body
        super().enforce_csrf(request._request)


class BrowserLoginScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.BrowserLogin"


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        holder = f"id = (SELECT user_id FROM {Token._meta.db_table} WHERE digest = %s)"
        if not (user := rows.first(User, holder, digest(secret.strip()))):
            raise AuthenticationFailed
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
