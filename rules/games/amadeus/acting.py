"""Who may act now, and why not. Each reason both guards an action and explains its disabled control."""

from rules.games.amadeus import wheel
from rules.games.amadeus.colours import stages
from rules.games.amadeus.sheet import Gift
from rules.games.amadeus.state import Character, Table, Turn
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.words import _


def pc(turn: Turn, id: str) -> Character:
    """A player's character who is in play."""
    character = turn.in_play(id)
    if character.is_npc:
        raise Refused("threat", _("{name} is a threat: it has only vitality and notes.", name=character.name))
    return character


def gift_of(character: Character, id: str) -> Gift:
    for gift in character.sheet.build.gifts:
        if gift.id == id:
            return gift
    raise Refused("no_gift", _("{name} has no such gift.", name=character.name), Kind.UNKNOWN)


def why_down(character: Character) -> Refusal | None:
    if character.sheet.health == "dead":
        return Refusal("dead", _("{name} is dead, and cannot act.", name=character.name))
    if character.sheet.health == "incapacitated":
        return Refusal("incapacitated", _("{name} is incapacitated, and cannot act.", name=character.name))
    return None


def in_turn(table: Table) -> Character | None:
    """The scene player's character; in combat, whose turn it is. A sheet that has left play holds nobody up."""
    return next((each for each in table.party if each.id == table.state.acting), None)


def why_not_their_turn(table: Table, character: Character) -> Refusal | None:
    state = table.state
    if character.sheet.done:
        message = (
            _("{name} is done until the next round.") if state.round else _("{name} is done until the next cycle.")
        )
        return Refusal("done", message(name=character.name))
    if (other := in_turn(table)) and other.id != character.id:
        message = _("It is {name}’s turn.") if state.round else _("{name} is the scene player. Wait for a new scene.")
        return Refusal("not_your_turn", message(name=other.name))
    return None


def why_no_main_action(table: Table, character: Character) -> Refusal | None:
    return why_down(character) or why_not_their_turn(table, character)


def why_dormant(table: Table, character: Character, gift: Gift) -> Refusal | None:
    """Why a gift of any kind does nothing now."""
    if missing := wheel.missing(table, character, gift):
        return Refusal("condition_unmet", _("{gift} needs {stages}.", gift=gift.name, stages=stages(missing)))
    return None if gift.works(character.sheet.health) else why_down(character)


def why_not_use(table: Table, character: Character, gift: Gift) -> Refusal | None:
    if dormant := why_dormant(table, character, gift):
        return dormant
    if gift.kind == "standing":
        return Refusal("standing_gift", _("{gift} is a standing gift, so it is already in effect.", gift=gift.name))
    if gift.kind == "rite":
        return why_not_their_turn(table, character)
    if gift.id in character.sheet.used:
        message = _("{gift} has been used this round.") if table.state.round else _("{gift} has been used this scene.")
        return Refusal("gift_used", message(gift=gift.name))
    return None


def why_no_call(table: Table, character: Character, gift: Gift) -> Refusal | None:
    """A gift calls for a check or an action only while it is in effect, or once it has been used."""
    if gift.kind == "standing" or not gift.works(character.sheet.health):
        return why_dormant(table, character, gift)
    if gift.id not in character.sheet.used:
        return Refusal("gift_unused", _("Use {gift} first.", gift=gift.name))
    return None


def calling_gift(table: Table, character: Character, id: str | None) -> str:
    """The name of the gift that calls for something, if one does."""
    if not id:
        return ""
    gift = gift_of(character, id)
    refuse_if(why_no_call(table, character, gift))
    return gift.name
