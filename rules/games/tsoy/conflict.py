"""The Pain from within: who is in it, how its rounds follow one another, and how it ends."""

from rules.games.tsoy import harm, rolling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.opening import discard, open_check, roll_side
from rules.games.tsoy.sheet import HARM_STATES, Harm
from rules.games.tsoy.skills import all_skills
from rules.games.tsoy.state import Character, Conflict, Exit, Fighter, Hit, Team, Turn
from rules.inputs import LINE_LENGTH

MOST_FIGHTERS = 24


def other(team: Team) -> Team:
    return "b" if team == "a" else "a"


def enter(conflict: Conflict, character: Character, team: Team, intention: str = "") -> Fighter:
    fighter = Fighter(character=character.id, name=character.name, team=team, intention=intention)
    if was := next((each for each in conflict.fighters if each.character == character.id), None):
        # Brought back in, they still show what they took, less any healing since.
        fighter.damage = min(was.damage, character.sheet.harm.damage)
        fighter.state = min(was.state, character.sheet.harm.state, key=list(HARM_STATES).index)
    conflict.fighters = [each for each in conflict.fighters if each.character != character.id] + [fighter]
    return fighter


def side_for(turn: Turn, conflict: Conflict, fighter: Fighter, last: Side | None) -> Side:
    """A fighter's side of a round, with the choices of their `last` carried over."""
    character = turn.table.characters[fighter.character]
    skill, pool = (all_skills(turn.rules).get(last.skill), last.pool) if last else (None, None)
    # Stay Up's pool is chosen afresh, unless it is needed for the toll and can pay it.
    pays_toll = pool and character.sheet.harm.state == "broken" and character.sheet.pools[pool].current
    side = rolling.new_side(character, skill, pool if pays_toll else None)
    side.team = fighter.team if fighter.team in conflict.shared else ""
    side.touches_wound = last.touches_wound if last and conflict.round > 1 else True
    side.target = last.target if last and conflict.fighter(last.target) else conflict.foes(fighter)[0].character
    if last:
        side.weapon, side.armour = (rolling.renewed(character.sheet, each) for each in (last.weapon, last.armour))
    return side


def start_round(turn: Turn, conflict: Conflict, last: Check) -> None:
    sides = [side_for(turn, conflict, each, last.side_of(each.character)) for each in conflict.standing()]
    check = Check(
        id=turn.new_id(),
        kind="round",
        sides=sides,
        instigator=conflict.instigator,
        ties_lose=turn.rules.tie_hurts_instigator,
    )
    rolling.line_up(check)
    conflict.check = open_check(turn, check).id


def wound(turn: Turn, character: Character, hits: list[Hit], amount: int) -> None:
    """All that a character takes at once is one wound, with one damage check, paid from the heaviest hit's pool."""
    finish_damage_check(turn, character.id)
    heaviest = max(hits, key=lambda hit: hit.amount)
    cause = ", ".join(hit.by_name for hit in hits)[:LINE_LENGTH]
    check = harm.hurt(turn, character, amount, cause, heaviest.pool, heaviest.skill)
    if check and character.is_npc:
        roll_damage_check(turn, check)


def roll_damage_check(turn: Turn, check: Check) -> None:
    """One that holds is over at once, and so is one of the broken: no die could better either."""
    (side,) = check.sides
    roll_side(turn, check, side)
    if check.succeeded(side) or turn.table.characters[side.character].sheet.harm.state == "broken":
        close_damage_check(turn, check)


def finish_damage_check(turn: Turn, character: str) -> None:
    if check := harm.open_of_kind(turn.state, character, "damage"):
        if check.sides[0].waiting:
            roll_side(turn, check, check.sides[0])
        close_damage_check(turn, check)


def close_damage_check(turn: Turn, check: Check) -> None:
    (side,) = check.sides
    side.accepted = check.took_effect = True
    character, cause = turn.table.characters[side.character], check.wound.cause if check.wound else ""
    held = bool(check.succeeded(side))
    stepped = not held and harm.step_down(turn, character, cause)
    fighting = turn.state.in_pain(character.id)
    if not (stepped and fighting and character.is_npc):  # which `shaken` tells to everyone
        state = character.sheet.harm.state
        turn.tell("damage_settled", character, held=held, stepped=stepped, state=state, cause=cause)
    if stepped:
        shaken(turn, character)


def shaken(turn: Turn, character: Character, told: bool = False) -> None:
    """Just bloodied or broken: they may change their intention freely, unless they drop out of a shared fate."""
    if not (conflict := turn.state.conflict) or not (fighter := conflict.fighter(character.id)):
        return
    fighter.free_change, fighter.state = True, character.sheet.harm.state
    if character.is_npc and not told:
        turn.announce("npc_shaken", character, state=fighter.state)
    if fighter.state == "broken" and fighter.team in conflict.shared:
        leave(turn, character.id, "broken")


def harm_changed(turn: Turn, character: Character, was: Harm) -> None:
    """Keeps the conflict level with harm that changed by other means than a blow."""
    if not (conflict := turn.state.conflict) or not (fighter := conflict.fighter(character.id)):
        return
    now, steps = character.sheet.harm, list(HARM_STATES)
    fighter.damage = max(0, fighter.damage + now.damage - was.damage)
    if steps.index(now.state) > steps.index(was.state):
        shaken(turn, character)
    else:
        fighter.state = min(fighter.state, now.state, key=steps.index)


def even_shares(conflict: Conflict, team: Team) -> dict[str, int]:
    """The odd points go to those who have taken the least."""
    members = conflict.standing(team)
    each, odd = divmod(sum(hit.amount for hit in conflict.undivided[team]), len(members))
    freshest = sorted(members, key=lambda member: member.damage)[:odd]
    return {member.character: each + (member in freshest) for member in members}


def divide(turn: Turn, conflict: Conflict, team: Team, shares: dict[str, int] | None = None) -> None:
    if team not in conflict.undivided:
        return
    shares = shares or even_shares(conflict, team)
    hits = conflict.undivided.pop(team)
    taking = [(turn.table.characters[id], amount) for id, amount in shares.items() if amount]
    turn.tell("damage_divided", shares=[{"name": each.name, "amount": amount} for each, amount in taking])
    conflict.last_hits = [hit for hit in conflict.last_hits if hit not in hits] + [
        hits[0].model_copy(update={"on": each.id, "on_name": each.name, "amount": amount}) for each, amount in taking
    ]
    for character, amount in taking:
        wound(turn, character, hits, amount)


def end_declarations(turn: Turn) -> None:
    """A free change lapses with its round. One that `catch_up` then earns is for the next."""
    for fighter in turn.state.conflict.fighters if turn.state.conflict else ():
        fighter.free_change = False


def catch_up(turn: Turn, npcs_only: bool = False) -> None:
    """Settles what the last round left open: damage is divided evenly, and damage checks stand as they fall."""
    if not (conflict := turn.state.conflict):
        return
    due = [each for each in conflict.standing() if not npcs_only or turn.table.characters[each.character].is_npc]
    for team in list(conflict.undivided):
        if all(member in due for member in conflict.standing(team)):
            divide(turn, conflict, team)
    for fighter in due:
        finish_damage_check(turn, fighter.character)


def leave(turn: Turn, character: str, why: Exit) -> None:
    """Takes a fighter out. If they were the last of their side, the other side has won."""
    if not (conflict := turn.state.conflict) or not (fighter := conflict.fighter(character)):
        return
    divide(turn, conflict, fighter.team)
    if fighter.out or turn.state.conflict is not conflict:
        return  # their share of the damage has already put them out
    fighter.out = why
    turn.announce("left_pain", turn.table.characters[character], why=why)
    if not (comrades := conflict.standing(fighter.team)):
        end(turn, other(fighter.team))
    elif (check := turn.state.round) and (side := check.side_of(character)):
        if side.waiting:
            rolling.refund(turn, side)
        check.sides.remove(side)
        for each in check.sides:
            if each.target == character and (foe := conflict.fighter(each.character)):
                each.target, foe.free_change = comrades[0].character, True


def end(turn: Turn, winners: Team | None) -> None:
    if not (conflict := turn.state.conflict):
        return
    if (check := turn.state.round) and not check.took_effect:
        discard(turn, check)
    turn.state.conflict = None
    for team in list(conflict.undivided):
        divide(turn, conflict, team)
    for fighter in conflict.fighters:
        for item in turn.table.characters[fighter.character].sheet.gear:
            item.dropped = False
    victors = conflict.standing(winners) if winners else []
    turn.state.victors = {
        each.character: turn.new_id() for each in victors if not turn.table.characters[each.character].is_npc
    }
    won = [{"name": turn.table.characters[each.character].name, "intention": each.intention} for each in victors]
    turn.tell("pain_ended", winners=won, rounds=conflict.round)
