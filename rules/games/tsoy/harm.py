"""Damage, the damage check that follows it, and what healing takes away."""

from rules.games.tsoy import rolling
from rules.games.tsoy.check import Check, Occasion
from rules.games.tsoy.opening import discard, open_check
from rules.games.tsoy.sheet import Sheet, Wound
from rules.games.tsoy.skills import SKILLS, STAY_UP, PoolId
from rules.games.tsoy.state import Character, Rest, State, Turn
from rules.refusals import Refusal
from rules.words import _

MOST_WOUNDS = 30


def shrugs_off(sheet: Sheet) -> int:
    """The highest damage total at which a damage check cannot fail."""
    return sheet.score(STAY_UP) + 2


def open_of_kind(state: State, character: str, kind: str) -> Check | None:
    return next((check for check, _side in state.open_sides(character) if check.kind == kind), None)


def hurt(
    turn: Turn, character: Character, amount: int, cause: str, pool: PoolId | None, skill: str | None = None
) -> Check | None:
    """Adds a wound, and opens its damage check, not yet rolled, unless that cannot fail."""
    harm = character.sheet.harm
    wound = Wound(id=turn.new_id(), amount=amount, cause=cause, skill=skill)
    if amount:
        harm.wounds.append(wound)
        turn.state.rest.setdefault(character.id, Rest()).hurt += 1
    if turn.state.conflict and (fighter := turn.state.conflict.fighter(character.id)):
        fighter.damage += amount
    if len(harm.wounds) > MOST_WOUNDS:
        harm.wounds[0].amount += harm.wounds.pop(1).amount
    turn.tell("damaged", character, amount=amount, cause=cause, skill=skill, damage=harm.damage)
    if not amount or harm.damage <= shrugs_off(character.sheet):
        return None
    side = rolling.new_side(character, SKILLS[STAY_UP], pool)
    side.owes_toll = False
    # Even the need for one would tell the players an NPC's Stay Up.
    check = Check(id=turn.new_id(), kind="damage", sides=[side], wound=wound, target=harm.damage, gm_only=side.npc)
    return open_check(turn, check)


def follow_damage(turn: Turn, character: Character) -> None:
    """An open damage check must reach the total as it now stands. If it cannot fail, it need not be rolled."""
    if not (check := open_of_kind(turn.state, character.id, "damage")):
        return
    damage = character.sheet.harm.damage
    check.target = max(1, damage)  # with no target, it would go by its level
    if check.sides[0].waiting and damage <= shrugs_off(character.sheet):
        discard(turn, check)


def step_down(turn: Turn, character: Character, cause: str) -> bool:
    """Unhurt to bloodied, or bloodied to broken; False for one who is broken already."""
    harm = character.sheet.harm
    if harm.state == "broken":
        return False
    harm.state, harm.cause = "bloodied" if harm.state == "unhurt" else "broken", cause
    harm.since = turn.table.seq + 1
    return True


def why_no_healing(patient: Character) -> Refusal | None:
    if patient.sheet.harm.damage or patient.sheet.harm.state != "unhurt":
        return None
    return Refusal("unhurt", _("{name} has nothing to heal.", name=patient.name))


def open_healing(turn: Turn, patient: Character, occasion: Occasion) -> Check:
    side = rolling.new_side(patient, SKILLS[STAY_UP])
    side.owes_toll, side.any_pool = False, True
    return open_check(turn, Check(id=turn.new_id(), kind="healing", sides=[side], occasion=occasion, gm_only=side.npc))


def mend(turn: Turn, character: Character, level: int) -> None:
    """Takes `level` off the damage, oldest first; any success is also one step back."""
    harm, before, left = character.sheet.harm, character.sheet.harm.damage, level
    for wound in harm.wounds:
        wound.amount, left = max(0, wound.amount - left), max(0, left - wound.amount)
    harm.wounds = [wound for wound in harm.wounds if wound.amount]
    was = harm.state
    if level:
        harm.state, harm.cause = ("bloodied", harm.cause) if harm.state == "broken" else ("unhurt", "")
    amount = before - harm.damage
    turn.tell("healed", character, level=level, amount=amount, damage=harm.damage, state=harm.state, was=was)
