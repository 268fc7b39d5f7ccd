"""How far each seat has read. It concerns nobody else, so it takes no lock and wakes no page."""

from typing import Self

from django.db.models import Q, Value
from django.db.models.functions import Greatest
from pydantic import Field

from campaigns.models import Event, Seat
from rules.common.talk import CHATTED, SAID
from rules.inputs import Input, Serial


class ReadMarks(Input):
    story: Serial = Field(0, description="The sequence number read up to, in everything but table talk.")
    table_talk: Serial = 0

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(story=seat.story_read, table_talk=seat.table_talk_read)


def mark_read(seat: Seat, marks: ReadMarks) -> None:
    """A mark only moves forward, so a tab left open since yesterday cannot take it back."""
    latest = seat.campaign.seq
    Seat.objects.filter(pk=seat.pk).update(
        story_read=Greatest("story_read", Value(min(marks.story, latest))),
        table_talk_read=Greatest("table_talk_read", Value(min(marks.table_talk, latest))),
    )


def unread_messages(seat: Seat) -> int:
    unread = Q(type=SAID, seq__gt=seat.story_read) | Q(type=CHATTED, seq__gt=seat.table_talk_read)
    return Event.objects.heard_by(seat).filter(unread).exclude(actor=seat).exclude(facts__has_key="deleted").count()
