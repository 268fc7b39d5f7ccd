"""Rolling a move, putting its result away, and voiding it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.checks import OnCheck
from rules.games.starfarers import checks, clash, harm, jump, modifiers, ship
from rules.games.starfarers.checks import Standing
from rules.games.starfarers.moves import MOVES, NAMES, MoveId
from rules.games.starfarers.state import Check, Choice, Side, Table, Turn
from rules.games.starfarers.stats import STATS, Score, TypedStat
from rules.inputs import Folded, Id, Line, OnCharacter, WithDice
from rules.refusals import Kind, Refused, refuse_if
from rules.words import _

Offer = Annotated[Literal["pay", "goal", "share", "name"], Folded]


class Roll(OnCharacter, WithDice):
    move: Annotated[MoveId, Folded]
    stat: TypedStat | None = Field(None, description="For `face_trouble`: the approach.")
    offers: list[Offer] = Field([], max_length=4, description="For `recruit`: what draws people to the job.")
    bonus: Score = Field(0, description="Anything that the table agrees on, besides the waiting modifiers.")


class Throw(OnCheck, WithDice):
    character: Id | None = Field(None, description="Picks the side, when there are several.")
    want: Line = Field("", description="In a clash: what they are after.")


@action(Who.OWNER)
def roll(turn: Turn, given: Roll) -> Standing:
    """Rolls a move, spending the waiting modifiers that fit. If the result gives picks, `choose` makes them."""
    character, move = turn.in_play(given.character), MOVES[given.move]
    checks.must_allow(turn.rules, given.move)
    refuse_if(checks.why_not_roll(turn.table, character))
    _must_suit(given)
    side = Side(character=character.id, name=character.name, move=given.move, stat=move.stat or given.stat)
    side.score, side.bonus = len(set(given.offers)) * turn.rules.recruit_bonus, given.bonus
    check = checks.open_check(turn, given.move, side)
    checks.throw_dice(turn, side)
    assert side.band
    check.step = "shown"
    if count := move.picks.get(side.band):
        check.step, check.choice = "pick", Choice(by=character.id, options=list(move.options), count=count)
    match given.move, side.band:
        case "fight", "miss":
            check.step = "harm"
        case "command", "partial":
            modifiers.grant(turn, check, "grudge", -1)
        case "gain_insight", "miss":
            modifiers.grant(turn, check, "mistaken", -1)
    turn.tell("rolled", character, check=check.id, side=side)
    return Standing.of(check, side)


@action(Who.MEMBER)
def throw(turn: Turn, given: Throw) -> Standing:
    """Rolls a side that is waiting for its dice: a critical hit, one side of a clash, or a post in a jump."""
    check = checks.find_check(turn, given.check, "roll")
    sides = [side for side in check.sides if given.character in (None, side.character)]
    if len(sides) != 1:
        raise Refused("which_side", _("Say which character in this check you mean."), Kind.MALFORMED)
    side, character = sides[0], turn.character(sides[0].character)
    turn.must_run(character)
    if side.faces:
        raise Refused("rolled", _("{name} has already rolled.", name=side.name))
    if check.move != "critical_hit":
        refuse_if(checks.why_not_roll(turn.table, character))
    if check.move == "clash":
        clash.get_ready(turn, check, side, given.want)
    checks.throw_dice(turn, side)
    turn.tell("rolled", character, check=check.id, side=side)
    {"critical_hit": harm.after_roll, "clash": clash.after_roll, "jump": jump.after_roll}[check.move](turn, check)
    return Standing.of(check, side)


@action(Who.MEMBER)
def accept(turn: Turn, given: OnCheck) -> None:
    """Puts away a result that leaves nothing to decide. The roller's next roll does so too."""
    check = _own_check(turn, given.check)
    if check.waiting:
        raise Refused("check_open", _("That check is still waiting for someone."), step=check.step)
    check.step = "closed"


@action(Who.MEMBER)
def void(turn: Turn, given: OnCheck) -> None:
    """The GM strikes out a check, with what it spent and what it did. A clash or a jump can be called off unrolled."""
    check = _own_check(turn, given.check)
    if check.rolled or not check.waiting or check.move == "critical_hit":
        turn.must_be_gm()
    if later := _built_on(turn.table, check):
        message = _("A {move} check rests on this one. Void that first, or correct the values instead.")
        raise Refused("check_built_on", message(move=NAMES[later.move]), check=later.id)
    before = set(turn.state.checks)
    _take_back(turn, check)
    gone = sorted(before - turn.state.checks.keys())  # with any critical hit that it caused
    turn.tell("voided", checks=gone, move=check.move, sides=[side for side in check.sides if side.faces])


def _must_suit(given: Roll) -> None:
    move = MOVES[given.move]
    if given.move == "face_trouble" and not given.stat:
        names = [stat.name for stat in STATS.values()]
        raise Refused("which_stat", _("Face trouble needs an approach. Choose from: {names}.", names=names))
    if given.move != "face_trouble" and given.stat not in (None, move.stat):
        message = _("{move} is not rolled with {stat}.", move=move.name, stat=STATS[given.stat or "might"].name)
        raise Refused("wrong_stat", message)
    if given.offers and given.move != "recruit":
        raise Refused("no_offers", _("Only Recruit takes offers."))


def _own_check(turn: Turn, id: str) -> Check:
    check = checks.find_check(turn, id)
    if not checks.has_part(turn.table, turn.actor, check):
        raise Refused("not_yours", _("Only someone in this check, or the GM, can do that."), Kind.FORBIDDEN)
    return check


def _built_on(table: Table, check: Check) -> Check | None:
    """Another check that spent this one's modifier, or a later one that ran into a limit because of it."""
    in_order, most = table.state.in_order, table.settings.most_harm
    own = {check.id, *(each.id for each in in_order if each.cause == check.id)}
    down = {id for id, each in table.characters.items() if check.harmed.get(id) and each.sheet.harm >= most}
    for other in reversed([each for each in in_order if each.id not in own]):
        spent = any(modifier.check in own for side in other.sides for modifier in side.modifiers)
        burnt = other.fuel < 0 and check.fuel > ship.fuel_of(table)
        at_a_limit = down & other.harmed.keys() or burnt or ((check.fuel or check.adrift) and other.adrift)
        if spent or (at_a_limit and in_order.index(other) > in_order.index(check)):
            return other
    return None


def _take_back(turn: Turn, check: Check) -> None:
    del turn.state.checks[check.id]
    for sequel in [each for each in turn.state.in_order if each.cause == check.id]:
        _take_back(turn, sequel)
    for other in turn.state.checks.values():  # or voiding that one would bring this one's fix back
        other.ended = {id: [fix for fix in fixes if fix.check != check.id] for id, fixes in other.ended.items()}
    sheets = {id: character.sheet for id, character in turn.table.characters.items()}
    for id, sheet in sheets.items():
        sheet.harm = max(0, sheet.harm - check.harmed.get(id, 0))
    down = {id for id, sheet in sheets.items() if sheet.harm >= turn.rules.most_harm}
    for id, sheet in sheets.items():
        sheet.modifiers = [each for each in sheet.modifiers if each.check != check.id]
        sheet.followers = [each for each in sheet.followers if each.check != check.id]
        spent = side.modifiers if (side := check.side_of(id)) else []
        for modifier in check.ended.get(id, []) + spent:
            if modifier.check != check.id and modifier.foe not in down:
                modifiers.keep(sheet, modifier)
    ship.take_back(turn, check)
