"""A campaign, the seats at its table, and its log."""

import secrets
from datetime import timedelta
from typing import Self
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Replace
from django.urls import reverse

from accounts import rows
from accounts.models import OneTimeLink, User
from rules import table
from rules.actions import GM
from rules.common.talk import CHATTED
from rules.games import game
from rules.inputs import NAME_LENGTH
from rules.refusals import Kind, Refused
from rules.system import AnySystem
from rules.undo import Receipt
from rules.words import _


def new_invite_code() -> str:
    """80 bits, in letters that are hard to misread."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _letter in range(16))


def no_such_campaign() -> Refused:
    """Outsiders get the same answer whether or not it exists."""
    return Refused("not_found", _("You have no seat at that table, or it was deleted."), Kind.UNKNOWN, missing="seat")


class Campaign(models.Model):
    class Kind(models.TextChoices):
        GROUP = "group"
        PERSONAL = "personal"  # holds a character built alone
        SAMPLE = "sample"

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=NAME_LENGTH)
    game = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GROUP)
    invite_code = models.CharField(max_length=40, unique=True, default=new_invite_code)
    seq = models.PositiveIntegerField(default=0)
    clock = models.JSONField(default=dict)
    settings = models.JSONField()
    settings_version = models.PositiveSmallIntegerField()
    state = models.JSONField(default=dict)
    state_version = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(kind__in=["group", "personal", "sample"]), name="campaign_kind")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def system(self) -> AnySystem:
        return game(self.game)

    @property
    def archived(self) -> bool:
        return bool(self.clock.get("archived"))


class SeatQuerySet(models.QuerySet["Seat"]):
    def current(self) -> Self:
        return self.filter(removed=False)

    def of(self, user: User | None, campaign_id: UUID) -> "Seat":
        seat = user and rows.first(Seat, "campaign_id = %s AND user_id = %s", campaign_id, user.pk)
        if not seat:
            raise no_such_campaign()
        return seat


class Seat(models.Model):
    """A membership. Characters and log lines belong to the seat, so its user can change."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    gm = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    #: The sequence numbers that it has read up to.
    story_read = models.PositiveIntegerField(default=0)
    table_talk_read = models.PositiveIntegerField(default=0)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.CheckConstraint(condition=Q(removed=False) | Q(user=None), name="removed_seat_is_empty"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def at_table(self) -> table.Seat:
        return table.Seat(id=str(self.pk), name=self.name, gm=self.gm)

    @property
    def hears(self) -> list[str]:
        """The marks in an event's audience that include this seat."""
        return [f" {self.pk} ", f" {GM} "] if self.gm else [f" {self.pk} "]


class Knock(models.Model):
    """Someone asking the GM for a seat that they say is theirs."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="knocks")
    user = models.ForeignKey(User, models.CASCADE, related_name="knocks")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["seat", "user"], name="one_knock_each")]

    def __str__(self) -> str:
        return f"knock for {self.seat}"

    @property
    def number(self) -> int:
        """Shown to both, so that the GM can tell who is asking."""
        return int(self.pk) * 7919 % 9000 + 1000


class SeatLink(OneTimeLink):
    LIFE = timedelta(days=1)

    seat = models.ForeignKey(Seat, models.CASCADE)


class EventQuerySet(models.QuerySet["Event"]):
    def heard_by(self, seat: Seat) -> Self:
        audience = Q(audience="")
        for mark in seat.hears:
            audience |= Q(audience__contains=mark)
        return self.filter(audience, campaign_id=seat.campaign_id)

    def pass_whispers(self, seat: Seat, to: Seat) -> None:
        old, new = f" {seat.pk} ", f" {to.pk} "
        self.filter(audience__contains=old).update(audience=Replace("audience", Value(old), Value(new)))


class Event(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    #: The sequence number at which its line last changed, so that open pages redraw it.
    changed = models.PositiveIntegerField()
    actor = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    type = models.CharField(max_length=40)
    facts = models.JSONField()
    #: Empty for everyone; otherwise seat ids and "gm", each with a space on both sides.
    audience = models.TextField(blank=True)
    receipt = models.JSONField(null=True)
    rolled = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_event_per_seq")]
        indexes = [
            models.Index(fields=["campaign", "changed"], name="event_changed"),
            # Without it, a table that never chats would read its whole log to find that out.
            models.Index(fields=["campaign", "seq"], condition=Q(type=CHATTED), name="event_table_talk"),
        ]

    def __str__(self) -> str:
        return f"{self.seq} {self.type}"

    @property
    def hearers(self) -> tuple[str, ...] | None:
        """Its audience, for telling another event to the same people."""
        return tuple(self.audience.split()) or None

    def lines_of_action(self) -> EventQuerySet:
        """Every line that an undoable action told. Its receipt is on the last, which this must be."""
        first = self.seq - Receipt.model_validate(self.receipt).lines + 1
        return Event.objects.filter(campaign_id=self.campaign_id, seq__range=(first, self.seq))

    def is_heard_by(self, seat: Seat) -> bool:
        return not self.audience or any(mark in self.audience for mark in seat.hears)


class CampaignNote(models.Model):
    """The notes that the table shares, or the GM's own."""

    SHARED, PRIVATE = "shared", "private"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes", db_index=False)
    field = models.CharField(max_length=10)
    text = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "field"], name="one_campaign_note_per_field")]

    def __str__(self) -> str:
        return self.field

    @classmethod
    def read_by(cls, seat: Seat) -> dict[str, Self]:
        """Those that this seat may read and write, blank if nobody has written them yet."""
        stored = {note.field: note for note in cls.objects.filter(campaign_id=seat.campaign_id)}
        fields = (cls.SHARED, cls.PRIVATE) if seat.gm else (cls.SHARED,)
        return {field: stored.get(field) or cls(campaign_id=seat.campaign_id, field=field) for field in fields}


class Reply(models.Model):
    """The answer given to an idempotency key, for giving again."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    request = models.CharField(max_length=64)
    seq = models.PositiveIntegerField()
    result = models.JSONField(null=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="one_reply_per_key")]

    def __str__(self) -> str:
        return f"reply {self.seq}"
