"""What a character carries, and the bonuses that it gives."""

from typing import Annotated

from pydantic import Field

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.tsoy import rolling
from rules.games.tsoy.check import Check, Edge, Side
from rules.games.tsoy.opening import OnSide, Rolled, find_side
from rules.games.tsoy.sheet import Bonus, BonusKind, Item
from rules.games.tsoy.skills import find_skill
from rules.games.tsoy.state import Character, Turn
from rules.inputs import Digits, Flag, Folded, Id, Input, Line, Name, OnCharacter, Phrase, Slug
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

MOST_ITEMS = 60
MOST_OF_SIZE = {1: 3, 2: 2, 3: 1}

TypedKind = Annotated[BonusKind, Folded]
Size = Annotated[int, Field(ge=1, le=3), Digits]


class NewItem(OnCharacter):
    name: Name
    note: Line = ""
    skill: Slug | None = Field(None, description="The GM's to give: a lasting bonus die for this skill.")


class OnItem(OnCharacter):
    item: Id


class NewBonus(Input):
    kind: TypedKind
    size: Size = 1
    situation: Phrase
    skill: Slug | None = Field(None, description="Offer it only with this skill; for armour, only against it.")


class AddBonus(OnItem, NewBonus):
    pass


class OnBonus(OnCharacter):
    bonus: Id


class GiveItem(OnItem):
    to: Id


class UseGear(OnSide):
    kind: TypedKind
    bonus: Id | None = Field(None, description="Without one, the side uses none of this kind.")
    moment: Flag = Field(False, description="The GM's +1 for the moment, in place of a bonus.")


@action(Who.OWNER, undoable=True)
def add_item(turn: Turn, given: NewItem) -> Item:
    """Adds an item to a character's gear."""
    if given.skill:
        must_be_trusted(turn)
    skill = find_skill(given.skill, turn.rules).id if given.skill else None
    return make(turn, turn.character(given.character), given.name, given.note, skill)


@action(Who.OWNER, undoable=True)
def remove_item(turn: Turn, given: OnItem) -> None:
    """Takes an item off the sheet."""
    character = turn.character(given.character)
    item = carried(character, given.item)
    _undo_only_in_this_round(turn, item)
    character.sheet.gear.remove(item)
    _gear_changed(turn, character)
    turn.tell("item_removed", character, item=item)


@action(Who.OWNER, undoable=True)
def give_item(turn: Turn, given: GiveItem) -> None:
    """Hands an item to another character, bonuses and all."""
    giver, taker = turn.character(given.character), turn.in_play(given.to)
    item = carried(giver, given.item)
    if giver is taker or item.dropped:
        raise Refused("cannot_give", _("{item} cannot be given to {name} now.", item=item.name, name=taker.name))
    giver.sheet.gear.remove(item)
    _gear_changed(turn, giver)
    item.id = turn.new_id()  # ids that came from a file are unique only on their own sheet
    for bonus in item.bonuses:
        bonus.id = turn.new_id()
    carry(taker, item)
    if giver.hidden or taker.hidden or (giver.is_npc and taker.is_npc):
        turn.tell("item_removed", giver, item=item)
        turn.tell("item_added", taker, item=item)
    else:
        turn.announce("item_given", giver, item=item, to=taker.name)


@action(Who.OWNER, undoable=True)
def add_bonus(turn: Turn, given: AddBonus) -> Bonus:
    """The GM gives an item a lasting weapon or armour bonus."""
    must_be_trusted(turn)
    character, bonus = turn.character(given.character), new_bonus(turn, given)
    imbue(turn, character, carried(character, given.item), bonus)
    return bonus


@action(Who.OWNER, undoable=True)
def remove_bonus(turn: Turn, given: OnBonus) -> None:
    """Takes a bonus off its item."""
    character = turn.character(given.character)
    for item in character.sheet.gear:
        for bonus in item.bonuses:
            if bonus.id == given.bonus:
                item.bonuses.remove(bonus)
                _gear_changed(turn, character)
                turn.tell("bonus_removed", character, item=item, bonus=bonus)
                return
    raise Refused("no_bonus", _("{name} has no such bonus to use here.", name=character.name))


@action(Who.OWNER, undoable=True)
def restore_item(turn: Turn, given: OnItem) -> None:
    """The GM mends a shattered item, or puts a dropped one back in its holder's hand."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    item = carried(character, given.item)
    _undo_only_in_this_round(turn, item)
    item.broken = item.dropped = False
    for bonus in item.bonuses:
        bonus.lost = 0
    _gear_changed(turn, character)
    turn.tell("item_restored", character, item=item)


@action(Who.MEMBER)
def use_gear(turn: Turn, given: UseGear) -> Rolled:
    """Picks the one weapon bonus, or the one armour bonus, that counts for a side of an open check."""
    check, side = find_side(turn, given, own=True)
    if not counts_in(check, side):
        raise Refused("no_gear_here", _("Gear cannot change this check."))
    edge = None
    if given.moment:
        turn.must_be_gm()
        edge = Edge(value=1)
    elif given.bonus:
        holder = turn.table.characters.get(side.character)
        found = (
            [each for each in offered(holder, check, side, given.kind) if each[1].id == given.bonus] if holder else []
        )
        if not found:
            raise Refused("no_bonus", _("{name} has no such bonus to use here.", name=side.name))
        edge = Edge.of(*found[0])
    setattr(side, given.kind, edge)
    return Rolled.of(turn, check, side)


def _undo_only_in_this_round(turn: Turn, item: Item) -> None:
    """Knocked away again once its conflict is over, an item would stay out of play."""
    if item.dropped:
        turn.relies_on.append(("state", "conflict", "check"))


def _gear_changed(turn: Turn, character: Character) -> None:
    for _check, side in turn.state.open_sides(character.id):
        rolling.follow_gear(turn.table, side)


def bonuses(character: Character, kind: BonusKind | None = None) -> list[tuple[Item, Bonus]]:
    return [(item, bonus) for item, bonus in character.sheet.bonuses() if kind in (None, bonus.kind)]


def find_bonus(character: Character, id: str | None) -> tuple[Item, Bonus] | None:
    return next((each for each in bonuses(character) if each[1].id == id), None)


def counts_in(check: Check, side: Side) -> bool:
    return check.open and not side.chained and check.kind not in ("damage", "healing")


def offered(character: Character, check: Check, side: Side, kind: BonusKind) -> list[tuple[Item, Bonus]]:
    """The bonuses that might apply to this side. Whether the situation fits is for the table to say."""
    if kind == "weapon":
        skills = [] if check.kind in ("damage", "healing") or side.passed else [side.skill]
    else:
        # An NPC's skill is hidden until it is rolled.
        skills = [each.public().skill for each in check.sides if check.foe(each) is side]
    return [
        each
        for each in bonuses(character, kind)
        if any(not skill or each[1].skill in (None, skill) for skill in skills)
    ]


def new_bonus(turn: Turn, given: NewBonus) -> Bonus:
    skill = find_skill(given.skill, turn.rules).id if given.skill else None
    return Bonus(id=turn.new_id(), kind=given.kind, size=given.size, situation=given.situation, skill=skill)


def why_no_room(item: Item, size: int) -> Refusal | None:
    if sum(bonus.size == size for bonus in item.bonuses) < MOST_OF_SIZE[size]:
        return None
    return Refusal("item_full", _("One item holds at most three +1 bonuses, two +2 and one +3."))


def imbue(turn: Turn, character: Character, item: Item, bonus: Bonus) -> None:
    refuse_if(why_no_room(item, bonus.size))
    item.bonuses.append(bonus)
    turn.tell("bonus_added", character, item=item, bonus=bonus)


def make(turn: Turn, character: Character, name: str, note: str = "", skill: str | None = None) -> Item:
    item = Item(id=turn.new_id(), name=name, note=note, skill=skill)
    carry(character, item)
    turn.tell("item_added", character, item=item)
    return item


def carry(character: Character, item: Item) -> None:
    if len(character.sheet.gear) >= MOST_ITEMS:
        raise Refused("gear_full", _("A sheet holds {most} items at most.", most=MOST_ITEMS))
    character.sheet.gear.append(item)


def carried(character: Character, id: str) -> Item:
    for item in character.sheet.gear:
        if item.id == id:
            return item
    raise Refused("no_item", _("{name} does not have that item.", name=character.name))
