"""The home page, and its three ways in."""

from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.authentication import visitor, welcome
from accounts.forms import form_page
from campaigns import admission, seating
from campaigns.lock import locked
from campaigns.models import Campaign, Seat, no_such_campaign
from campaigns.reading import unread_messages
from rules.games import all_games, game
from rules.inputs import Input, Line, Name, Slug, parse
from sheets import sample
from sheets.perform import perform
from sheets.screen import Screen
from sheets.snapshot import Snapshot


class Start(Input):
    game: Slug
    once: UUID  # the new campaign's id, so that a form sent twice founds one


class NewCampaign(Start):
    name: Name
    your_name: Name
    preset: Slug | None = None
    creation_code: Line = ""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    seats = user.seats.select_related("campaign").prefetch_related("characters").order_by("-id") if user else []
    archived = [seat for seat in seats if seat.campaign.archived]
    seats = [seat for seat in seats if seat not in archived]
    groups = [seat for seat in seats if seat.campaign.kind == Campaign.Kind.GROUP]
    awaited = {seat for seat in groups if Screen(Snapshot.load(seat.campaign_id), seat, {}).is_awaited}
    context = {
        "seats": sorted(seats, key=lambda seat: seat not in awaited),
        "archived": archived,
        "awaited": awaited,
        "may_build_alone": admission.may_build_alone(user),
        "unread": {seat: unread_messages(seat) for seat in groups},
    }
    return render(request, "home.html", context | {"games": all_games(), "once": uuid4})


def new_campaign(request: HttpRequest) -> HttpResponse:
    def found(posted: dict[str, Any]) -> HttpResponse:
        given = parse(NewCampaign, posted)
        admission.require_code(given.creation_code)
        system = game(given.game)
        rules = system.preset(given.preset)
        seat = seating.found(
            welcome(request, given.your_name), given.your_name, given.name, system, rules, id=given.once
        )
        return redirect(seat.campaign)

    return form_page(request, "new_campaign.html", found, games=all_games(), once=uuid4(), closed=admission.is_closed())


@require_POST
def build_alone(request: HttpRequest) -> HttpResponse:
    given = _start(request)
    system, user = game(given.game), welcome(request, "")
    with transaction.atomic():
        seat = seating.found_alone(user, system, given.once)
        done = perform(seat, "new_character", {}, key=str(given.once))
    return redirect(f"{seat.campaign.get_absolute_url()}?character={done.result['character']}&step=name")


@require_POST
def try_sample(request: HttpRequest) -> HttpResponse:
    system = game(_start(request).game)
    return redirect(sample.seat_for(welcome(request, ""), system).campaign)


@require_POST
def switch_seat(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """At a sample table, between the GM's seat and a player's."""
    seat = Seat.objects.of(visitor(request), campaign_id)
    with locked(campaign_id) as campaign:
        other = campaign.seats.current().filter(gm=not seat.gm).first()
        if campaign.kind != Campaign.Kind.SAMPLE or not other or not seat.user:
            raise no_such_campaign()
        seating.move(other, seat.user)
    return redirect(campaign)


def _start(request: HttpRequest) -> Start:
    return parse(Start, {name: request.POST.get(name) for name in Start.model_fields})
