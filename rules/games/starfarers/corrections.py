"""Putting a sheet right by hand. Stats are the GM's to correct; a trusted table corrects the rest itself."""

from typing import Annotated

from pydantic import Field

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.starfarers import creation, harm, modifiers
from rules.games.starfarers.sheet import Modifier, ModifierKind, Sheet
from rules.games.starfarers.state import Turn
from rules.games.starfarers.stats import Score, TypedStat
from rules.inputs import Digits, Folded, Line, OnCharacter
from rules.refusals import Refused
from rules.words import _


class StatAt(OnCharacter):
    stat: TypedStat
    score: Score


class HarmAt(OnCharacter):
    harm: Annotated[int, Field(ge=0, le=99), Digits]


class NewModifier(OnCharacter):
    amount: Score
    kind: Annotated[ModifierKind, Folded] = Field("gm", description="Decides which roll it waits for.")
    note: Line = ""


@action(Who.GM, undoable=True)
def correct_stat(turn: Turn, given: StatAt) -> None:
    """Sets a stat, free of charge. The sheet keeps the difference apart from its build and its advances."""
    character = turn.character(given.character)
    sheet, before = character.sheet, character.sheet.score(given.stat)
    creation.must_be_in_range(Sheet(assigned={given.stat: given.score}), turn.rules)
    if given.score != before:
        part = sheet.corrections if given.stat in sheet.assigned else sheet.assigned
        part[given.stat] = part.get(given.stat, 0) + given.score - before
        turn.tell("stat_corrected", character, stat=given.stat, before=before, after=given.score)


@action(Who.OWNER, undoable=True)
def correct_harm(turn: Turn, given: HarmAt) -> None:
    """Sets the harm, with no armour and no critical hit. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    creation.must_be_in_range(Sheet(harm=given.harm), turn.rules)
    if given.harm != character.sheet.harm:
        turn.tell("harm_corrected", character, before=character.sheet.harm, after=given.harm)
        standing = character.sheet.harm < turn.rules.most_harm
        harm.correct_critical_hits(turn, character, given.harm)
        harm.set_harm(turn, character, given.harm)
        if standing:
            harm.see_if_downed(turn, character)


@action(Who.OWNER, undoable=True)
def add_modifier(turn: Turn, given: NewModifier) -> Modifier:
    """Leaves a modifier waiting for a later roll. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    if not given.amount:
        raise Refused("no_amount", _("A modifier of 0 would change nothing."))
    modifier = Modifier(id=turn.new_id(), kind=given.kind, amount=given.amount, note=given.note)
    modifiers.keep(character.sheet, modifier)
    turn.tell("modifier_added", character, modifier=modifier)
    return modifier
