"""The one lock under which a campaign changes, and the log that records it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from accounts import rows
from campaigns.hub import hub
from campaigns.models import Campaign, Event, Seat, no_such_campaign
from rules import actions


@contextmanager
def locked(campaign_id: UUID) -> Iterator[Campaign]:
    """The campaign, read inside its lock. On SQLite the IMMEDIATE transaction is the lock."""
    with transaction.atomic():
        campaign = rows.first(Campaign, "id = %s", campaign_id, lock=True)
        if not campaign:
            raise no_such_campaign()
        yield campaign
        transaction.on_commit(lambda: hub.changed(campaign_id))


def rows_for(campaign: Campaign, actor: Seat, events: Sequence[actions.Event]) -> list[Event]:
    """Unsaved rows for `events`, numbered on from the campaign's last."""
    return [
        Event(
            campaign=campaign,
            seq=seq,
            changed=seq,
            actor=actor,
            type=event.type,
            facts=event.facts,
            audience=f" {' '.join(event.audience)} " if event.audience else "",
        )
        for seq, event in enumerate(events, campaign.seq + 1)
    ]


def announce(campaign: Campaign, actor: Seat, event: actions.Event) -> None:
    """Logs what someone did before they had a seat to act from."""
    Event.objects.bulk_create(rows_for(campaign, actor, [event]))
    campaign.seq += 1
    campaign.save(update_fields=["seq"])
