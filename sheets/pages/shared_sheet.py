"""A sheet as anyone with its link reads it."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Seat
from rules.refusals import Kind, Refused
from rules.words import _
from sheets.drawing import draw
from sheets.models import Portrait, SheetLink
from sheets.screen import Screen
from sheets.snapshot import Snapshot


@require_safe
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    row = _link(code).character
    screen = _outside(Snapshot.load(row.campaign_id, [str(row.pk)]), str(row.pk))
    body = draw(screen, "sharing/body.html", c=screen.needs_character(), runs=False)
    response = render(request, "sharing/sheet.html", {"s": screen, "body": body})
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def portrait(request: HttpRequest, code: str) -> HttpResponse:
    if found := Portrait.objects.filter(pk=_link(code).pk).first():
        return HttpResponse(bytes(found.image), "image/webp")
    raise Http404


def _link(code: str) -> SheetLink:
    if link := SheetLink.objects.select_related("character").filter(code=code).exclude(character__status="npc").first():
        return link
    raise Refused("not_shared", _("This sheet is no longer shared. Ask its player for a new link."), Kind.UNKNOWN)


def _outside(snapshot: Snapshot, id: str) -> Screen:
    """The character away from the table: out of play, with nobody else and no game going on, so none of it can show."""
    table = snapshot.table
    found = table.characters.get(id)
    alone = {id: found.model_copy(update={"status": "retired"})} if found else {}
    bare = table.model_copy(update={"characters": alone, "seats": {}, "state": snapshot.campaign.system.state()})
    return Screen(replace(snapshot, table=bare), Seat(campaign=snapshot.campaign), {"character": id})
