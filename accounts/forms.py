"""Pages that are one form: a refusal shows the page again, with its reason and all that was typed."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.refusals import Kind, Refused
from rules.words import _


def form_page(
    request: HttpRequest, template: str, submit: Callable[[dict[str, Any]], HttpResponse], **context: object
) -> HttpResponse:
    posted = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken" and value}
    refusal = None
    if request.method == "POST":
        try:
            return submit(posted)
        except Refused as refused:
            refusal = refused.refusal
    status = refusal.kind if refusal else 200
    return render(request, template, {"posted": posted, "refusal": refusal, **context}, status=status)


def link_gone() -> Refused:
    return Refused("link_gone", _("This link has been used already, or has expired. Make a new one."), Kind.UNKNOWN)
