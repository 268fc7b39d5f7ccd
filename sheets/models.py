"""Characters, and the rows that grow around them."""

from typing import get_args

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse

from campaigns.models import Campaign, Event, Seat, new_invite_code
from rules.inputs import NAME_LENGTH
from rules.table import Status
from sheets.discord.address import Address
from sheets.discord.troubles import STOPPING, Trouble


class Character(models.Model):
    """The envelope around a game's typed, versioned sheet."""

    id = models.UUIDField(primary_key=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(Seat, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=10)
    revision = models.PositiveIntegerField()
    xp = models.PositiveIntegerField()
    returned = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    sheet = models.JSONField()
    sheet_version = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [
            models.CheckConstraint(condition=Q(status__in=list(get_args(Status))), name="character_status"),
            models.CheckConstraint(condition=Q(hidden=False) | Q(status="npc"), name="only_an_npc_is_hidden"),
            models.CheckConstraint(condition=~Q(name=""), name="character_has_a_name"),
            models.CheckConstraint(condition=Q(revision__gte=1, sheet_version__gte=1), name="character_counts_from_1"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('table', args=[self.campaign_id])}?character={self.id}"


class Note(models.Model):
    """One free-text field, with a revision of its own. A field of the player's own has a label."""

    PRIVATE = "private"

    character = models.ForeignKey(Character, models.CASCADE, related_name="notes", db_index=False)
    field = models.CharField(max_length=40)
    label = models.CharField(max_length=NAME_LENGTH, blank=True)
    text = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["character", "field"], name="one_note_per_field")]

    def __str__(self) -> str:
        return self.label or self.field


class Submission(models.Model):
    """A build as it was sent to the GM, or as the GM reopened it, kept for comparing with the next."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="submissions")
    revision = models.PositiveIntegerField()
    sheet = models.JSONField()
    sheet_version = models.PositiveSmallIntegerField()
    returned = models.TextField(blank=True)  # the GM's note, if it was sent back
    reopened = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"revision {self.revision}"


class LedgerEntry(models.Model):
    """One movement of XP. Its event explains it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    xp = models.IntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=~Q(xp=0), name="ledger_entry_moves_xp")]

    def __str__(self) -> str:
        return f"{self.xp:+} XP"


class Face(models.Model):
    """One die as it landed. Whoever may read its event may count it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    sides = models.PositiveSmallIntegerField()
    face = models.PositiveSmallIntegerField()
    typed = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.face} on a d{self.sides}"


class Portrait(models.Model):
    """In the database, so that a backup holds it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=16)
    image = models.BinaryField()

    def __str__(self) -> str:
        return self.digest


class SheetLink(models.Model):
    """Lets anyone who has its code read one sheet."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    code = models.CharField(max_length=40, unique=True, default=new_invite_code)

    def __str__(self) -> str:
        return f"link to {self.character_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared-sheet", args=[self.code])


class Webhook(models.Model):
    """A campaign's Discord channel, and how far through the log it has been told."""

    PATIENCE = 3  # failures in a row before the GM is told

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)
    language = models.CharField(max_length=2)
    cursor = models.PositiveIntegerField()
    awaited = models.JSONField(default=list)  # the seats that have been told it is their turn
    testing = models.BooleanField(default=False)
    trouble = models.CharField(max_length=20, blank=True)
    failures = models.PositiveIntegerField(default=0)
    delivered_at = models.DateTimeField(null=True)
    lease = models.UUIDField(null=True)
    not_before = models.DateTimeField(db_default=Now())  # the end of a lease, or of a wait

    def __str__(self) -> str:
        return f"webhook of {self.campaign_id}"

    @property
    def address(self) -> Address:
        return Address(self.number, self.token, self.thread)

    @property
    def why(self) -> Trouble | None:
        return Trouble(self.trouble) if self.trouble else None

    @property
    def stopped(self) -> bool:
        return self.trouble in STOPPING

    @property
    def needs_attention(self) -> bool:
        return self.stopped or self.failures >= self.PATIENCE
