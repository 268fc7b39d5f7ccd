"""A campaign as of one sequence number, loaded once for everyone who is looking at it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from accounts import rows
from campaigns.hub import hub
from campaigns.models import Campaign, Event, Knock, Seat, no_such_campaign
from rules.actions import GM
from rules.common.talk import CHATTED, DELETED, EDITED
from rules.system import AnySystem, AnyTable
from sheets.alike import Alike
from sheets.models import Character, Note, Submission, Webhook
from sheets.overtaken import Overtaken
from sheets.storage import load_seats, load_table

PAGE = 30  # log lines drawn at a time
CATCH_UP = 200  # a page that has missed more starts again from the latest, and scrolls back for the rest
TRIES = 3
NOT_STORY = (CHATTED, EDITED, DELETED)


def awaited_at(system: AnySystem, table: AnyTable) -> set[str]:
    """The GM stands in for a player who has been removed."""
    return {seat if seat in table.seats else GM for seat in system.awaited(table)}


def _in_campaign(model: type[Character | Seat]) -> str:
    return f"(SELECT id FROM {model._meta.db_table} WHERE campaign_id = %s)"


_STANDING = (
    f"SELECT seq, EXISTS (SELECT 1 FROM {Knock._meta.db_table} WHERE seat_id IN {_in_campaign(Seat)}), "
    f"EXISTS (SELECT 1 FROM {Webhook._meta.db_table} WHERE campaign_id = %s) "
    f"FROM {Campaign._meta.db_table} WHERE id = %s"
)


class Standing(NamedTuple):
    """Where a campaign is up to, and whether it has what most lack, which spares a query for each."""

    seq: int = 0
    has_knocks: bool = True
    has_webhook: bool = True

    @classmethod
    def of(cls, campaign: Campaign) -> "Standing":
        if not (found := rows.fetch(_STANDING, campaign.id, campaign.id, campaign.id)):
            raise no_such_campaign()
        return cls(*found[0])


class Saved(NamedTuple):
    """What an action has just committed, so that those who are listening need not read it again."""

    campaign: Campaign
    table: AnyTable
    since: int
    events: list[Event]


@dataclass
class Snapshot:
    campaign: Campaign
    seats: dict[int, Seat]  # removed ones too: the log still names them
    table: AnyTable
    watched: set[str] = field(default_factory=set)
    standing: Standing = field(default_factory=Standing)
    fingerprints: dict[int, tuple[object, int]] = field(default_factory=dict)  # for `sheets.unchanged`
    _changes: dict[int, list[Event]] = field(default_factory=dict)

    @classmethod
    def load(cls, campaign_id: UUID, watched: Iterable[str] = ()) -> "Snapshot":
        """Takes no lock, so it reads again if a change lands between its queries."""
        for _try in range(TRIES):
            if not (campaign := rows.first(Campaign, "id = %s", campaign_id)):
                raise no_such_campaign()
            seats = {seat.pk: seat for seat in load_seats(campaign)}
            table = load_table(campaign, [seat for seat in seats.values() if not seat.removed])
            if (standing := Standing.of(campaign)).seq == campaign.seq:
                break
        assert campaign
        return cls(campaign, seats, table, set(watched) & table.characters.keys(), standing)

    @classmethod
    def for_delivery(cls, campaign_id: UUID, watched: Iterable[str]) -> "Snapshot":
        """From what was passed on, if the database holds nothing newer."""
        if isinstance(saved := hub.take_passed(campaign_id), Saved):
            campaign, table, since, events = saved
            seats = {seat.pk: seat for seat in load_seats(campaign)}
            if (standing := Standing.of(campaign)).seq == campaign.seq:
                watched = set(watched) & table.characters.keys()
                return cls(campaign, seats, table, watched, standing, _changes={since: events})
        return cls.load(campaign_id, watched)

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats.values() if user_id and seat.user_id == user_id), None)

    @cached_property
    def alike(self) -> Alike:
        return Alike(self.campaign.system, self.table.settings)

    @cached_property
    def seat_names(self) -> dict[int, str]:
        return {id: seat.name for id, seat in self.seats.items()}

    @cached_property
    def awaited(self) -> set[str]:
        return awaited_at(self.campaign.system, self.table)

    @cached_property
    def overtaken(self) -> Overtaken:
        return Overtaken(self.campaign, self.table)

    @cached_property
    def here(self) -> set[str]:
        users = hub.present(self.campaign.id)
        return {str(seat.pk) for seat in self.seats.values() if seat.user_id in users}

    @cached_property
    def notes(self) -> dict[str, dict[str, Note]]:
        """Every character's one-line concept, and all the text of those being watched."""
        notes: defaultdict[str, dict[str, Note]] = defaultdict(dict)
        wanted = " OR ".join(["field = 'concept'", *["character_id = %s"] * len(self.watched)])
        where = f"character_id IN {_in_campaign(Character)} AND ({wanted}) ORDER BY id"
        for note in rows.select(Note, where, self.campaign.id, *map(UUID, self.watched)):
            notes[str(note.character_id)][note.field] = note
        return dict(notes)

    @cached_property
    def knocks(self) -> list[Knock]:
        if not self.standing.has_knocks:
            return []
        knocks = rows.select(Knock, f"seat_id IN {_in_campaign(Seat)} ORDER BY id", self.campaign.id)
        knocks = [knock for knock in knocks if knock.seat_id in self.seats]  # a newer seat is not in this snapshot
        for knock in knocks:
            knock.seat = self.seats[knock.seat_id]
        return knocks

    @cached_property
    def submissions(self) -> dict[str, list[Submission]]:
        """Those of the characters now waiting for the GM, oldest first."""
        submissions: defaultdict[str, list[Submission]] = defaultdict(list)
        waiting = [id for id, character in self.table.characters.items() if character.status == "submitted"]
        for each in Submission.objects.filter(character_id__in=waiting) if waiting else ():
            submissions[str(each.character_id)].append(each)
        return dict(submissions)

    @cached_property
    def webhook(self) -> Webhook | None:
        return rows.first(Webhook, "campaign_id = %s", self.campaign.id) if self.standing.has_webhook else None

    def changes_since(self, seq: int) -> list[Event] | None:
        """Every log line that is new or changed, for any audience; None if there are too many."""
        if not 0 <= self.campaign.seq - seq <= CATCH_UP:
            return None
        if seq not in self._changes:
            events = rows.select(Event, "campaign_id = %s AND changed > %s", self.campaign.id, seq)
            self._changes[seq] = sorted((e for e in events if e.seq <= self.campaign.seq), key=lambda e: e.seq)
        return self._changes[seq]

    def page_of_log(self, seat: Seat, table_talk: bool, before: int | None = None) -> list[Event]:
        """Lines of one view, oldest first. The latest page reaches back past where the seat stopped reading."""
        events = Event.objects.heard_by(seat).filter(seq__lt=before or self.campaign.seq + 1)
        events = events.filter(type=CHATTED) if table_talk else events.exclude(type__in=NOT_STORY)
        lines = list(events.order_by("-seq")[:PAGE])
        read = seat.table_talk_read if table_talk else seat.story_read
        if not before and len(lines) == PAGE and 0 < read < lines[-1].seq:
            lines += events.filter(seq__range=(read, lines[-1].seq - 1)).order_by("-seq")[: CATCH_UP - PAGE]
        return lines[::-1]
