"""What a character carries. The rules care only whether it is a weapon."""

from rules.actions import Who, action
from rules.games.amadeus.sheet import MOST_ITEMS, Item
from rules.games.amadeus.state import Character, Turn
from rules.inputs import Flag, Id, Input, Line, Name, OnCharacter
from rules.refusals import Kind, Refused
from rules.words import _, _in


class TypedItem(Input):
    name: Name
    note: Line = ""
    weapon: Flag = False


class NewItem(OnCharacter, TypedItem):
    pass


class OnItem(OnCharacter):
    item: Id


@action(Who.OWNER, undoable=True)
def add_item(turn: Turn, given: NewItem) -> Item:
    """Adds an item."""
    character = turn.character(given.character)
    if len(character.sheet.items) >= MOST_ITEMS:
        raise Refused("too_many_items", _in("demigod", "A sheet holds {most} items at most.", most=MOST_ITEMS))
    item = Item(id=turn.new_id(), name=given.name, note=given.note, weapon=given.weapon)
    character.sheet.items.append(item)
    _hold_wound(turn, character, item)
    turn.tell("item_added", character, item=item)
    return item


@action(Who.OWNER, undoable=True)
def remove_item(turn: Turn, given: OnItem) -> None:
    """Removes an item."""
    character = turn.character(given.character)
    item, sheet = _find(character, given.item), character.sheet
    if item in sheet.weapons and sheet.wound_open:
        raise Refused("wound_open", _("{name} must settle the fatal wound table first.", name=character.name))
    sheet.items.remove(item)
    _hold_wound(turn, character, item)
    turn.tell("item_removed", character, item=item)


@action(Who.OWNER, undoable=True)
def mend_item(turn: Turn, given: OnItem) -> None:
    """Makes a destroyed weapon whole again."""
    character = turn.character(given.character)
    item = _find(character, given.item)
    if item.destroyed:
        item.destroyed = False
        _hold_wound(turn, character, item)
        turn.tell("item_mended", character, item=item)


def _hold_wound(turn: Turn, character: Character, item: Item) -> None:
    if item.weapon:  # or an undo after a fall would change what the fatal wound table can destroy
        turn.relies_on.append(("characters", character.id, "sheet", "wound"))


def _find(character: Character, id: str) -> Item:
    for item in character.sheet.items:
        if item.id == id:
            return item
    raise Refused("no_item", _("{name} has no such item.", name=character.name), Kind.UNKNOWN)
