"""A character whole, as one member may see it: for a file, a copy, or another tool."""

from collections.abc import Iterator
from uuid import UUID

from django.db import transaction

from accounts.models import User
from campaigns.models import Seat
from rules.abroad.portrayal import Portrayal, portray
from rules.files import CharacterFile, Notes, OwnField, XpLine, to_file
from rules.inputs import LINE_LENGTH, clean_line
from rules.refusals import Kind, Refused, no_such_character
from rules.words import _
from sheets.drawing import Lines
from sheets.models import Character, Portrait
from sheets.perform import perform
from sheets.screen import Screen
from sheets.snapshot import Snapshot


def looking_at(user: User | None, character_id: UUID | str) -> Screen:
    characters = Character.objects.filter(pk=character_id, campaign__seats__user=user)
    campaign_id = user and characters.values_list("campaign_id", flat=True).first()
    if not campaign_id:
        raise no_such_character()
    id = str(character_id)
    return Screen(Snapshot.load(campaign_id, [id]), Seat.objects.of(user, campaign_id), {"character": id})


def file_of(screen: Screen, *, with_ledger: bool = True) -> CharacterFile:
    character = screen.needs_character()
    texts = screen.notes(character).values()
    notes = Notes(**{each.field: each.text for each in texts if each.field in Notes.model_fields})
    fields = [OwnField(label=each.label, text=each.text) for each in texts if each.label]
    ledger = list(_ledger(screen)) if with_ledger else None
    file = to_file(character, screen.game, screen.rules, notes, fields, ledger)
    # The ledger is read after the sheet, and a file's two figures must agree even if XP moved in between.
    return file if ledger is None else file.model_copy(update={"xp": sum(line.xp for line in ledger)})


def portrayal_of(screen: Screen, origin: str = "") -> Portrayal:
    character = screen.needs_character()
    url = origin + Character(id=character.id, campaign_id=screen.table.id).get_absolute_url()
    return portray(file_of(screen, with_ledger=False), character.sheet, screen.game, screen.rules, url)


def copy_character(character_id: UUID, to: Seat, key: str | None = None) -> str:
    """Brings one's own character to another table as its file would, with its portrait. Returns the copy's id."""
    screen = looking_at(to.user, character_id)
    if screen.needs_character() not in screen.mine:
        raise Refused("not_yours", _("You can copy only a character of your own."), Kind.FORBIDDEN)
    file, portrait = file_of(screen), Portrait.objects.filter(pk=character_id).values("digest", "image").first()
    with transaction.atomic():
        copy = import_file(file, to, key, asked=str(character_id))  # by a retry, its file may have changed
        if portrait and Character.objects.filter(pk=copy).exists():  # a late retry may find the copy deleted
            Portrait.objects.get_or_create(character_id=copy, defaults=dict(portrait))
    return copy


def import_file(file: CharacterFile, to: Seat, key: str | None, asked: object = None) -> str:
    done = perform(to, "import_character", {"file": file.model_dump(mode="json")}, key, asked=asked)
    return str(done.result["character"])


def _ledger(screen: Screen) -> Iterator[XpLine]:
    lines = Lines(screen)
    for entry in reversed(screen.ledger(screen.needs_character())):
        event = entry.event
        if event.type == "imported" and "ledger" in event.facts:
            yield from map(XpLine.model_validate, event.facts["ledger"])
        elif event.type != "imported_spending":
            reason = clean_line(lines.purpose(event) or lines.text(event))[:LINE_LENGTH]
            yield XpLine(xp=entry.xp, reason=reason, at=event.at.replace(microsecond=0))
