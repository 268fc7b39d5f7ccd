"""Adding dice to a check: from a pool, a friend, a secret, a blessing or the GM."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.games.tsoy import conflict, rolling
from rules.games.tsoy.check import Check, Extra, Side
from rules.games.tsoy.opening import OnSide, Rolled, find_side, report
from rules.games.tsoy.skills import PoolId, TypedPool, skills_of
from rules.games.tsoy.state import Blessing, Character, Table, Turn
from rules.games.tsoy.traits import Secret
from rules.inputs import Digits, Flag, Folded, Id, Input, Line, OnCharacter, WithDice, fold
from rules.refusals import Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import _

Added = Literal["pool", "gift", "gm", "secret", "blessing"]


class AddDie(OnSide, WithDice):
    source: Annotated[Added, Folded]
    penalty: Flag = Field(False, description="The GM's penalty die, before the roll.")
    pool: TypedPool | None = Field(None, description="For a healing check, or Stay Up with no pool chosen yet.")
    payer: Id | None = Field(None, description="A comrade in a shared fate, who spends the pool point.")
    which: Line | None = Field(None, description="A blessing's id, or a secret's subject or name, if several fit.")


class Gift(OnCharacter, WithDice):
    pass


class Deal(Input):
    seat: Id
    count: Annotated[int, Field(ge=0, le=50), Digits]


@action(Who.MEMBER, undoable=True)
def add_die(turn: Turn, given: AddDie) -> Rolled:
    """Adds a bonus die to an open check: from a pool, a friend's gift dice, a secret, a blessing or the GM."""
    if given.source == "gm" or given.penalty:
        turn.must_be_gm()
    check, side = find_side(turn, given, own=given.source != "gift" and not given.payer)
    refuse_if(rolling.why_no_dice(side))
    if given.source == "gm":
        extra = Extra(source="gm", dice=-1 if given.penalty else 1)
    elif given.source == "gift":
        extra = _take_gift(turn, turn.table.characters.get(side.character))
    elif side.sheetless:
        raise Refused("no_sheet", _("{name} is only a number, with nothing to spend.", name=side.name))
    elif given.source == "pool":
        extra = rolling.pool_die(_payer(turn, check, side, given.payer), side, given.pool)
    elif given.payer:
        raise Refused("no_shared_fate", _("Only those who share a fate can spend for each other."))
    else:
        extra = _secret_die(turn, side, given.which) if given.source == "secret" else _blessed(turn, side, given.which)
    return _add(turn, check, side, extra)


@action(Who.MEMBER, undoable=True)
def give_die(turn: Turn, given: Gift) -> None:
    """Gives a gift die to another player's character: to their open check, or else to their next roll."""
    character = turn.in_play(given.character)
    extra = _take_gift(turn, character)
    sides = [each for each in turn.state.open_sides(character.id) if each[1].takes_dice and not each[0].gm_only]
    if sides:
        _add(turn, *sides[-1], extra)
    else:
        rolling.hold(turn, character, extra)
        turn.tell("dice_held", character, extra=extra)


@action(Who.OWNER, undoable=True)
def drop_dice(turn: Turn, given: OnCharacter) -> None:
    """Lets go of the dice that were waiting for a character's next roll. Gifts go back to their givers."""
    character = turn.character(given.character)
    if not (extras := turn.state.held_for(character.id)):
        raise Refused("nothing_held", _("No dice are waiting for {name}’s next roll.", name=character.name))
    for extra in extras:
        rolling.give_back(turn, extra)
    turn.state.held = [each for each in turn.state.held if each.character != character.id]
    turn.tell("dice_dropped", character)


@action(Who.GM, undoable=True)
def deal_gift_dice(turn: Turn, given: Deal) -> None:
    """Sets one member's stock of gift dice, as for a player who came late."""
    seat = turn.seat(given.seat)
    turn.state.gift_dice[seat.id] = given.count
    turn.tell("gift_dice_dealt", member=seat.name, count=given.count)


def why_no_gift(table: Table, giver: Seat, character: Character | None) -> Refusal | None:
    if not character or character.is_npc or character.owner == giver.id:
        return Refusal("gift_to_self", _("Gift dice go only to another player’s check."))
    if not table.state.gift_dice.get(giver.id):
        return Refusal("no_gift_dice", _("You have no gift dice. They are dealt when the GM starts a game session."))
    return None


def could_give_to(table: Table, giver: Seat) -> list[Character]:
    return [each for each in table.party if not why_no_gift(table, giver, each)]


def free_dice(character: Character, side: Side) -> list[Secret]:
    """The secrets that could give this roll a die, if the situation fits."""
    used = [extra.origin for extra in side.extras]
    return [
        secret
        for secret in character.sheet.traits.secrets
        if secret.identity not in used
        and secret.named_skill in (None, side.skill)
        and (secret.own.shape == "bonus_die" if secret.own else secret.id == "speciality")
    ]


def label_of(secret: Secret) -> str:
    return secret.own.name if secret.own else secret.subject


def blessings_for(table: Table, side: Side) -> list[Blessing]:
    return [each for each in table.state.blessings if each.dice and not side.npc]


def comrades_who_pay(table: Table, check: Check, side: Side) -> list[Character]:
    if check.kind != "round":
        return []
    return [table.characters[each.character] for each in check.team_of(side) if each is not side]


def pools_for_comrades(table: Table, side: Side) -> list[PoolId]:
    """A player's view of an NPC's side has no pool, but its skill tells which one pays."""
    linked = skills_of(table.settings)[side.skill].pool
    return [linked] if linked else side.pools_for_dice


def _add(turn: Turn, check: Check, side: Side, extra: Extra) -> Rolled:
    rolling.add(turn, check, side, extra)
    told = Extra(source="gm", dice=extra.dice) if side.npc and not check.gm_only else extra
    if side.faces or not side.npc:
        report(turn, "die_added", check, side, extra=told)
    if check.kind == "damage" and turn.state.in_pain(side.character) and check.succeeded(side):
        conflict.close_damage_check(turn, check)
    return Rolled.of(turn, check, side)


def _take_gift(turn: Turn, character: Character | None) -> Extra:
    refuse_if(why_no_gift(turn.table, turn.actor, character))
    turn.state.gift_dice[turn.actor.id] -= 1
    return Extra(source="gift", dice=1, seat=turn.actor.id, label=turn.actor.name)


def _payer(turn: Turn, check: Check, side: Side, id: str | None) -> Character:
    payer = turn.character(id or side.character)
    turn.must_run(payer)
    if payer.id != side.character and payer not in comrades_who_pay(turn.table, check, side):
        raise Refused("no_shared_fate", _("Only those who share a fate can spend for each other."))
    return payer


def _secret_die(turn: Turn, side: Side, which: str | None) -> Extra:
    for secret in free_dice(turn.character(side.character), side):
        if not which or fold(which) == fold(label_of(secret)):
            return Extra(source="secret", dice=1, label=label_of(secret), origin=secret.identity)
    raise Refused("no_free_die", _("{name} has no secret left that gives this roll a die.", name=side.name))


def _blessed(turn: Turn, side: Side, which: str | None) -> Extra:
    for blessing in blessings_for(turn.table, side):
        if which in (None, blessing.id):
            blessing.dice -= 1
            return Extra(source="blessing", dice=1, label=blessing.goal, origin=blessing.id)
    raise Refused("no_blessing", _("The party has no such blessing left."))
