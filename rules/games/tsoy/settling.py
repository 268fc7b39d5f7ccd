"""A check takes dice until its rollers accept it or the GM closes it. Only then do its effects apply."""

from rules.games.tsoy import blows, conflict, effects, harm, rolling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.levels import TRANSCENDENT
from rules.games.tsoy.opening import discard, report, roll_side
from rules.games.tsoy.state import Character, Table, Turn
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

_IN_THE_WAY = {
    "damage": _("{name} has a damage check open. Settle it first."),
    "healing": _("{name} has a healing check open. Settle it first."),
    "round": _("{name} has rolled for this round of the Pain. Wait for the next."),
    "resisted": _("{name} is in a resisted check. Settle it first."),
    "competitive": _("{name} is in a competitive check. Settle it first."),
    "group": _("{name} is in a group check. Settle it first."),
    "called": _("The GM has called for a check from {name}. Settle it first."),
    "waiting": _("{name} has a roll waiting for its dice. Roll it or cancel it first."),
    "transcendent": _("{name} has rolled a 22. Accept it, or ask the GM to void it."),
    "no_foe": _("{name}’s secret strikes nobody until the GM opposes the roll."),
    "chain": _("{name} has a link of a chain open. Settle it first."),
}


def transcends(check: Check, side: Side) -> bool:
    return side.level == TRANSCENDENT and not side.npc and check.kind != "damage" and not check.gm_only


def transcending(check: Check) -> list[Side]:
    return [side for side in check.sides if transcends(check, side)]


def why_not_accept(check: Check, side: Side) -> Refusal | None:
    """A secret that strikes nobody would waste its cost, so only the GM lets it stand."""
    strikes = side.use and side.use.secret.id in ("sudden_knife", "shattering") and not side.npc
    unopposed = strikes and check.open and check.kind == "plain" and not transcends(check, side)
    return _blocked(check, side, "no_foe") if unopposed and side.level and check.succeeded(side) else None


def _in_the_way(check: Check, side: Side) -> str | None:
    """Why a new roll cannot simply accept this one."""
    reasons = {
        check.kind: check.kind != "plain",
        "called": check.called,
        "waiting": side.waiting,
        "transcendent": transcends(check, side),
        "no_foe": why_not_accept(check, side),
        "chain": any(extra.source == "chain" for extra in side.extras),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _blocked(check: Check, side: Side, reason: str) -> Refusal:
    return Refusal("check_open", _IN_THE_WAY[reason](name=side.name), {"check": check.id, "kind": reason})


def why_not_yet(table: Table, character: str) -> Refusal | None:
    """Damage comes before anything else that a character does."""
    if check := harm.open_of_kind(table.state, character, "damage"):
        return _blocked(check, check.sides[0], "damage")
    fight = table.state.conflict
    if fight and (fighter := fight.fighter(character)) and fighter.team in fight.undivided:
        name = table.characters[character].name
        return Refusal("undivided", _("{name}’s side has damage to divide first.", name=name))
    return None


def make_way(turn: Turn, character: Character, *, strict: bool = True, gm_only: bool = False) -> None:
    """A new roll accepts the character's own plain check. If `strict`, any other open one refuses it."""
    if not gm_only:
        refuse_if(why_not_yet(turn.table, character.id))
    for check, side in turn.state.open_sides(character.id):
        if check.gm_only != gm_only and not character.is_npc:
            continue
        if not (reason := _in_the_way(check, side)):
            settle(turn, check, side)
        elif strict:
            raise Refused.because(_blocked(check, side, reason))


def clear_scene(turn: Turn) -> None:
    """Lone rolls that nobody bothered to accept stand as they are."""
    for check in turn.state.open_checks:
        side = check.sides[0]
        if check.kind == "plain" and side.faces and not side.use and not transcends(check, side):
            side.accepted = True


def throw(turn: Turn, check: Check, side: Side) -> None:
    """Rolls a side that was waiting."""
    if check.kind == "damage":
        conflict.roll_damage_check(turn, check)
        return
    if not side.sheetless:
        make_way(turn, turn.table.characters[side.character], strict=False, gm_only=check.gm_only and not side.npc)
    roll_side(turn, check, side)


def throw_for(turn: Turn, check: Check, side: Side) -> None:
    """The GM rolls a side as it stands. One who cannot roll does not."""
    for link in check.links_before(side):
        link.accepted = True
    if not (side.pool or side.sheetless) and rolling.toll(character := turn.table.characters[side.character], side):
        side.pool = max(character.sheet.pools, key=lambda pool: character.sheet.pools[pool].current)
    if rolling.why_not_throw(turn.table, check, side):
        stand_aside(turn, check, side)
    else:
        roll_side(turn, check, side)


def stand_aside(turn: Turn, check: Check, side: Side) -> None:
    rolling.refund(turn, side)
    rolling.follow(turn.table, check, side)
    # The reason would give away an NPC's harm and pools.
    spent = (check.gm_only or not side.npc) and rolling.cannot_pay_toll(turn.table, side)
    side.passed, side.accepted = True, True
    report(turn, "passed", check, side, spent=spent)


def settle(turn: Turn, check: Check, side: Side) -> None:
    if side.waiting:
        raise Refused("not_rolled", _("{name} has not rolled yet.", name=side.name))
    # The GM's number has nothing to spend, so nobody waits for it.
    if all(each is side or each.accepted or each.sheetless for each in check.sides):
        close(turn, check)
    side.accepted = True


def close(turn: Turn, check: Check) -> None:
    """Rolls for whoever has not, accepts for everyone, and applies the effects."""
    check.closed_at = turn.table.clock.moment
    if check.kind == "damage":
        conflict.finish_damage_check(turn, check.sides[0].character)
    else:
        if check.kind == "round":
            conflict.end_declarations(turn)
            conflict.catch_up(turn)
            if turn.state.round is not check:
                return
        for side in check.sides:
            if side.waiting:
                throw_for(turn, check, side)
        for side in check.sides:
            side.accepted = True
        _take_effect(turn, check)
    move_on(turn)


def move_on(turn: Turn) -> None:
    """A round whose last open side has just left it is over."""
    if (check := turn.state.round) and not check.open and not check.took_effect:
        close(turn, check)


def _take_effect(turn: Turn, check: Check) -> None:
    table, first = turn.table, check.sides[0]
    check.took_effect |= check.kind in ("round", "healing")
    if check.kind != "round" and (len(check.sides) > 1 or first.weapon):
        report(turn, "settled", check, result=check if check.gm_only else check.public())
    if check.kind == "healing":
        patient = table.characters[first.character]
        was = patient.sheet.harm.model_copy(deep=True)
        harm.mend(turn, patient, first.level or 0)
        if (hurting := harm.open_of_kind(table.state, patient.id, "damage")) and hurting.sides[0].waiting:
            harm.follow_damage(turn, patient)
        conflict.harm_changed(turn, patient, was)
    for side in check.sides:
        if side.skill == "reaction" and side.character in table.state.asleep and check.succeeded(side):
            table.state.asleep.remove(side.character)
            check.took_effect = True
            turn.announce("woke", table.characters[side.character])
    for side in check.sides:
        effects.apply(turn, check, side)
    if risen := transcending(check):
        for side in risen:
            _transcend(turn, table.characters[side.character])
        return
    if check.kind == "round" and table.state.conflict:
        blows.resolve(turn, table.state.conflict, check)
    elif check.pain == "called" and not table.state.conflict:
        blows.begin(turn, check)


def _transcend(turn: Turn, character: Character) -> None:
    turn.tell("transcended", character)
    if turn.state.conflict and (fighter := turn.state.conflict.fighter(character.id)):
        conflict.end(turn, fighter.team)
    withdraw(turn, character)
    character.status = "retired"
    turn.state.epilogues.append(character.id)


def withdraw(turn: Turn, character: Character) -> None:
    """Takes a character out of everything on the table."""
    state, id = turn.state, character.id
    state.departures += 1
    conflict.leave(turn, id, "left")
    for item in character.sheet.gear:
        item.dropped = False
    if fight := state.conflict:
        fight.fighters = [each for each in fight.fighters if each.character != id]
        fight.last_hits = [hit for hit in fight.last_hits if id not in (hit.by, hit.on)]
        fight.instigator = None if fight.instigator == id else fight.instigator
    going_on = [each for each in state.open_checks if _goes_on_without(turn, each, id)]
    for check in [each for each in state.checks if each.side_of(id)]:
        discard(turn, check)
    for use in [side.use for check in state.checks for side in check.sides if side.use and side.use.target == id]:
        use.target = None
    for extra in state.held_for(id):
        rolling.give_back(turn, extra)
    state.held = [each for each in state.held if each.character != id]
    state.requests = [each for each in state.requests if each.character != id]
    state.readings = [each for each in state.readings if id not in (each.character, each.target)]
    state.rest.pop(id, None)
    for ids in (state.asleep, state.epilogues, state.contacts_used):
        ids[:] = [each for each in ids if each != id]
    # A 22 comes last, since its roller leaves too, and takes along any check that is no longer open.
    for check in sorted(going_on, key=lambda each: bool(transcending(each))):
        if check in state.checks and all(side.accepted or side.sheetless for side in check.sides):
            close(turn, check)
    move_on(turn)


def _goes_on_without(turn: Turn, check: Check, character: str) -> bool:
    """Takes someone out of a competition or a group, so that the others keep their rolls."""
    if check.kind == "round" or not (side := check.side_of(character)):
        return False
    fellows = check.sides if check.kind == "competitive" else check.team_of(side)
    others = [each for each in fellows if each is not side]
    if not any(each.faces for each in others):
        return False
    if side.waiting:
        rolling.refund(turn, side)
    foe = check.resister(side)
    check.sides.remove(side)
    # Whoever accepted while ahead of the leaver, and is caught by the roll before, may answer it.
    was, now = side.total, check.lead(others[0]).total
    if foe and foe.total and was and now and was < now and was <= foe.total <= now:
        foe.accepted = False
    if all(each.npc for each in check.sides):
        check.pain = ""
    if check.instigator == character:
        check.instigator = others[0].character
    return True
