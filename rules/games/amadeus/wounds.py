"""The fatal wound table, rolled on dropping to 0."""

from rules.actions import Who, action
from rules.games.amadeus import acting, wheel
from rules.games.amadeus.items import OnItem
from rules.games.amadeus.sheet import Item, Wound
from rules.games.amadeus.state import Turn
from rules.games.amadeus.vitality import RollFor, pass_turn
from rules.inputs import OnCharacter
from rules.refusals import Refused
from rules.words import _

DEATH, DARKNESS, BREAKAGE, NOTHING, RISING, HOLDING_ON = range(1, 7)
TABLE = {
    DEATH: _("Dies."),
    DARKNESS: _("One black inga goes on the wheel."),
    BREAKAGE: _("One of their weapons is destroyed."),
    NOTHING: _("Incapacitated, and nothing more."),
    RISING: _("Vitality returns to 1 next scene."),
    HOLDING_ON: _("Stays up, at 1 vitality."),
}


@action(Who.OWNER)
def roll_fatal_wound(turn: Turn, given: RollFor) -> Wound:
    """Rolls the table that a fall to 0 calls for. With a choice of weapons to lose, it waits for `destroy_weapon`."""
    character = acting.pc(turn, given.character)
    sheet, wound = character.sheet, character.sheet.wound
    if not wound or wound.face:
        raise Refused("no_wound", _("{name} has no fatal wound to roll for.", name=character.name))
    wound.roll, (wound.face,) = turn.new_id(), turn.dice.roll(1)
    wound.open = wound.face == BREAKAGE and len(sheet.weapons) > 1
    sheet.dead, sheet.rising = wound.face == DEATH, wound.face == RISING
    turned = weapon = None
    if wound.face == DARKNESS:
        turned = wheel.move(turn.table, "black", 1)
        wound.inga = turned.by
    elif wound.face == BREAKAGE and len(sheet.weapons) == 1:
        weapon = _destroy(wound, sheet.weapons[0])
    elif wound.face == HOLDING_ON:
        sheet.set_vitality(1)
    if not (sheet.vitality or sheet.done):
        pass_turn(turn, character)
    facts = {"face": wound.face, "open": wound.open, "turned": turned, "weapon": weapon, "typed": turn.dice.typed}
    turn.announce("wound_rolled", character, roll=wound.roll, **facts)
    return wound


@action(Who.OWNER, undoable=True)
def destroy_weapon(turn: Turn, given: OnItem) -> None:
    """Chooses which weapon the fatal wound table destroys."""
    character = acting.pc(turn, given.character)
    wound = character.sheet.wound
    if not (wound and wound.open and wound.face):
        raise Refused("no_wound", _("{name} has no weapon to give up.", name=character.name))
    weapons = {item.id: item for item in character.sheet.weapons}
    if given.item not in weapons:
        raise Refused("no_weapon", _("Choose from: {names}.", names=[item.name for item in weapons.values()]))
    turn.announce("weapon_destroyed", character, roll=wound.roll, weapon=_destroy(wound, weapons[given.item]))


@action(Who.GM, undoable=True)
def void_fatal_wound(turn: Turn, given: OnCharacter) -> None:
    """Strikes out a character's last roll on the table, and what it did. They are at 0 again, and owe a new roll."""
    character = acting.pc(turn, given.character)
    sheet, wound = character.sheet, character.sheet.wound
    if not (wound and wound.face):
        raise Refused("no_wound", _("{name} has no roll on the fatal wound table to void.", name=character.name))
    for item in sheet.items:
        item.destroyed &= item.id != wound.weapon
    wheel.move(turn.table, "black", -wound.inga)
    sheet.dead, sheet.rising, sheet.down_to, sheet.wound = False, False, 0, Wound()
    turn.announce("wound_voided", character, roll=wound.roll, face=wound.face)


def _destroy(wound: Wound, weapon: Item) -> str:
    weapon.destroyed, wound.weapon, wound.open = True, weapon.id, False
    return weapon.name
