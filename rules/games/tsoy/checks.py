"""Rolling a check, accepting it, and striking it out."""

from typing import get_args

from pydantic import Field

from rules.actions import Who, action
from rules.checks import OnCheck
from rules.games.tsoy import boosts, conflict, rolling, settling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.opening import (
    OnSide,
    Rolled,
    discard,
    find_check,
    find_side,
    must_run,
    open_check,
    report,
)
from rules.games.tsoy.skills import PoolId, Skill, TypedPool, find_skill
from rules.games.tsoy.state import Character, Rest, Table, Turn
from rules.inputs import Count, Flag, Line, OnCharacter, Slug, WithDice
from rules.refusals import Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import _


class Throwing(WithDice):
    spend: Count = Field(0, description="Pool points, for a bonus die each.")
    pool: TypedPool | None = Field(None, description="For Stay Up, which has no pool of its own.")
    offer: Flag = Field(False, description="With a net penalty, wait for `throw`, so that dice can still be added.")
    touches_wound: Flag | None = Field(
        None, description="Where a wound's penalty applies only to checks that touch it."
    )


class Circumstances(Throwing):
    bonus: Count = 0
    penalty: Count = 0


class Roll(OnCharacter, Circumstances):
    skill: Slug
    note: Line = Field("", description="What the roll is for, shown beside it.")
    gm_only: Flag = Field(False, description="A roll of the GM's that players never learn of.")


class Throw(OnSide, Throwing):
    skill: Slug | None = Field(None, description="Another skill than the one that the side has.")


class ChooseSkill(OnSide):
    skill: Slug


@action(Who.OWNER)
def roll(turn: Turn, given: Roll) -> Rolled:
    """Rolls a skill, which stays open for more dice until accepted. It answers a call or a round that awaits it."""
    if given.gm_only:
        turn.must_be_gm()
    character = turn.in_play(given.character)
    check, side = side_to_roll(turn, character, find_skill(given.skill, turn.rules), given.pool, given.gm_only)
    side.note = given.note
    rolling.add_circumstances(turn, check, side, given.bonus, given.penalty)
    return finish_roll(turn, check, side, given)


@action(Who.MEMBER)
def throw(turn: Turn, given: Throw) -> Rolled:
    """Rolls a side that was waiting for its dice."""
    check, side = find_side(turn, given, own=True)
    refuse_if(rolling.why_too_late(side))
    if check.kind not in ("damage", "healing") and (given.skill or given.pool):
        rolling.choose_skill(turn, check, side, find_skill(given.skill or side.skill, turn.rules), given.pool)
    rolled = finish_roll(turn, check, side, given)
    settling.move_on(turn)
    return rolled


@action(Who.MEMBER)
def choose_skill(turn: Turn, given: ChooseSkill) -> None:
    """Gives a side that is yet to roll another skill. What was bought for the old one is refunded."""
    check, side = find_side(turn, given, own=True)
    refuse_if(rolling.why_too_late(side))
    if check.kind in ("damage", "healing"):
        raise Refused("fixed_skill", _("This check is always rolled with Stay Up."))
    rolling.choose_skill(turn, check, side, find_skill(given.skill, turn.rules))


@action(Who.MEMBER)
def accept(turn: Turn, given: OnSide) -> Rolled:
    """Takes a roll as it stands. The GM can accept for anyone, and by naming nobody accepts for all."""
    check = find_check(turn, given.check)
    if turn.actor.gm and not given.character and check.open and not any(side.waiting for side in check.sides):
        settling.close(turn, check)
        return Rolled.of(turn, check, check.sides[0])
    check, side = find_side(turn, given, own=True)
    if side.accepted:
        raise Refused("accepted", _("{name} has already accepted this roll.", name=side.name))
    refuse_if(None if turn.actor.gm else settling.why_not_accept(check, side))
    settling.settle(turn, check, side)
    return Rolled.of(turn, check, side)


@action(Who.MEMBER)
def stand_aside(turn: Turn, given: OnSide) -> Rolled:
    """Does not roll, or does not resist: whatever is tried against this character is then unopposed."""
    check, side = find_side(turn, given, own=True)
    refuse_if(rolling.why_too_late(side))
    if check.kind in ("damage", "healing"):
        raise Refused("must_roll", _("This check has to be rolled."))
    settling.stand_aside(turn, check, side)
    settling.settle(turn, check, side)
    return Rolled.of(turn, check, side)


@action(Who.MEMBER)
def void(turn: Turn, given: OnCheck) -> None:
    """The GM strikes out a roll and refunds its cost; it stays in the log. Its roller can, before any dice land."""
    check = find_check(turn, given.check)
    for side in check.sides:
        must_run(turn, side)
    if not may_void(turn.table, turn.actor, check):
        turn.must_be_gm()
        raise Refused("check_closed", _("That check has already taken effect."))
    for side in check.sides:
        if side.faces:
            report(turn, "voided", check, side)
        elif check.kind == "healing":
            turn.tell("healing_cancelled", turn.character(side.character))
        if not (side.faces or side.npc) and any(each.source in get_args(boosts.Added) for each in side.extras):
            report(turn, "dice_voided", check, side)
        rolling.hold_links_again(turn, check, side)
        rolling.refund(turn, side)
    discard(turn, check)
    first = check.sides[0].character
    if check.wound:
        harm = turn.character(first).sheet.harm
        was = harm.model_copy()
        harm.wounds = [each for each in harm.wounds if each.id != check.wound.id]
        if amount := was.damage - harm.damage:
            turn.tell("damage_cancelled", turn.character(first), amount=amount, damage=harm.damage)
        conflict.harm_changed(turn, turn.character(first), was)
        if (rest := turn.state.rest.get(first)) and rest.hurt and check.opened_at >= turn.table.clock.moment:
            rest.hurt -= 1
    if check.occasion in ("scene", "sleep"):
        rest = turn.state.rest.setdefault(first, Rest())
        rest.due, rest.slept = rest.due or check.occasion == "scene", rest.slept and check.occasion != "sleep"
    if check.kind == "round" and turn.state.conflict:
        conflict.start_round(turn, turn.state.conflict, check)


def may_void(table: Table, seat: Seat, check: Check) -> bool:
    if seat.gm:
        return not check.took_effect
    own = len(check.sides) == 1 and check.sides[0].waiting and table.characters[check.sides[0].character].run_by(seat)
    return own and not check.called and check.kind in ("plain", "healing")


def side_to_roll(
    turn: Turn, character: Character, skill: Skill, pool: PoolId | None = None, gm_only: bool = False
) -> tuple[Check, Side]:
    """The side that was waiting for this roll, or else a new plain check."""
    gm_only = gm_only or character.hidden
    if waiting := _awaiting(turn.table, character, skill, gm_only):
        check, side = waiting
        was_next = not rolling.why_not_next(check, side)
        rolling.choose_skill(turn, check, side, skill, pool)
        if was_next and rolling.why_not_next(check, side):
            message = _("With {skill}, {name} rolls later in the group. Choose that skill on the card first.")
            raise Refused("out_of_turn", message(skill=skill.name, name=side.name))
        return check, side
    settling.make_way(turn, character, gm_only=gm_only, strict=not gm_only)
    side = rolling.new_side(character, skill, pool)
    side.owes_toll = character.is_npc or not gm_only  # a missing pool point would give the roll away
    return open_check(turn, Check(id=turn.new_id(), sides=[side], gm_only=gm_only)), side


def net_before_choices(table: Table, character: Character, skill: Skill) -> int:
    """The dice that a roll of this skill would start with, counting those of a call or a round that it answers."""
    if not (waiting := _awaiting(table, character, skill, character.hidden)):
        return rolling.next_net(table, character, skill.id)
    check, side = waiting
    net = rolling.expected_net(table, check, side)
    if side.skill == skill.id:
        return net
    refunded = sum(extra.dice for extra in side.extras if extra.source in ("pool", "secret"))
    return net - refunded + bool(character.sheet.tool_for(skill.id)) - bool(character.sheet.tool_for(side.skill))


def _awaiting(table: Table, character: Character, skill: Skill, gm_only: bool) -> tuple[Check, Side] | None:
    waiting = [
        (check, side)
        for check, side in table.state.open_sides(character.id)
        if side.waiting and check.gm_only == gm_only and _answers(check, side, skill)
    ]
    return min(waiting, key=lambda each: each[0].kind == "round", default=None)


def _answers(check: Check, side: Side, skill: Skill) -> bool:
    if check.kind in ("damage", "healing") or (check.kind == "plain" and not check.called):
        return False
    return side.skill in ("", skill.id) or check.kind == "round" or (check.kind == "resisted" and not check.called)


def finish_roll(turn: Turn, check: Check, side: Side, given: Throwing) -> Rolled:
    character = turn.table.characters[side.character]
    if given.touches_wound is not None:
        side.touches_wound = given.touches_wound
    refuse_if(why_not_roll(turn.table, check, side))
    for _point in range(given.spend):
        rolling.add(turn, check, side, rolling.pool_die(character, side, given.pool))
    undecided = given.touches_wound is None and check.kind != "round" and asks_about_wound(turn.table, check, side)
    if not (given.offer and (undecided or rolling.expected_net(turn.table, check, side) < 0)):
        settling.throw(turn, check, side)
    return Rolled.of(turn, check, side)


def roll_or_ask_pool(turn: Turn, check: Check, side: Side, given: Throwing) -> Rolled:
    """For forms with no choice of pool: someone broken who rolls Stay Up makes it on the card."""
    if given.offer and not given.spend and rolling.needs_toll_pool(turn.table, side):
        refuse_if(settling.why_not_yet(turn.table, side.character))
        return Rolled.of(turn, check, side)
    return finish_roll(turn, check, side, given)


def why_not_roll(table: Table, check: Check, side: Side) -> Refusal | None:
    first = None if check.kind == "damage" or check.gm_only else settling.why_not_yet(table, side.character)
    return first or rolling.why_not_throw(table, check, side)


def asks_about_wound(table: Table, check: Check, side: Side) -> bool:
    if table.settings.wound_penalty_always or check.kind == "damage" or side.sheetless:
        return False
    return bool(rolling.wound_penalty(table.characters[side.character].sheet))
