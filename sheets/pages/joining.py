"""The invite, and the ways back to a seat."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.authentication import visitor, welcome
from accounts.forms import form_page, link_gone
from campaigns import seating
from campaigns.lock import announce, locked
from campaigns.models import Campaign, Knock, Seat, SeatLink
from rules.actions import Event
from rules.inputs import Input, Name, Serial, Slug, parse
from sheets.perform import perform
from sheets.ready import taken
from sheets.storage import load_table


class Join(Input):
    your_name: Name
    ready: Slug | None = None
    build: bool = False
    bring: bool = False


class Claim(Input):
    seat: Serial


def invite(request: HttpRequest, code: str) -> HttpResponse:
    campaign = seating.invited_to(code)
    if _seat_at(request, campaign):
        return redirect(campaign)

    def join(posted: dict[str, Any]) -> HttpResponse:
        given = parse(Join, posted)
        user, step = welcome(request, given.your_name), ""
        with transaction.atomic():
            seat = seating.join(code, user, given.your_name)
            if given.ready:
                perform(seat, "take_ready", {"ready": given.ready}, key="joining")
            elif given.build:
                step = f"?character={perform(seat, 'new_character', {}, key='joining').result['character']}&step=name"
        return redirect("bring", campaign.id) if given.bring else redirect(campaign.get_absolute_url() + step)

    table = load_table(campaign, campaign.seats.current())
    ready, in_play = campaign.system.ready_characters(table.settings), taken(campaign.system, table)
    return form_page(request, "join/invite.html", join, campaign=campaign, table=table, ready=ready, taken=in_play)


def come_back(request: HttpRequest, code: str) -> HttpResponse:
    """“I already have a character”: pick the seat, then wait for one tap from the GM."""
    campaign, user = seating.invited_to(code), visitor(request)
    knock = user and Knock.objects.filter(seat__campaign=campaign, user=user).first()
    mine, asked = _seat_at(request, campaign), request.GET.get("asked")
    if mine and asked == str(mine.pk):
        return redirect(campaign)

    def ask(posted: dict[str, Any]) -> HttpResponse:
        seat = parse(Claim, posted).seat
        seating.knock(campaign.id, welcome(request, ""), seat)
        return redirect(f"{request.path}?asked={seat}")

    seats = campaign.seats.current().filter(gm=False).prefetch_related("characters")
    standing = {"knock": asked and knock, "pending": knock, "declined": asked and not knock}
    gms = campaign.seats.current().filter(gm=True)
    return form_page(request, "join/come_back.html", ask, campaign=campaign, seats=seats, gms=gms, **standing)


def seat_link(request: HttpRequest, secret: str) -> HttpResponse:
    """The one-time link that the command line prints for a GM."""
    link = SeatLink.find(secret)
    if not link:
        raise link_gone()
    return _take_seat(request, link.seat, link)


def private_link(request: HttpRequest, code: str) -> HttpResponse:
    """The lasting way back to a character built alone."""
    campaign = seating.invited_to(code, Campaign.Kind.PERSONAL)
    return redirect(campaign) if _seat_at(request, campaign) else _take_seat(request, campaign.seats.current().get())


def _take_seat(request: HttpRequest, seat: Seat, link: SeatLink | None = None) -> HttpResponse:
    def take(posted: dict[str, Any]) -> HttpResponse:
        user = welcome(request, seat.name)
        with locked(seat.campaign_id) as campaign:
            if link and not link.use():
                raise link_gone()
            seating.move(seat, user)
            announce(campaign, seat, Event("came_back", {"member": seat.name}))
        return redirect(campaign)

    return form_page(request, "join/take_seat.html", take, seat=seat)


def _seat_at(request: HttpRequest, campaign: Campaign) -> Seat | None:
    user = visitor(request)
    return campaign.seats.filter(user=user).first() if user else None
