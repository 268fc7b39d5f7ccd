"""Characters arriving at the table, changing hands, and leaving it."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from pydantic import BaseModel

from rules.actions import AnyTurn, Who, action
from rules.files import CharacterFile, Notes, OwnField, XpLine, open_file, read_envelope
from rules.inputs import NAME_LENGTH, Id, Input, Name, OnCharacter, Slug, fold
from rules.refusals import Refused
from rules.system import AnyCharacter, Ready
from rules.table import Character
from rules.words import _
from sheets.models import Note

MOST_CHARACTERS = 200
MOST_FOR_A_PLAYER = 10


class Arrived(BaseModel):
    character: str


class Blank(Input):
    name: Name | None = None


class TakeReady(Input):
    ready: Slug


class Import(Input):
    file: dict[str, Any]


class HandOver(OnCharacter):
    seat: Id


@action(Who.MEMBER)
def new_character(turn: AnyTurn, given: Blank) -> Arrived:
    """Starts a blank draft, with the campaign's starting XP."""
    character = arrive(turn, given.name or str(_("Nameless")), turn.system.blank_sheet(turn.rules))
    if given.name:
        write_notes(turn, character, Notes())
    _grant_starting_xp(turn, character)
    return Arrived(character=character.id)


@action(Who.MEMBER)
def take_ready(turn: AnyTurn, given: TakeReady) -> Arrived:
    """Takes a copy of one of the game's ready characters, already approved."""
    ready = ready_character(turn, given.ready)
    character = arrive(turn, unused_name(turn, str(ready.name)), ready.sheet)
    character.status = "approved"
    write_notes(turn, character, Notes(concept=str(ready.concept), backstory=str(ready.backstory)))
    _grant_starting_xp(turn, character, ready=True)
    turn.pay(character, -ready.xp_spent, turn.tell("ready_taken", character))
    return Arrived(character=character.id)


@action(Who.MEMBER)
def import_character(turn: AnyTurn, given: Import) -> Arrived:
    """Makes a draft from a character file. It may still break rules."""
    file: CharacterFile = read_envelope(given.file)
    opened = open_file(file, turn.system, turn.rules)
    character = arrive(turn, file.name, opened.sheet)
    write_notes(turn, character, file.notes, *file.fields)
    if opened.xp is None:
        _grant_starting_xp(turn, character)
    elif file.ledger:
        _carry_over(turn, character, file.ledger)
    else:
        turn.pay(character, opened.xp, turn.tell("imported", character))
    return Arrived(character=character.id)


@action(Who.GM, undoable=True)
def hand_over(turn: AnyTurn, given: HandOver) -> None:
    """Gives a character to another member."""
    character, seat = turn.character(given.character), turn.seat(given.seat)
    if character.is_npc:
        raise Refused("npc", _("An NPC stays with the GM."))
    character.owner = seat.id
    turn.tell("handed_over", character, to=seat.name)


@action(Who.OWNER)
def delete_character(turn: AnyTurn, given: OnCharacter) -> None:
    """Deletes a character with its notes and ledger, for good. Its lines in the log stay."""
    character = turn.character(given.character)
    turn.system.character_leaving(turn, character)
    del turn.table.characters[character.id]
    turn.tell("character_deleted", character)


def arrive(turn: AnyTurn, name: str, sheet: Any) -> AnyCharacter:
    characters = turn.table.characters
    if len(characters) >= MOST_CHARACTERS:
        raise Refused("too_many_characters", _("A campaign holds {most} characters at most.", most=MOST_CHARACTERS))
    held = sum(each.run_by(turn.actor) and each.status != "retired" for each in characters.values())
    if not turn.actor.gm and held >= MOST_FOR_A_PLAYER:
        raise Refused("too_many_characters", _("A player holds {most} characters at most.", most=MOST_FOR_A_PLAYER))
    character: AnyCharacter = Character(id=str(uuid4()), owner=turn.actor.id, name=name, sheet=sheet)
    characters[character.id] = character
    return character


def ready_character(turn: AnyTurn, slug: str) -> Ready[Any]:
    choices: Mapping[str, Ready[Any]] = turn.system.ready_characters(turn.rules)
    if slug not in choices:
        raise Refused("no_ready", _("Choose one of these ready characters: {names}.", names=list(choices)))
    return choices[slug]


def unused_name(turn: AnyTurn, name: str) -> str:
    taken = {
        fold(character.name) for character in turn.table.characters.values() if turn.actor.gm or not character.hidden
    }
    endings = (f" {number}" for number in range(2, len(taken) + 2))
    names = [name, *(name[: NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)]
    return next(each for each in names if fold(each) not in taken)


def _grant_starting_xp(turn: AnyTurn, character: AnyCharacter, ready: bool = False) -> None:
    turn.pay(character, turn.rules.starting_xp, turn.tell("character_started", character, ready=ready))


def _carry_over(turn: AnyTurn, character: AnyCharacter, ledger: list[XpLine]) -> None:
    """Another campaign's ledger enters this one as two entries, all that came and all that went."""
    earned = sum(line.xp for line in ledger if line.xp > 0)
    turn.pay(character, earned, turn.tell("imported", character, ledger=ledger))
    if spent := -sum(line.xp for line in ledger if line.xp < 0):
        turn.pay(character, -spent, turn.tell("imported_spending", character, spent=spent))


def write_notes(turn: AnyTurn, character: AnyCharacter, notes: Notes, *fields: OwnField) -> None:
    # These rows go in before the character's own; the database checks the reference at commit.
    rows = [Note(field=field, text=text) for field, text in [("name", character.name), *notes] if text]
    rows += [Note(field=turn.new_id(), label=field.label, text=field.text) for field in fields]
    for row in rows:
        row.character_id, row.revision = character.id, 1
    Note.objects.bulk_create(rows)
