"""Writing gifts on a sheet. The campaign keeps each one, so that nobody types it twice."""

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.games.amadeus import acting, builder
from rules.games.amadeus.gift_lines import TypedGift, read_lines
from rules.games.amadeus.settings import Settings
from rules.games.amadeus.sheet import MOST_GIFTS, Gift
from rules.games.amadeus.state import Character, Turn
from rules.games.amadeus.turns import OnGift
from rules.inputs import Id, Input, Name, OnCharacter, Prose, Serial, squeeze
from rules.refusals import Kind, Refused
from rules.words import _

MOST_KEPT = 300


class WriteGift(OnCharacter, TypedGift):
    gift: Id | None = Field(None, description="The gift to overwrite; without one, a new gift.")
    revision: Serial | None = Field(None, description="The character's, as you saw it.")


class PasteGifts(Input):
    character: Id | None = Field(None, description="Without one, the GM adds them only to the campaign's list.")
    text: Prose = Field(description="One a line: `name / kind / condition / timing / effect`.")


class Named(Input):
    name: Name


class TakeGift(OnCharacter, Named):
    pass


class Written(BaseModel):
    gifts: list[str] = Field(description="Their ids on the sheet.")


def kept(rules: Settings) -> list[Gift]:
    return [rules.gifts[name] for name in sorted(rules.gifts)]


@action(Who.OWNER, undoable=True)
def write_gift(turn: Turn, given: WriteGift) -> Written:
    """Adds a gift to a sheet, or overwrites one. After approval it is for the GM, or a trusted table."""
    character = builder.editable(turn, given.character, given.revision)
    if not given.gift:
        return _give(turn, character, [given.as_gift()])
    old, gifts = acting.gift_of(character, given.gift), character.sheet.build.gifts
    gifts[gifts.index(old)] = given.as_gift(old.id)
    # A slip that its author has put right should not live on in the list.
    if turn.rules.gifts.get(squeeze(old.name)) == old:
        del turn.rules.gifts[squeeze(old.name)]
    _keep(turn, character, given.as_gift(old.id))
    turn.tell("gift_rewritten", character, gift=given.name)
    return Written(gifts=[old.id])


@action(Who.MEMBER, undoable=True)
def paste_gifts(turn: Turn, given: PasteGifts) -> Written:
    """Adds several gifts at once, to a sheet or just to the campaign's list."""
    if given.character:
        turn.must_run(turn.character(given.character))
    else:
        turn.must_be_gm()
    if not (gifts := read_lines(given.text)):
        raise Refused("no_gift_lines", _("Write at least one gift."), Kind.MALFORMED)
    if given.character:
        return _give(turn, builder.editable(turn, given.character), gifts)
    turn.rules.gifts |= {squeeze(gift.name): gift for gift in gifts}
    if len(turn.rules.gifts) > MOST_KEPT:
        raise Refused("too_many_gifts", _("A campaign keeps {most} gifts at most.", most=MOST_KEPT))
    turn.tell("gifts_kept", count=len(gifts))
    return Written(gifts=[])


@action(Who.OWNER, undoable=True)
def take_gift(turn: Turn, given: TakeGift) -> Written:
    """Copies a gift from the campaign's list. A second copy of a support gift is a second use."""
    return _give(turn, builder.editable(turn, given.character), [_find(turn, given.name)])


@action(Who.OWNER, undoable=True)
def remove_gift(turn: Turn, given: OnGift) -> None:
    """Takes a gift off a sheet. The campaign's list keeps it."""
    character = builder.editable(turn, given.character)
    gift = acting.gift_of(character, given.gift)
    character.sheet.build.gifts.remove(gift)
    character.sheet.used.pop(gift.id, None)
    turn.tell("gift_removed", character, gift=gift.name)


@action(Who.GM, undoable=True)
def forget_gift(turn: Turn, given: Named) -> None:
    """Takes a gift off the campaign's list. Sheets keep their copies."""
    turn.tell("gift_forgotten", gift=_find(turn, given.name).name)
    del turn.rules.gifts[squeeze(given.name)]


def _give(turn: Turn, character: Character, gifts: list[Gift]) -> Written:
    held = character.sheet.build.gifts
    if len(held) + len(gifts) > MOST_GIFTS:
        raise Refused("too_many_gifts", _("A sheet holds {most} gifts at most.", most=MOST_GIFTS))
    copies = [gift.model_copy(update={"id": turn.new_id()}) for gift in gifts]
    held += copies
    for gift in copies:
        _keep(turn, character, gift)
    turn.tell("gifts_added", character, gifts=[gift.name for gift in gifts])
    return Written(gifts=[gift.id for gift in copies])


def _keep(turn: Turn, holder: Character, gift: Gift) -> None:
    """The first wording of a name stays, so that one player cannot rewrite what the others copy."""
    # Everyone reads the list, and an NPC's sheet is the GM's secret.
    if len(turn.rules.gifts) < MOST_KEPT and not holder.is_npc:
        turn.rules.gifts.setdefault(squeeze(gift.name), gift)


def _find(turn: Turn, name: str) -> Gift:
    if squeeze(name) not in turn.rules.gifts:
        raise Refused("no_gift", _("This campaign keeps no gift called “{name}”.", name=name), Kind.UNKNOWN)
    return turn.rules.gifts[squeeze(name)]
