"""Roll first, sort it out after: a recent roll becomes a side, a link, or the answer to a call, and keeps its dice."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.checks import OnCheck
from rules.games.tsoy import calls, opening, rolling, settling
from rules.games.tsoy.check import Check, Extra, Side
from rules.games.tsoy.checks import Circumstances, roll_or_ask_pool
from rules.games.tsoy.opening import OnSide, Rolled, find_check, find_side, must_run, report, roll_side, runs
from rules.games.tsoy.skills import find_skill
from rules.games.tsoy.state import Table, Turn, made_at
from rules.inputs import Count, Folded, Id, Name, Slug, WithDice
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import _

Contest = Annotated[Literal["resisted", "competitive"], Folded]


class Oppose(OnCheck, Circumstances):
    score: Count | None = Field(None, description="The GM's bare number, in place of a character.")
    name: Name | None = Field(None, description="What to call that number.")
    character: Id | None = None
    skill: Slug | None = Field(None, description="Without one, the side waits for its own player to choose.")
    kind: Contest = "resisted"


class Pair(OnCheck):
    against: Id = Field(description="The other roll's check. The first one's roller is the instigator.")
    kind: Contest = "resisted"


class Answer(OnSide, WithDice):
    roll: Id = Field(description="The check of this character's recent roll.")


class Chain(OnSide, WithDice):
    to: Id | None = Field(None, description="The character whom it helps; by default, its own roller.")
    into: Id | None = Field(None, description="Their open check; by default, their next roll.")
    failure: Annotated[Literal["penalty", "unharmed"], Folded] = Field("penalty", description="If this link failed.")


@action(Who.MEMBER)
def oppose(turn: Turn, given: Oppose) -> Rolled:
    """Resists a roll, or competes with it: with the GM's number, one's own character, or one who is challenged."""
    check = _to_face(turn, given.check)
    if (given.score is None) == (given.character is None):
        raise Refused("oppose_with", _("Oppose with either a number or a character."), Kind.MALFORMED)
    if given.score is not None:
        turn.must_be_gm()
        side = calls.number_side(turn, given.score, given.name, given.skill)
    else:
        character = turn.in_play(given.character or "")
        side = rolling.new_side(character, find_skill(given.skill, turn.rules) if given.skill else None, given.pool)
        if not character.run_by(turn.actor):
            must_run(turn, check.sides[0])
            side = rolling.new_side(character, None)
        if not (check.gm_only and character.is_npc):
            calls.reveal(turn, check)
            turn.reveal(character)
    calls.face(turn, check, side, given.kind)
    report(turn, "opposed", check, names=[each.name for each in check.sides])
    mine = runs(turn.table, turn.actor, side)
    if mine:
        rolling.add_circumstances(turn, check, side, given.bonus, given.penalty)
    if side.sheetless:
        roll_side(turn, check, side)
    elif mine and side.skill and (side.npc or turn.character(side.character).owner == turn.actor.id):
        return roll_or_ask_pool(turn, check, side, given)
    return Rolled.of(turn, check, side)


@action(Who.MEMBER)
def pair(turn: Turn, given: Pair) -> Rolled:
    """Makes one resisted or competitive check of two recent rolls."""
    check, other = _to_face(turn, given.check), _loose(turn, given.against)
    (side,) = other.sides
    if not any(runs(turn.table, turn.actor, each) for each in check.sides):
        must_run(turn, side)
    if check.gm_only != other.gm_only:
        calls.reveal(turn, check)
        calls.reveal(turn, other)
    calls.face(turn, check, side, given.kind)
    _dissolve(turn, other)
    report(turn, "opposed", check, names=[each.name for each in check.sides])
    return Rolled.of(turn, check, check.sides[0])


@action(Who.MEMBER)
def answer(turn: Turn, given: Answer) -> Rolled:
    """Answers a call, or takes one's side in a check, with a roll already made."""
    check, waiting = find_side(turn, given, own=True)
    earlier = _loose(turn, given.roll)
    if not any(each is earlier for each in answers_for(turn.table, check, waiting)):
        raise Refused("not_an_answer", _("Answer with a plain roll that {name} has made.", name=waiting.name))
    refuse_if(why_no_answer(turn.table, turn.actor, check, waiting, earlier))
    if not check.gm_only:
        calls.reveal(turn, earlier)
    (side,) = earlier.sides
    rolling.refund(turn, waiting, ("pool", "secret"))
    due = _still_due(check, waiting, earlier)
    side.team, side.accepted = waiting.team, False
    check.sides[check.sides.index(waiting)] = side
    _dissolve(turn, earlier)
    rolling.reopen_caught(check, side)
    for extra in due:
        if extra.dice > 0 and side.takes_dice:
            rolling.add(turn, check, side, extra)
        else:
            rolling.give_back(turn, extra)
    report(turn, "answered", check, side)
    return Rolled.of(turn, check, side)


@action(Who.MEMBER)
def chain(turn: Turn, given: Chain) -> None:
    """Hands a roll's level on as bonus dice, to an open check or to someone's next roll. It accepts that roll."""
    check, side = find_side(turn, given, own=not given.into)
    refuse_if(opening.why_not_recent(turn.table, check) or why_not_link(check, side))
    into = find_check(turn, given.into) if given.into else None
    helped = _helped(turn, check, side, into, given.to)
    if not side.accepted:
        must_run(turn, side)
        settling.settle(turn, check, side)
    refuse_if(why_not_link_yet(check, side))
    extra = rolling.link_from(check, side)
    if extra.dice < 0 and given.failure == "unharmed":
        extra.dice = 0
    side.chained = check.took_effect = True
    report(turn, "chained", check, side, to=helped.name, dice=extra.dice)
    if not into:
        rolling.hold(turn, turn.in_play(helped.character), extra)
        return
    rolling.add(turn, into, helped, extra)
    if helped.faces and extra.dice:
        report(turn, "die_added", into, helped, extra=extra)


def _helped(turn: Turn, check: Check, link: Side, into: Check | None, to: str | None) -> Side:
    if not into:
        if link.sheetless and not to:
            raise Refused("which_side", _("Say which character in this check you mean."), Kind.MALFORMED)
        character = turn.in_play(to or link.character)
        if not (check.gm_only and character.is_npc):
            calls.reveal(turn, check)
            turn.reveal(character)
        return rolling.new_side(character, None)
    side = into.side_of(to or link.character) or (into.sides[0] if len(into.sides) == 1 and not to else None)
    if not side or not any(each is link for _check, each in links_for(turn.table, into, side)):
        raise Refused("not_a_link", _("That roll cannot be chained into this check."))
    if not runs(turn.table, turn.actor, link):
        must_run(turn, side)
        if link.npc:
            turn.must_be_gm()
    return side


def why_not_link(check: Check, side: Side) -> Refusal | None:
    if side.total is None:
        return Refusal("not_rolled", _("{name} has not rolled yet.", name=side.name))
    if side.chained:
        return Refusal("chained", _("That roll has already been chained into another."))
    if check.kind in ("damage", "healing", "round") or check.lead(side) is not side or settling.transcends(check, side):
        return Refusal("not_a_link", _("That roll cannot be a link of a chain."))
    return settling.why_not_accept(check, side)


def why_not_link_yet(check: Check, side: Side) -> Refusal | None:
    """Chaining accepts the link's own roll, and nobody waits for the GM's number."""
    if check.kind != "resisted" or all(each is side or each.accepted or each.sheetless for each in check.sides):
        return None
    return Refusal("check_open", _("A resisted check becomes a link once both sides have accepted it."))


def links_for(table: Table, check: Check, side: Side) -> list[tuple[Check, Side]]:
    """The recent rolls that could be chained into this side, latest first."""
    return [
        (other, link)
        for other in opening.recent_checks(table)
        for link in other.sides
        if other is not check
        and check.kind != "damage"
        and other.gm_only == check.gm_only
        and not why_not_link(other, link)
        and (check.kind != "healing" or link.skill in rolling.HEALING_SKILLS)
    ]


def links_offered(table: Table, seat: Seat, check: Check, side: Side) -> list[tuple[Check, Side]]:
    """The successful links that `seat` may chain in: their own, or another player's once it is accepted."""
    return [
        (other, link)
        for other, link in links_for(table, check, side)
        if other.link_level(link)
        and (runs(table, seat, link) or (runs(table, seat, side) and link.accepted and not link.npc))
    ]


def healing_to_help(table: Table, link: Side) -> list[Check]:
    """The open healing checks that this roll could be chained into."""
    # Asked first, so that no other roll's card depends on everyone's checks.
    if link.skill not in rolling.HEALING_SKILLS:
        return []
    healing = [each for each in table.state.open_checks if each.kind == "healing" and each.sides[0].takes_dice]
    return [each for each in healing if any(side is link for _check, side in links_for(table, each, each.sides[0]))]


def is_loose(check: Check) -> bool:
    """A single roll that nothing has come of yet."""
    return check.kind == "plain" and not check.took_effect and bool(check.sides[0].faces)


def rivals_for(table: Table, check: Check) -> list[Check]:
    """The recent rolls that could be set against this check, latest first."""
    loose = [each for each in opening.recent_checks(table) if is_loose(each)]
    return [each for each in loose if not check.side_of(each.sides[0].character)] if calls.may_be_faced(check) else []


def answers_for(table: Table, check: Check, side: Side) -> list[Check]:
    if not side.waiting or check.kind in ("damage", "healing", "round") or (check.kind == "plain" and not check.called):
        return []
    own = [each for each in opening.recent_checks(table) if each.side_of(side.character)]
    return [each for each in own if is_loose(each) and not each.called]


def why_no_answer(table: Table, seat: Seat, check: Check, waiting: Side, earlier: Check) -> Refusal | None:
    if out_of_turn := rolling.why_not_next(check, waiting):
        return out_of_turn
    if seat.gm:
        return None
    harm = table.characters[waiting.character].sheet.harm
    if harm.state != "unhurt" and harm.since > made_at(earlier.id):
        return Refusal("hurt_since", _("{name} has been hurt since that roll. Roll afresh.", name=waiting.name))
    if any(extra.dice < 0 for extra in _still_due(check, waiting, earlier)):
        return Refusal("penalty_too_late", _("This check has a penalty that the earlier roll lacks. Roll afresh."))
    return None


def _still_due(check: Check, waiting: Side, earlier: Check) -> list[Extra]:
    # The roll may already have the circumstances that the call gives.
    had = [each for each in earlier.sides[0].extras if each.source == "circumstance"]
    links = [rolling.link_from(check, link) for link in check.links_before(waiting)[-1:]]
    return [each for each in waiting.extras if each not in had] + links


def _to_face(turn: Turn, id: str) -> Check:
    check = opening.find_recent(turn, id)
    if not calls.may_be_faced(check):
        raise Refused("cannot_oppose", _("That check can no longer be opposed."))
    return check


def _dissolve(turn: Turn, check: Check) -> None:
    """Its one side has moved to another check."""
    check.sides[0].rolled_in.append(check.id)
    turn.state.checks = [each for each in turn.state.checks if each is not check]


def _loose(turn: Turn, id: str) -> Check:
    check = opening.find_recent(turn, id)
    if not is_loose(check):
        raise Refused("not_loose", _("Only a plain roll that has not taken effect can become part of another check."))
    return check
