"""Faster-than-light travel: one check, with a side for each post that somebody takes."""

from pydantic import Field

from rules.actions import Who, action
from rules.checks import OnCheck
from rules.games.starfarers import checks, ship
from rules.games.starfarers.checks import Standing
from rules.games.starfarers.moves import POSTS, Band, PostId, TypedPost
from rules.games.starfarers.state import Character, Check, Side, Table, Turn
from rules.inputs import Input, Line, OnCharacter
from rules.refusals import Refusal, Refused, refuse_if
from rules.table import Seat
from rules.words import _

FUEL_OWED: dict[Band | None, int] = {"partial": 1, "miss": 2}


class StartJump(Input):
    destination: Line = ""
    emergency: TypedPost | None = Field(None, description="For an emergency jump: the one post that is kept.")


class AtPost(OnCheck, OnCharacter):
    post: TypedPost | None = Field(None, description="Left out, they step away from their post.")


@action(Who.MEMBER)
def start_jump(turn: Turn, given: StartJump) -> Standing:
    """Opens a jump. The crew uses `take_post` and `throw`; it ends when every post has rolled, or by `finish_jump`."""
    checks.must_be_aboard(turn)
    checks.must_allow(turn.rules, "jump")
    refuse_if(why_no_jump(turn.table))
    for earlier in turn.state.checks.values():
        if earlier.move == "jump":
            earlier.step = "closed"
    check = checks.open_check(turn, "jump")
    check.posts, check.destination = [given.emergency] if given.emergency else list(POSTS), given.destination
    turn.tell("jump_started", check=check.id, destination=given.destination, emergency=given.emergency)
    return Standing.of(check)


@action(Who.OWNER)
def take_post(turn: Turn, given: AtPost) -> Standing:
    """Takes an empty post in a jump, leaving any other. Once they have rolled, they stay."""
    check, character = checks.find_check(turn, given.check, "roll", "jump"), turn.character(given.character)
    if held := check.side_of(character.id):
        if held.faces:
            raise Refused("rolled", _("{name} has already rolled.", name=held.name))
        check.sides.remove(held)
    if given.post:
        checks.able(turn, character.id)
        post = POSTS[given.post]
        if given.post not in check.posts:
            raise Refused("post_dropped", _("{post} was dropped from this jump.", post=post.name))
        if other := check.at(given.post):
            raise Refused("post_taken", _("{name} has already taken {post}.", name=other.name, post=post.name))
        check.sides.append(Side(character=character.id, name=character.name, move=given.post, stat=post.stat))
    return Standing.of(check)


@action(Who.MEMBER, undoable=True)
def finish_jump(turn: Turn, given: OnCheck) -> Standing:
    """Jumps with posts still empty. Each of those counts as 6 or less."""
    checks.must_be_aboard(turn)
    check = checks.find_check(turn, given.check, "roll", "jump")
    refuse_if(why_not_finish(check))
    _arrive(turn, check)
    return Standing.of(check)


def why_no_jump(table: Table) -> Refusal | None:
    if table.state.jump:
        return Refusal("jump_open", _("A jump is already under way."))
    if table.state.ship.adrift:
        return Refusal("adrift", _("The ship is adrift. It cannot jump until it takes on fuel, or the GM rescues it."))
    return None


def why_not_finish(check: Check) -> Refusal | None:
    unrolled = [side.name for side in check.sides if not side.faces]
    return Refusal("not_rolled", _("{name} has not rolled yet.", name=unrolled)) if unrolled else None


def free_hands(table: Table, check: Check, seat: Seat) -> list[Character]:
    """Whom `seat` could put at a post."""
    able = [each for each in table.party if each.run_by(seat) and not checks.why_not_act(table, each)]
    return [each for each in able if not check.side_of(each.id)]


def results(check: Check) -> dict[PostId, Band]:
    """A dropped post has no result at all, and an empty one is a miss."""
    rolled = {side.move: side.band for side in check.sides}
    return {post: rolled.get(post) or "miss" for post in check.posts}


def after_roll(turn: Turn, check: Check) -> None:
    if sum(bool(side.faces) for side in check.sides) == len(check.posts):
        _arrive(turn, check)


def _arrive(turn: Turn, check: Check) -> None:
    check.step, bands = "shown", results(check)
    if owed := FUEL_OWED.get(bands.get("supply")):
        ship.change_fuel(turn, -owed, check)
    if (fault := bands.get("maintenance", "full")) != "full":
        ship.add_fault(turn, "small" if fault == "partial" else "serious", "", check)
    fuel, adrift = ship.fuel_of(turn.table), turn.state.ship.adrift
    turn.tell("jumped", check=check.id, destination=check.destination, results=bands, fuel=fuel, adrift=adrift)
