"""Writing a sheet. There is no point budget: the GM approves the numbers."""

from random import Random
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.games.skirmish import care, notation, ready
from rules.games.skirmish.numbers import TypedNumbers, checked
from rules.games.skirmish.sheet import MOST_ENTRIES, Build, Guard, Stride
from rules.games.skirmish.state import Character, Table, Turn
from rules.games.skirmish.turns import Entry
from rules.inputs import Digits, Flag, Folded, Input, Name, OnCharacter, Phrase, Serial
from rules.refusals import Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import _

Listed = Literal["weapons", "guard_stances", "movement_stances"]
Small = Annotated[int, Field(ge=0, le=999), Digits]


class TypedGuard(Input):
    name: Name
    block: Small
    cost: Small = 0
    pays: Annotated[Literal["stamina", "health"], Folded] = "stamina"
    shield: Flag = False


class TypedStride(Input):
    name: Name
    terrain: Annotated[Literal["hill", "gap"], Folded]
    length: Annotated[int, Field(ge=2, le=20), Digits]


class OnBuild(OnCharacter):
    revision: Serial


class Edit(OnCharacter):
    numbers: TypedNumbers = Field({}, description="Whatever is left out stays as it is.")
    revision: Serial | None = None


class Write(OnCharacter):
    entry: Entry | None = Field(None, description="The one to rewrite, from 1. By default it is added.")
    revision: Serial | None = None


class WriteWeapon(Write):
    text: Phrase = Field(description="Such as `Short sword 10 1d10 23-54 +1`. The 10 sets the sheet's base damage.")


class WriteGuard(Write, TypedGuard):
    pass


class WriteStride(Write, TypedStride):
    pass


class Erase(OnBuild):
    among: Annotated[Listed, Folded]
    entry: Entry


def may_edit(character: Character, seat: Seat) -> bool:
    return seat.gm or (character.run_by(seat) and character.being_built)


@action(Who.OWNER)
def build(turn: Turn, given: Edit) -> None:
    """Sets numbers of the build. A submitted build becomes a draft again."""
    character = _editable(turn, given.character, given.revision)
    character.sheet.build.numbers |= checked(given.numbers)
    _edited(turn, character)


@action(Who.OWNER, undoable=True)
def write_weapon(turn: Turn, given: WriteWeapon) -> None:
    """Adds or rewrites a weapon, as players write it."""
    character, line = _editable(turn, given.character, given.revision), notation.read(given.text)
    if line.base_damage is not None:
        character.sheet.build.numbers["base_damage"] = line.base_damage
    _write(turn, character, "weapons", given.entry, line.weapon)


@action(Who.OWNER, undoable=True)
def write_guard_stance(turn: Turn, given: WriteGuard) -> None:
    """Adds or rewrites a guard stance."""
    character = _editable(turn, given.character, given.revision)
    _write(turn, character, "guard_stances", given.entry, Guard.model_validate(given.model_dump()))


@action(Who.OWNER, undoable=True)
def write_movement_stance(turn: Turn, given: WriteStride) -> None:
    """Adds or rewrites a movement stance."""
    character = _editable(turn, given.character, given.revision)
    _write(turn, character, "movement_stances", given.entry, Stride.model_validate(given.model_dump()))


@action(Who.OWNER, undoable=True)
def erase_entry(turn: Turn, given: Erase) -> None:
    """Takes a weapon or a stance off the sheet."""
    character = _editable(turn, given.character, given.revision)
    erased = _entries(character, given.among, given.entry).pop(given.entry - 1)
    turn.tell("entry_erased", character, label=erased.name)
    care.changed(turn, character)


@action(Who.OWNER, undoable=True)
def surprise_me(turn: Turn, given: OnBuild) -> None:
    """Replaces the build with a random one, about as strong as the ready characters."""
    character = _editable(turn, given.character, given.revision)
    character.sheet.build = random_build(turn.dice.chance)
    turn.tell("surprised", character)
    care.changed(turn, character)


def random_build(chance: Random) -> Build:
    """One ready character's arms, another's footwork, and numbers near theirs."""
    build, other = (each.sheet.build for each in chance.sample(list(ready.ready_characters().values()), 2))
    build.movement_stances, build.numbers["movement"] = other.movement_stances, other.numbers["movement"]
    numbers = build.numbers
    numbers["health"] += 5 * chance.randint(-2, 2)
    numbers["stamina"] += chance.randint(-4, 4)
    numbers["base_damage"] += chance.randint(-2, 2)
    shift = chance.randint(-1, 1)
    numbers["hit"], numbers["defence"] = numbers["hit"] + shift, numbers["defence"] - shift
    return build


def why_not_now(table: Table, seat: Seat, character: Character) -> Refusal | None:
    if (fight := table.state.fight) and fight.under_way and character.id in fight.fighters and not seat.gm:
        message = _("{name} is in a fight. Until it ends, only the GM can change the numbers.", name=character.name)
        return Refusal("fighting", message)
    return None


def _editable(turn: Turn, id: str, revision: int | None) -> Character:
    character = turn.character(id)
    if not may_edit(character, turn.actor):
        raise Refused("approved", _("The GM has approved these numbers, so only the GM can change them."))
    refuse_if(why_not_now(turn.table, turn.actor, character))
    turn.must_have_seen(character, revision)
    return character


def _entries(character: Character, among: Listed, entry: int | None) -> list[Any]:
    entries: list[Any] = getattr(character.sheet.build, among)
    if entry and entry > len(entries):
        raise Refused("no_entry", _("That is no longer on the sheet."))
    return entries


def _write(turn: Turn, character: Character, among: Listed, entry: int | None, written: Any) -> None:
    entries = _entries(character, among, entry)
    if entry:
        entries[entry - 1] = written
    elif len(entries) < MOST_ENTRIES:
        entries.append(written)
    else:
        raise Refused("too_many_entries", _("A sheet holds {most} of these at most.", most=MOST_ENTRIES))
    _edited(turn, character)


def _edited(turn: Turn, character: Character) -> None:
    if not character.being_built:
        turn.tell("build_changed", character)
    care.changed(turn, character)
