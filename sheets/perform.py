"""The one path that every change takes."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from accounts import pace
from campaigns import idempotency
from campaigns.hub import hub
from campaigns.lock import locked
from campaigns.models import Seat, no_such_campaign
from campaigns.seating import must_be_open
from rules.dice import Dice
from rules.play import play
from sheets import storage
from sheets.actions import find_action
from sheets.actions.members import WHILE_ARCHIVED
from sheets.snapshot import Saved


@dataclass(frozen=True)
class Done:
    seq: int
    result: Any


def perform(
    seat: Seat, name: str, data: object, key: str | None = None, dice: Dice | None = None, asked: object = None
) -> Done:
    """Does one action as `seat`, or raises `Refused` having changed nothing. It returns only once committed.

    A repeat of `key` must have the same `data`, or the same `asked` where the caller worked the data out from that.
    """
    request = [name, asked or data]
    if seat.user_id:
        pace.ACTIONS.spend(seat.user_id)
    with locked(seat.campaign_id) as campaign:
        # Everything is read again inside the lock: the seat may have moved, or lost its GM's chair, while we waited.
        seats = [each for each in storage.load_seats(campaign) if not each.removed]
        actor = next((each for each in seats if (each.pk, each.user_id) == (seat.pk, seat.user_id)), None)
        if not actor:
            raise no_such_campaign()
        action = find_action(campaign.system, name)
        if key and (reply := idempotency.recall(actor, key, request)):
            return Done(reply.seq, reply.result)
        if name not in WHILE_ARCHIVED:
            must_be_open(campaign)

        stored = storage.load_stored(campaign, seats)
        outcome = play(campaign.system, action, stored, actor.at_table, data, dice or Dice())
        events = storage.save(campaign, actor, stored, outcome)
        if key:
            idempotency.remember(actor, key, request, outcome.table.seq, outcome.result)
        if name in campaign.system.actions:  # a game's rule changes nothing but its table
            saved = Saved(campaign, outcome.table, stored["seq"], events)
            transaction.on_commit(lambda: hub.pass_on(campaign.id, saved))
        return Done(outcome.table.seq, outcome.result)
