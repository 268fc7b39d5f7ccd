"""Putting a sheet right by hand. Each game corrects its own values; XP is the same in all of them."""

from typing import Annotated

from pydantic import Field

from rules.actions import AnyTurn, Who, action
from rules.inputs import MOST_XP_HELD, Digits, Line, OnCharacter
from rules.refusals import Kind, Refused
from rules.words import _


class XpAt(OnCharacter):
    xp: Annotated[int, Field(ge=0, le=MOST_XP_HELD), Digits] = Field(description="What the unspent XP should be.")
    reason: Line = ""


def must_be_trusted(turn: AnyTurn) -> None:
    if not (turn.actor.gm or turn.rules.trust_the_table):
        message = _("Only the GM corrects sheets, unless “Trust the table” is on in the house rules.")
        raise Refused("not_trusted", message, Kind.FORBIDDEN)


@action(Who.OWNER, undoable=True)
def correct_xp(turn: AnyTurn, given: XpAt) -> None:
    """Sets a character's unspent XP, with the difference in its ledger. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    if given.xp != character.xp:
        event = turn.tell("xp_corrected", character, before=character.xp, after=given.xp, reason=given.reason)
        turn.pay(character, given.xp - character.xp, event)
