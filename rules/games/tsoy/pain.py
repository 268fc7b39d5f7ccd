"""Bringing Down the Pain: what players and the GM do in it."""

from pydantic import Field

from rules.actions import Who, action
from rules.games.tsoy import blows, checks, conflict, rolling, settling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.opening import OnSide, find_side, why_not_recent
from rules.games.tsoy.skills import TypedPool, find_skill
from rules.games.tsoy.state import Conflict, Fighter, Table, Turn
from rules.inputs import Flag, Id, Input, Line, OnCharacter, Serial, Slug, WithDice, fold
from rules.refusals import Kind, Refusal, Refused, refuse_if
from rules.words import _


class BringPain(OnSide):
    for_player: Flag = Field(False, description="The GM, who never calls it, is acting for an absent player.")


class Join(OnCharacter):
    target: Id
    intention: Line = ""
    skill: Slug | None = None


class Plan(OnCharacter):
    intention: Line | None = None
    target: Id | None = None
    skill: Slug | None = None
    pool: TypedPool | None = Field(None, description="For Stay Up, which has no pool of its own.")
    free: Flag = Field(False, description="The GM's ruling that this change does not waste the round.")


class Declare(Plan, WithDice):
    roll: Flag = Field(False, description="Then roll at once.")


class InRound(WithDice):
    round: Serial | None = Field(None, description="The round that you saw, so that it is not played twice.")


class GiveUp(OnCharacter):
    whole_side: Flag = Field(False, description="For the GM, or for a side that shares its fate.")


class ShareFate(Plan):
    shared: Flag = True


class Divide(OnCharacter):
    shares: dict[Id, Serial] = Field({}, max_length=conflict.MOST_FIGHTERS, description="By default, evenly.")


@action(Who.MEMBER)
def bring_pain(turn: Turn, given: BringPain) -> None:
    """Calls the Pain after a resisted check, won or lost. It begins as soon as both sides have accepted that check."""
    check, side = find_side(turn, given, own=True)
    if side.npc or (turn.character(side.character).owner != turn.actor.id and not given.for_player):
        raise Refused("players_only", _("Only a player can bring down the Pain."), Kind.FORBIDDEN)
    refuse_if(why_no_pain(turn.table, check))
    check.pain = "called"
    turn.tell("pain_called", turn.character(side.character))
    if check.open:
        settling.settle(turn, check, side)
    else:
        blows.begin(turn, check)


@action(Who.OWNER)
def join_pain(turn: Turn, given: Join) -> None:
    """Joins the conflict, on the side against the target."""
    fight, check = _under_way(turn)
    character, foe = turn.in_play(given.character), _standing(turn, given.target)
    if any(each.character == character.id for each in fight.fighters if not (each.out and turn.actor.gm)):
        raise Refused("in_pain", _("{name} has already been in this conflict.", name=character.name))
    if len(fight.fighters) >= conflict.MOST_FIGHTERS:
        raise Refused("too_many_sides", _("A check holds {most} rollers at most.", most=conflict.MOST_FIGHTERS))
    turn.reveal(character)
    team = conflict.other(foe.team)
    leader = fight.standing(team)[0] if team in fight.shared else None
    if leader:
        refuse_if(settling.why_not_yet(turn.table, leader.character) if team in fight.undivided else None)
        refuse_if(_why_no_shared_fate(turn.table, fight.standing(team), [character.id]))
    fighter = conflict.enter(fight, character, team, leader.intention if leader else given.intention)
    side = conflict.side_for(turn, fight, fighter, None)
    if leader:
        foe = _standing(turn, _side(check, leader).target or foe.character)
    side.target = foe.character
    side.defending = bool(leader and _side(check, leader).defending)
    check.sides.append(side)
    theirs = _side(check, foe).public().skill
    if skill := given.skill or (theirs if character.is_npc else None):
        rolling.choose_skill(turn, check, side, find_skill(skill, turn.rules))
    turn.announce("joined_pain", character, against=_name(turn, foe), intention=fighter.intention)


@action(Who.OWNER)
def declare(turn: Turn, given: Declare) -> None:
    """Changes an intention, a target or a skill. What is left out carries over."""
    _fight, check = _under_way(turn)
    fighter = _standing(turn, given.character)
    _declare(turn, check, fighter, given)
    if given.roll:
        checks.throw.rule(turn, checks.Throw(check=check.id, character=fighter.character))


def _declare(turn: Turn, check: Check, fighter: Fighter, given: Plan) -> None:
    side = _side(check, fighter)
    if given.free:
        turn.must_be_gm()
    if given.skill and (skill := find_skill(given.skill, turn.rules)) and (skill.id != side.skill or given.pool):
        refuse_if(rolling.why_too_late(side))
        rolling.choose_skill(turn, check, side, skill, given.pool)
    intention = given.intention or fighter.intention
    foe = _standing(turn, given.target or side.target or "")
    if foe.team == fighter.team:
        raise Refused("own_side", _("{name} is on the same side.", name=_name(turn, foe)))
    if (intention, foe.character) == (fighter.intention, side.target) and not (given.free and side.defending):
        return
    changed = _is_a_change(fighter, side, intention, foe.character)
    wasted = changed and not given.free and change_wastes_round(turn.table, fighter)
    for each in check.team_of(side):
        member = _standing(turn, each.character)
        member.intention, member.free_change = intention, member.free_change and not changed
        each.target, each.defending = foe.character, wasted or (each.defending and not given.free)
    against = _name(turn, foe)
    turn.announce("declared", turn.character(fighter.character), intention=intention, against=against, wasted=wasted)


@action(Who.GM)
def roll_npcs(turn: Turn, given: InRound) -> None:
    """Rolls this round for every NPC, after settling the damage that they took in the last."""
    _fight, check = _under_way(turn, given.round)
    conflict.catch_up(turn, npcs_only=True)
    for side in check.sides if turn.state.round is check else ():
        after_a_player = any(not link.npc and not link.accepted for link in check.links_before(side))
        if side.npc and side.waiting and not after_a_player and not settling.why_not_yet(turn.table, side.character):
            settling.throw_for(turn, check, side)
    settling.move_on(turn)


@action(Who.GM)
def resolve_round(turn: Turn, given: InRound) -> None:
    """Deals this round's damage and starts the next. Whoever has not rolled is rolled for, as they last chose."""
    settling.close(turn, _under_way(turn, given.round)[1])


@action(Who.OWNER)
def give_up(turn: Turn, given: GiveUp) -> None:
    """Leaves the conflict. When a side has nobody left, the other side's intention happens."""
    fight, _check = _under_way(turn)
    fighter = _standing(turn, given.character)
    if given.whole_side and fighter.team not in fight.shared:
        turn.must_be_gm()
    for each in fight.standing(fighter.team) if given.whole_side else [fighter]:
        conflict.leave(turn, each.character, "gave_up")
    settling.move_on(turn)


@action(Who.GM)
def end_pain(turn: Turn, given: Input) -> None:
    """Ends the conflict with no winner."""
    _under_way(turn)
    conflict.end(turn, None)


@action(Who.OWNER, undoable=True)
def share_fate(turn: Turn, given: ShareFate) -> None:
    """Makes this character's side roll as a group, with their intention and target, or parts it again.

    Whatever else is given is declared too, as by `declare`.
    """
    fight, check = _under_way(turn)
    fighter = _standing(turn, given.character)
    members, own = fight.standing(fighter.team), _side(check, fighter)
    if given.shared and len(members) < 2:
        raise Refused("alone", _("It takes two or more to share a fate."))
    refuse_if(why_not_share(turn.table, fighter, given.shared))
    if given.shared:
        _declare(turn, check, fighter, given)
    wasted = given.shared and not given.free and sharing_wastes_round(turn.table, fighter)
    intention = _shared_intention(fight, fighter)
    fight.shared = [team for team in fight.shared if team != fighter.team] + [fighter.team] * given.shared
    for member in members:
        side = _side(check, member)
        side.team = fighter.team if given.shared else ""
        turn.relies_on.append(("characters", member.character, "sheet", "harm", "state"))  # the broken share no fate
        if given.shared:
            member.intention, side.target, side.defending = intention, own.target, wasted
    rolling.line_up(check)
    turn.tell("fate_shared", names=[_name(turn, member) for member in members], shared=given.shared, wasted=wasted)
    if not given.shared:
        _declare(turn, check, fighter, given)


@action(Who.OWNER)
def divide_damage(turn: Turn, given: Divide) -> None:
    """Divides the damage that a side sharing its fate has taken. Any member can."""
    fight, _check = _under_way(turn)
    team = _standing(turn, given.character).team
    if team not in fight.undivided:
        raise Refused("nothing_to_divide", _("This side has no damage to divide."))
    even = conflict.even_shares(fight, team)
    if given.shares and (given.shares.keys() - even.keys() or sum(given.shares.values()) != sum(even.values())):
        raise Refused("shares", _("Divide exactly {amount} damage among this side.", amount=sum(even.values())))
    conflict.divide(turn, fight, team, given.shares)
    settling.move_on(turn)


def why_no_pain(table: Table, check: Check) -> Refusal | None:
    if check.kind != "resisted" or check.gm_only or any(side.waiting for side in check.sides):
        return Refusal("not_resisted", _("The Pain follows a resisted check, once both sides have rolled."))
    if table.state.conflict:
        return Refusal("pain_under_way", _("A conflict is already under way. Join it, or wait for its end."))
    if risen := settling.transcending(check):
        return Refusal("transcendent", _("{name}’s 22 leaves nothing to fight over.", name=risen[0].name))
    if check.pain == "begun" or (check.pain and check.open):
        return Refusal("pain_called", _("The Pain has already been called on this check."))
    return why_not_recent(table, check)


def opens_by_ambush(check: Check) -> bool:
    """Whether a player's Sudden Knife is winning, so that nobody need call the Pain."""
    knives = [side for side in check.sides if side.use and side.use.secret.id == "sudden_knife" and not side.npc]
    leads = map(check.lead, knives)
    return check.open and check.kind == "resisted" and any(side.level and check.succeeded(side) for side in leads)


def change_wastes_round(table: Table, fighter: Fighter) -> bool:
    """Intentions are declared until the round's first roll."""
    fight, check = table.state.conflict, table.state.round
    if not fight or not check or fighter.free_change:
        return False
    return any(side.faces for side in check.sides) or (table.settings.new_intention_costs_round and fight.round > 1)


def sharing_wastes_round(table: Table, fighter: Fighter) -> bool:
    """Whether anyone on this side has wasted the round, or would by taking up this fighter's intention and target."""
    fight, check = table.state.conflict, table.state.round
    assert fight and check
    aim = _shared_intention(fight, fighter), _side(check, fighter).target
    return any(
        side.defending or (_is_a_change(member, side, *aim) and change_wastes_round(table, member))
        for member in fight.standing(fighter.team)
        for side in [_side(check, member)]
    )


def _shared_intention(fight: Conflict, fighter: Fighter) -> str:
    return next(filter(None, (each.intention for each in (fighter, *fight.standing(fighter.team)))), "")


def _is_a_change(fighter: Fighter, side: Side, intention: str, target: str | None) -> bool:
    """Putting an intention into words for the first time does not change it."""
    return target != side.target or fold(fighter.intention) not in ("", fold(intention))


def why_not_share(table: Table, fighter: Fighter, shared: bool) -> Refusal | None:
    """Why this fighter's side cannot now join its fates, or part them."""
    assert table.state.conflict
    members = table.state.conflict.standing(fighter.team)
    sharing = [each.character for each in members if shared]
    return settling.why_not_yet(table, fighter.character) or _why_no_shared_fate(table, members, sharing)


def _why_no_shared_fate(table: Table, members: list[Fighter], sharing: list[str]) -> Refusal | None:
    assert table.state.round
    if any(_side(table.state.round, member).faces for member in members):
        return Refusal("too_late", _("This side has begun to roll. Wait for the next round."))
    for character in (table.characters[id] for id in sharing):
        if character.sheet.harm.state == "broken":
            return Refusal("broken", _("{name} is broken, and cannot share a fate.", name=character.name))
    return None


def _under_way(turn: Turn, round: int | None = None) -> tuple[Conflict, Check]:
    fight, check = turn.state.conflict, turn.state.round
    if not fight or not check:
        raise Refused("no_conflict", _("No conflict is under way."))
    if round not in (None, fight.round):
        raise Refused("stale", _("That round is over. This is round {round}.", round=fight.round), Kind.STALE)
    return fight, check


def _standing(turn: Turn, id: str) -> Fighter:
    character = turn.character(id)
    if not (fighter := _under_way(turn)[0].fighter(id)):
        raise Refused("not_in_pain", _("{name} is not in the conflict.", name=character.name))
    return fighter


def _name(turn: Turn, fighter: Fighter) -> str:
    return turn.table.characters[fighter.character].name


def _side(check: Check, fighter: Fighter) -> Side:
    side = check.side_of(fighter.character)
    assert side
    return side
