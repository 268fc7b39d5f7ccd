"""What a character carries."""

from rules.actions import Who, action
from rules.games.tsoy.sheet import Item
from rules.games.tsoy.state import Character, Turn
from rules.inputs import Id, Line, Name, OnCharacter
from rules.refusals import Refused
from rules.words import _

MOST_ITEMS = 60


class NewItem(OnCharacter):
    name: Name
    note: Line = ""


class OnItem(OnCharacter):
    item: Id


@action(Who.OWNER, undoable=True)
def add_item(turn: Turn, given: NewItem) -> Item:
    """Adds an item to a character's gear."""
    character = turn.character(given.character)
    item = Item(id=turn.new_id(), name=given.name, note=given.note)
    carry(character, item)
    turn.tell("item_added", character, item=item)
    return item


@action(Who.OWNER, undoable=True)
def remove_item(turn: Turn, given: OnItem) -> None:
    """Takes an item off the sheet."""
    character = turn.character(given.character)
    item = carried(character, given.item)
    character.sheet.gear.remove(item)
    turn.tell("item_removed", character, item=item)


def carry(character: Character, item: Item) -> None:
    if len(character.sheet.gear) >= MOST_ITEMS:
        raise Refused("gear_full", _("A sheet holds {most} items at most.", most=MOST_ITEMS))
    character.sheet.gear.append(item)


def carried(character: Character, id: str) -> Item:
    for item in character.sheet.gear:
        if item.id == id:
            return item
    raise Refused("no_item", _("{name} does not have that item.", name=character.name))
