"""Rolling a check, adding dice to it, and accepting it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.games.tsoy import pools, rolling
from rules.games.tsoy.settling import Rolled, find_check, make_way, open_check, settle
from rules.games.tsoy.skills import TypedPool, find_skill
from rules.games.tsoy.state import Check, Extra, Side, Table, Turn
from rules.inputs import Count, Flag, Folded, Id, Input, OnCharacter, Slug, WithDice
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import _


class Roll(OnCharacter, WithDice):
    skill: Slug
    bonus: Count = 0
    penalty: Count = 0
    spend: Count = Field(0, description="Pool points, for a bonus die each.")
    pool: TypedPool | None = Field(None, description="For Stay Up, which has no pool of its own.")
    offer: Flag = Field(False, description="With a net penalty, wait for `throw`, so that dice can still be added.")


class OnCheck(Input):
    check: Id


class OnSide(OnCheck):
    character: Id | None = Field(None, description="Picks the side, when there are several.")


class Throw(OnSide, WithDice):
    spend: Count = 0


class AddDie(OnSide, WithDice):
    source: Annotated[Literal["pool", "gift", "gm"], Folded]
    penalty: Flag = Field(False, description="The GM's penalty die, before the roll.")


@action(Who.OWNER)
def roll(turn: Turn, given: Roll) -> Rolled:
    """Rolls a skill. The check stays open for more dice until it is accepted."""
    character = turn.in_play(given.character)
    side = rolling.new_side(character, find_skill(given.skill, turn.rules), given.pool)
    make_way(turn, character)
    rolling.suffer_harm(character, side)
    for dice in (given.bonus, -given.penalty):
        if dice:
            rolling.add(turn, side, Extra(source="circumstance", dice=dice))
    for _point in range(given.spend):
        rolling.add(turn, side, rolling.pool_die(character, side))
    check = open_check(turn, Check(id=turn.new_id(), sides=[side]))
    if not (given.offer and side.net < 0):
        roll_side(turn, check, side)
    return Rolled.of(check, side)


@action(Who.MEMBER)
def throw(turn: Turn, given: Throw) -> Rolled:
    """Rolls a side that was waiting for its dice."""
    check, side = own_side(turn, given)
    if side.faces:
        raise Refused("rolled", _("{name} has already rolled.", name=side.name))
    for _point in range(given.spend):
        rolling.add(turn, side, rolling.pool_die(turn.character(side.character), side))
    roll_side(turn, check, side)
    return Rolled.of(check, side)


@action(Who.MEMBER)
def add_die(turn: Turn, given: AddDie) -> Rolled:
    """Adds a bonus die to an open check: from the roller's pool, a friend's gift dice, or the GM."""
    if given.source == "pool":
        check, side = own_side(turn, given)
        extra = rolling.pool_die(turn.character(side.character), side)
    elif given.source == "gift":
        check, side = _side(turn, given)
        refuse_if(why_no_gift(turn.table, turn.actor, side))
        turn.state.gift_dice[turn.actor.id] -= 1
        extra = Extra(source="gift", dice=1, seat=turn.actor.id, label=turn.actor.name)
    else:
        turn.must_be_gm()
        check, side = _side(turn, given)
        extra = Extra(source="gm", dice=-1 if given.penalty else 1)
    rolling.add(turn, side, extra)
    turn.tell("die_added", turn.character(side.character), **_facts(check, side), extra=extra)
    return Rolled.of(check, side)


@action(Who.MEMBER)
def accept(turn: Turn, given: OnSide) -> Rolled:
    """Takes a roll as it stands. The GM can accept for anyone."""
    check, side = own_side(turn, given)
    if side.accepted:
        raise Refused("accepted", _("{name} has already accepted this roll.", name=side.name))
    settle(turn, check, side)
    return Rolled.of(check, side)


@action(Who.MEMBER)
def void(turn: Turn, given: OnCheck) -> None:
    """The GM strikes out a roll and refunds its cost; it stays in the log. Its roller can, before any dice land."""
    check = find_check(turn, given.check)
    for side in check.sides:
        turn.must_run(turn.character(side.character))
        if side.faces or check.kind != "plain":
            turn.must_be_gm()
    if not check.open and check.kind != "plain":
        raise Refused("check_closed", _("That check has already taken effect."))
    turn.state.checks.remove(check)
    for side in check.sides:
        character = turn.character(side.character)
        for pool, points in side.paid.items():
            pools.refund(character, pool, points)
        for extra in side.extras:
            if extra.seat:
                turn.state.gift_dice[extra.seat] = turn.state.gift_dice.get(extra.seat, 0) + 1
        if check.wound:
            character.sheet.harm.wounds = [each for each in character.sheet.harm.wounds if each.id != check.wound.id]
        if side.faces:
            turn.tell("voided", character, **_facts(check, side))


def why_no_gift(table: Table, giver: Seat, side: Side) -> Refusal | None:
    if table.characters[side.character].owner == giver.id:
        return Refusal("gift_to_self", _("Gift dice go only to another player’s check."))
    if not table.state.gift_dice.get(giver.id):
        return Refusal("no_gift_dice", _("You have no gift dice. They are dealt when the GM starts a game session."))
    return rolling.why_no_dice(side)


def roll_side(turn: Turn, check: Check, side: Side) -> None:
    rolling.throw(turn, side)
    turn.tell("rolled", turn.character(side.character), **_facts(check, side))


def own_side(turn: Turn, given: OnSide) -> tuple[Check, Side]:
    check, side = _side(turn, given)
    turn.must_run(turn.character(side.character))
    return check, side


def _side(turn: Turn, given: OnSide) -> tuple[Check, Side]:
    check = find_check(turn, given.check)
    sides = [side for side in check.sides if given.character in (None, side.character)]
    if len(sides) != 1:
        raise Refused("which_side", _("Say which character in this check you mean."), Kind.MALFORMED)
    return check, sides[0]


def _facts(check: Check, side: Side) -> dict[str, Any]:
    return {"check": check.id, "kind": check.kind, "target": check.target, "side": side}
