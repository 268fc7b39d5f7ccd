"""A visitor's own sample table, set up by playing the same actions that a group would."""

from typing import Any

from django.db import transaction

from accounts.models import User
from campaigns import seating
from campaigns.models import Campaign, Seat
from rules.dice import LoadedDice
from rules.system import AnySystem
from rules.words import Text, _
from sheets.models import Character
from sheets.perform import perform

PLAYERS = (_("Nari"), _("Jun"), _("Mina"))
LATECOMER = _("Theo")


@transaction.atomic
def seat_for(user: User, system: AnySystem) -> Seat:
    samples = user.seats.filter(campaign__kind=Campaign.Kind.SAMPLE, campaign__game=system.slug)
    if seat := samples.first():
        return seat
    story = system.sample
    gm = seating.found(user, str(_("GM")), str(story.title), system, system.preset(), Campaign.Kind.SAMPLE)
    seats = [Seat.objects.create(campaign=gm.campaign, name=str(name)) for name in (*PLAYERS, LATECOMER)]
    party = [
        perform(seat, "take_ready", {"ready": ready}).result["character"]
        for seat, ready in zip(seats, story.ready, strict=False)
    ]
    # One sheet waits in the inbox, so that the GM's seat has something to do.
    waiting = {"character": perform(seats[-1], "take_ready", {"ready": story.waiting}).result["character"]}
    Character.objects.filter(pk=waiting["character"]).update(status="draft")  # `reopen` would tell of a past it lacks
    perform(seats[-1], "submit", waiting)
    perform(gm, "start_session", {})
    for player, name, data in story.opening:
        given: dict[str, Any] = {
            field: str(value) if isinstance(value, Text) else value for field, value in data.items()
        }
        dice = LoadedDice(given.pop("faces")) if "faces" in given else None
        if player is None:
            perform(gm, name, given, dice=dice)
        else:
            perform(seats[player], name, given | {"character": party[player]}, dice=dice)
    seating.move(seats[0], user)
    return seats[0]
