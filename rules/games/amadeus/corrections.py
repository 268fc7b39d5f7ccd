"""Putting right what changes in play. The build is corrected through `build`."""

from pydantic import Field

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.amadeus import acting, describe, vitality
from rules.games.amadeus.sheet import Sheet, Vigour, Vitality
from rules.games.amadeus.state import Turn
from rules.inputs import Flag, Id, OnCharacter
from rules.refusals import Refused
from rules.words import _


class Correction(OnCharacter):
    """Whatever is left out stays as it is."""

    vitality: Vitality | None = Field(None, description="Setting it never calls for the fatal wound table.")
    vigour: Vigour | None = None
    vigour_due: Flag | None = Field(None, description="True lets vigour be rolled again.")
    dead: Flag | None = None
    done: Flag | None = None
    renew_gift: Id | None = Field(None, description="A used gift, which can then be used again.")


@action(Who.OWNER, undoable=True)
def correct(turn: Turn, given: Correction) -> None:
    """Sets a value by hand, and logs it. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    sheet = character.sheet
    was = sheet.model_copy(deep=True)
    for field, value in given.model_dump(include={"vigour", "vigour_due", "dead", "done"}, exclude_none=True).items():
        setattr(sheet, field, value)
    if given.vitality is not None:
        if given.vitality > sheet.most:
            raise Refused(
                "over_maximum", _("{name}’s vitality is {most} at most.", name=character.name, most=sheet.most)
            )
        sheet.set_vitality(given.vitality)
    if given.vitality is not None or given.dead is not None:
        sheet.wound = None
        vitality.hold(turn, character)
    if not (changes := describe.changes(_values(was), _values(sheet))):
        character.sheet = was  # a value saved as it stood leaves the last roll voidable
    laid_low = sheet.health != "up" and (sheet.health, sheet.wound_open) != (was.health, was.wound_open)
    if not was.done and (sheet.done or laid_low):
        vitality.pass_turn(turn, character)
    if given.renew_gift and character.sheet.used.pop(given.renew_gift, None):
        turn.tell("gift_renewed", character, gift=acting.gift_of(character, given.renew_gift).name)
    if changes:
        turn.tell("corrected", character, changes=changes)


def _values(sheet: Sheet) -> dict[str, object]:
    fields = ("vitality", "vigour", "vigour_due", "dead", "done", "wound_open")
    return {field: getattr(sheet, field) for field in fields}
