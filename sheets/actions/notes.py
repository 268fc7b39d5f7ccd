"""Free text, on a sheet or the campaign's. Each field has its own revision, so that two people can write at once."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from accounts.models import Named
from campaigns.models import CampaignNote, Seat
from rules.actions import AnyTurn, Who, action
from rules.files import MOST_OWN_FIELDS, Notes
from rules.inputs import Folded, Id, Input, Name, OnCharacter, Prose, Serial, parse
from rules.refusals import Kind, Refused
from rules.words import _
from sheets.models import Note


class OnField(OnCharacter):
    field: Id = Field(description=f"`name`, one of `{'`, `'.join(Notes.model_fields)}`, or an id from `add_field`.")
    revision: Serial = Field(description="The field's revision as you saw it; 0 if it has never been written.")


class Write(OnField):
    text: Prose = ""


class AddField(OnCharacter):
    label: Name


class WriteNotes(Input):
    field: Annotated[Literal["shared", "private"], Folded] = Field("shared", description="`private` is the GM's.")
    revision: Serial = Field(description="Their revision as you saw it; 0 if they have never been written.")
    text: Prose = ""


class Written(BaseModel):
    field: str
    revision: int


@action(Who.OWNER)
def write(turn: AnyTurn, given: Write) -> Written:
    """Overwrites one text field. If someone wrote there first, the 409 carries their version."""
    note, text = _note(given), given.text
    if given.field == "name":
        text = turn.character(given.character).name = parse(Named, {"name": text}).name
    elif given.field in Notes.model_fields:
        text = getattr(parse(Notes, {given.field: text}), given.field)
    return overwrite(note, text, given.revision)


@action(Who.OWNER)
def add_field(turn: AnyTurn, given: AddField) -> Written:
    """Adds a text field of the player's own."""
    if Note.objects.filter(character_id=given.character).exclude(label="").count() >= MOST_OWN_FIELDS:
        raise Refused("too_many_fields", _("A sheet holds {most} fields of your own at most.", most=MOST_OWN_FIELDS))
    note = Note.objects.create(character_id=given.character, field=turn.new_id(), label=given.label)
    return Written(field=note.field, revision=note.revision)


@action(Who.OWNER)
def remove_field(turn: AnyTurn, given: OnField) -> None:
    """Removes a field of the player's own, with its text."""
    note = _note(given)
    if not note.label:
        raise Refused("not_own_field", _("Only a field that you added can be removed."))
    _must_have_seen(note, given.revision)
    note.delete()


@action(Who.MEMBER)
def write_notes(turn: AnyTurn, given: WriteNotes) -> Written:
    """Overwrites the campaign's notes. If someone wrote there first, the 409 carries their version."""
    if given.field == CampaignNote.PRIVATE:
        turn.must_be_gm()
    return overwrite(CampaignNote.read_by(Seat.objects.get(pk=turn.actor.id))[given.field], given.text, given.revision)


def overwrite(note: Note | CampaignNote, text: str, seen: int) -> Written:
    # The same text again is no conflict: it is usually a save whose answer was lost.
    if text != note.text:
        _must_have_seen(note, seen)
        note.text, note.revision = text, note.revision + 1
        note.save()
    return Written(field=note.field, revision=note.revision)


def _must_have_seen(note: Note | CampaignNote, revision: int) -> None:
    if revision != note.revision:
        message = _("Someone else changed this text after you last saw it.")
        raise Refused("stale_text", message, Kind.STALE, text=note.text, revision=note.revision)


def _note(given: OnField) -> Note:
    if note := Note.objects.filter(character_id=given.character, field=given.field).first():
        return note
    if given.field != "name" and given.field not in Notes.model_fields:
        raise Refused("no_field", _("This sheet has no field “{name}”.", name=given.field))
    return Note(character_id=given.character, field=given.field)
