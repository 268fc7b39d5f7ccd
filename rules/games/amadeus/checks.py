"""A check: roll by rank, then pick the action die and the mood die."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules.actions import Who, action
from rules.checks import OnCheck, check_among
from rules.games.amadeus import acting, judging, wheel
from rules.games.amadeus.abilities import DICE, Ability, TypedAbility, TypedRank
from rules.games.amadeus.colours import COLOURS, TypedColour
from rules.games.amadeus.judging import MOODS, Modifier, Special, Target
from rules.games.amadeus.state import Character, Check, Table, Turn
from rules.inputs import Digits, Id, OnCharacter, WithDice, parse
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.words import _

RECENT_CHECKS = 8

Position = Annotated[int, Field(ge=0, lt=max(DICE.values())), Digits]


class Roll(OnCharacter, WithDice):
    ability: TypedAbility | None = None
    rank: TypedRank | None = Field(None, description="In place of the ability's rank, or with no ability.")
    bonus: Modifier = Field(0, description="Added to the ability's modifier.")
    target: Target = judging.TARGET
    special: Special = judging.SPECIAL
    gift: Id | None = Field(None, description="The gift that calls for it, which may let someone who is down roll.")


class Pick(OnCheck):
    action: Position | None = Field(None, description="The action die's position in `faces`, from 0.")
    mood: Position | None = Field(None, description="The mood die's. It closes the check.")
    colour: TypedColour | None = Field(None, description="For a mood die of 6.")


def asked(query: Mapping[str, str]) -> Roll:
    """The roll that a page is working out the odds of."""
    return parse(Roll, {name: value for name, value in query.items() if name in Roll.model_fields})


def why_not_roll(table: Table, character: Character) -> Refusal | None:
    for check in table.state.open_checks:
        if check.character == character.id:
            message = _("Pick the dice for {name}’s last check first.", name=character.name)
            return Refusal("check_open", message, {"check": check.id})
    return None


@action(Who.OWNER)
def roll(turn: Turn, given: Roll) -> Check:
    """Makes a check. With two or more dice left it stays open for `pick`. Someone who is down fails with no roll."""
    character = acting.pc(turn, given.character)
    if not (given.ability or given.rank):
        raise Refused("no_ability", _("Name an ability or a rank to roll."), Kind.MALFORMED)
    refuse_if(why_not_roll(turn.table, character))
    ability = character.sheet.build.ability(given.ability) if given.ability else Ability()
    check = Check(
        id=turn.new_id(),
        character=character.id,
        name=character.name,
        ability=given.ability,
        rank=given.rank or ability.rank,
        modifier=ability.modifier + given.bonus,
        bonus=given.bonus,
        target=given.target,
        special=given.special,
        gift=acting.calling_gift(turn.table, character, given.gift),
    )
    if check.gift or not acting.why_down(character):
        _throw(turn, check)
    for old in turn.state.closed_checks[:-RECENT_CHECKS]:
        del turn.state.checks[old.id]
    turn.state.checks[check.id] = check
    turn.announce("rolled", character, check=check)
    return check


def _throw(turn: Turn, check: Check) -> None:
    check.faces, check.typed = turn.dice.roll(DICE[check.rank]), turn.dice.typed
    check.outcomes = [judging.judge(face, check.modifier, check.target, check.special) for face in check.faces]
    check.kept = judging.kept(check.rank, check.faces)
    if len(check.kept) == 1:
        check.action = check.kept[0]


@action(Who.MEMBER, undoable=True)
def pick(turn: Turn, given: Pick) -> Check:
    """Picks the action die, the mood die, or both. With neither, puts the action die back. For the roller or the GM."""
    check = check_among(turn.state.checks, given.check)
    character = turn.character(check.character)
    turn.must_run(character)
    if not check.open:
        raise Refused("check_closed", _("That check has no dice left to pick."))
    if {given.action, given.mood} - {None, *check.kept}:
        raise Refused("no_die", _("This check has only {count:die|dice}.", count=len(check.kept)))
    if given.action is not None or given.mood is None:
        check.action = given.action
    if given.mood is None:
        return check
    if check.action is None:
        raise Refused("action_die_first", _("Pick the action die first."))
    if given.mood == check.action:
        raise Refused("same_die", _("The mood die and the action die must be different dice."))
    colour = MOODS.get(check.faces[given.mood], given.colour)
    if not colour:
        raise Refused("needs_colour", _("A 6 adds any colour: choose one."))
    if given.colour not in (None, colour):
        raise Refused("wrong_colour", _("That die adds {colour}. Only a 6 lets you choose.", colour=COLOURS[colour]))
    turned = wheel.move(turn.table, colour, 1)
    check.mood, check.colour, check.inga = given.mood, colour, turned.by
    turn.announce("picked", character, check=check, turned=turned)
    return check


@action(Who.GM, undoable=True)
def void(turn: Turn, given: OnCheck) -> None:
    """Strikes out a recent check, and takes its inga back off the wheel. The roll stays in the log."""
    check = check_among(turn.state.checks, given.check)
    del turn.state.checks[check.id]
    turned = wheel.move(turn.table, check.colour, -check.inga) if check.colour else None
    turn.tell("voided", check=check, turned=turned)
