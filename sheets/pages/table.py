"""The table page, and the requests that it makes."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from jinja2 import TemplatesNotFound

from accounts.authentication import keep_signed_in, visitor
from campaigns import presence
from campaigns.models import Seat, no_such_campaign
from rules.inputs import WithDice, whole_number
from rules.reading import MAX_DEPTH
from sheets.actions import find_action
from sheets.drawing import draw
from sheets.perform import perform
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from sheets.updates import draw_log, drawn_in, update_for


@require_safe
def table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    snapshot, seat = _look(request, campaign_id)
    screen = Screen(snapshot, seat, request.GET.dict())
    if not request.GET and screen.mine and (screen.alone or not seat.gm):
        own = max(reversed(screen.mine), key=lambda character: character.in_play)
        query = {"character": own.id} | ({"step": "review"} if own.status == "draft" else {})
        return redirect(f"{request.path}?{urlencode(query)}")
    keep_signed_in(request)
    update = update_for(snapshot, seat, screen.query, 0, {})
    return render(request, "table/page.html", {"s": screen, "update": update})


@require_POST
def act(request: HttpRequest, campaign_id: UUID, name: str) -> HttpResponse:
    """Serves every action from the page, and answers with the update that follows it."""
    seat = Seat.objects.of(visitor(request), campaign_id)
    data = _nested(request.POST)
    # Someone with real dice sends their faces with everything; only an action that rolls wants them.
    if not issubclass(find_action(seat.campaign.system, name).input, WithDice):
        data.pop("faces", None)
    done = perform(seat, name, data, request.headers.get("Idempotency-Key"))
    return _json({"done": done.seq, "result": done.result, "update": _update(request, campaign_id)})


@require_safe
def updates(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    update = _update(request, campaign_id)
    if "polling" in request.GET and request.user.pk:
        presence.polled(campaign_id, request.user.pk)
    return _json(update)


@require_safe
def earlier(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    snapshot, seat = _look(request, campaign_id)
    events = snapshot.page_of_log(
        seat, request.GET.get("view") == "table_talk", whole_number(request.GET.get("before"))
    )
    return HttpResponse(draw_log(Screen(snapshot, seat, {}), events, page=True))


@require_safe
def panel(request: HttpRequest, campaign_id: UUID, name: str) -> HttpResponse:
    """A dialog's contents: the game's own, or else one that all games share."""
    screen = Screen(*_look(request, campaign_id), request.GET.dict())
    try:
        html = draw(screen, f"games/{screen.game.slug}/panels/{name}.html", f"panels/{name}.html", request=request)
    except TemplatesNotFound:
        raise Http404 from None
    return HttpResponse(html)


def _look(request: HttpRequest, campaign_id: UUID) -> tuple[Snapshot, Seat]:
    snapshot = Snapshot.load(campaign_id, [request.GET.get("character", "")])
    if seat := snapshot.seat_of(request.user.pk):
        return snapshot, seat
    raise no_such_campaign()


def _update(request: HttpRequest, campaign_id: UUID) -> dict[str, Any]:
    query = request.GET.dict()
    return update_for(*_look(request, campaign_id), query, whole_number(query.get("since")), drawn_in(query))


def _json(body: dict[str, Any]) -> JsonResponse:
    return JsonResponse(body, json_dumps_params={"ensure_ascii": False})


def _nested(form: QueryDict) -> dict[str, Any]:
    """A form as an action's input: `a.b` nests, `a[]` is a list, and a blank is left out."""
    data: dict[str, Any] = {}
    for name, values in form.lists():
        filled = [value for value in values if value.strip()]
        if not filled and not name.endswith("[]"):
            continue
        *parents, last = name.removesuffix("[]").split(".", MAX_DEPTH)
        node = data
        for parent in parents:
            if not isinstance(node.get(parent), dict):
                node[parent] = {}
            node = node[parent]
        node[last] = filled if name.endswith("[]") else filled[-1]
    return data
