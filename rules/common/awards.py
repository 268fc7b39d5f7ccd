"""XP from the GM's hand."""

from typing import Annotated

from pydantic import Field

from rules.actions import AnyTurn, Who, action
from rules.inputs import MOST_XP, Digits, Id, Input, Line
from rules.refusals import Refused
from rules.words import _

EVERYONE = "all"


class Award(Input):
    character: Id = Field(description=f"A character's id, or `{EVERYONE}` for the whole party.")
    amount: Annotated[int, Field(ge=1, le=MOST_XP), Digits]
    reason: Line = ""


@action(Who.GM, undoable=True)
def award_xp(turn: AnyTurn, given: Award) -> None:
    """Awards XP to one character, or to the whole party."""
    if given.character == EVERYONE:
        about, party = None, turn.table.party
    else:
        about = turn.character(given.character)
        party = [about]
    if not party:
        raise Refused("no_party", _("Nobody has a character in play yet."))
    event = turn.tell("awarded", about, amount=given.amount, reason=given.reason)
    for character in party:
        turn.pay(character, given.amount, event)
