"""API tokens, on the account page. A token cannot make another, so revoking one really ends its reach."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.authentication import signed_in, visitor
from accounts.forms import form_page
from accounts.models import Named, Token, User
from rules.inputs import fold, parse
from rules.refusals import Refused
from rules.words import _

MOST_TOKENS = 20


def new_token(request: HttpRequest) -> HttpResponse:
    if not visitor(request):
        return redirect("sign-in")

    def make(posted: dict[str, object]) -> HttpResponse:
        name = parse(Named, posted).name
        return render(request, "accounts/token.html", {"name": name, "secret": _mint(signed_in(request), name)})

    return form_page(request, "accounts/new_token.html", make)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    signed_in(request).tokens.filter(pk=token_id).delete()
    return redirect(reverse("account") + "#tokens")


@transaction.atomic
def _mint(user: User, name: str) -> str:
    names = [fold(token.name) for token in User.objects.select_for_update().get(pk=user.pk).tokens.all()]
    # This is also what stops a reload from making a second one.
    if fold(name) in names:
        message = _("You already have a token called “{name}”. If you lost it, revoke it and make another.", name=name)
        raise Refused("token_exists", message)
    if len(names) >= MOST_TOKENS:
        raise Refused("too_many_tokens", _("You can have {most} tokens at most. Revoke one first.", most=MOST_TOKENS))
    return Token.mint(user=user, name=name)
