"""Who a request is from."""

from django.contrib.auth import login
from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import Token, User, digest
from rules.refusals import Kind, Refused
from rules.words import _


def visitor(request: HttpRequest | Request) -> User | None:
    return request.user if isinstance(request.user, User) else None


def signed_out() -> Refused:
    return Refused("signed_out", _("You are not signed in, or your token is not valid."), Kind.SIGNED_OUT)


def signed_in(request: HttpRequest | Request) -> User:
    if user := visitor(request):
        return user
    raise signed_out()


def welcome(request: HttpRequest, name: str) -> User:
    """The visitor, or a new guest. For POSTs only: chat apps fetch links that nobody has opened."""
    user = visitor(request)
    if not user:
        user = User.objects.guest(name)
        login(request, user)
    elif name and not user.name:
        user.name = name
        user.save(update_fields=["name"])
    return user


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = Token.objects.select_related("user").filter(digest=digest(secret.strip())).first()
        if not token:
            raise AuthenticationFailed
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
