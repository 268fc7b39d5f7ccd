"""What a fighter does in a round."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from rules.actions import Who, action
from rules.games.skirmish import flow, ranges, rounds, striking
from rules.games.skirmish.blows import Exchange
from rules.games.skirmish.grid import TERRAINS
from rules.games.skirmish.sheet import MOST_ENTRIES, Weapon
from rules.games.skirmish.state import Before, Character, Fight, Turn, attack_id, in_fight, the_fight, touch
from rules.inputs import Digits, Id, Input, OnCharacter, WithDice, squeeze
from rules.refusals import Kind, Refused, refuse_if
from rules.words import _

FURTHEST = 99

Square = Annotated[
    str,
    Field(pattern=r"^[a-z][1-9][0-9]?$", description="A column's letter and a row's number, such as `c4`."),
    BeforeValidator(lambda value: squeeze(value) if isinstance(value, str) else value),
]
Entry = Annotated[int, Field(ge=1, le=MOST_ENTRIES, description="Its place in the sheet's list, from 1."), Digits]


class Initiative(WithDice):
    character: Id | None = Field(None, description="By default, all of yours who have yet to roll; for a GM, everyone.")
    npcs_only: bool = False


class Move(OnCharacter):
    to: Square


class Attack(OnCharacter, WithDice):
    target: Id
    weapon: Entry = 1
    distance: Annotated[int, Field(ge=1, le=FURTHEST), Digits] = Field(1, description="Only counts with no grid.")


class TakeStep(WithDice):
    step: Id | None = Field(None, description="The pending step's id: if another is pending by now, nothing is done.")
    choice: Id | None = None


class EndTurn(OnCharacter, WithDice):
    pass


class Waiting(BaseModel):
    step: str
    kind: str
    character: str
    choices: list[str] = Field(description="Empty for a roll, and for anyone who may not choose.")


class Standing(BaseModel):
    """Where the fight has got to."""

    round: int
    active: str | None
    over: bool
    exchange: Exchange | None
    waiting: Waiting | None


@action(Who.MEMBER)
def roll_initiative(turn: Turn, given: Initiative) -> Standing:
    """Rolls 1d10 for this round's order."""
    fight = the_fight(turn)
    if given.character:
        turn.must_run(in_fight(turn, given.character))
    due = rounds.yet_to_roll(turn.table, fight)
    rollers = [each for each in due if each.run_by(turn.actor) and given.character in (None, each.id)]
    if given.npcs_only:
        rollers = [each for each in rollers if each.is_npc]
    if not rollers:
        raise Refused("initiative_not_due", _("There is no initiative to roll just now."))
    turn.tell("initiative_rolled", rolls=rounds.roll_for(turn, fight, rollers), again=False)
    touch(turn)
    return carry_on(turn)


@action(Who.OWNER, undoable=True)
def move(turn: Turn, given: Move) -> None:
    """Walks to a square by the cheapest path, with any movement stance that it takes. A move can be made in parts."""
    fight, character = _on_turn(turn, given.character)
    if character.sheet.has("subdue"):
        raise Refused("subdued", _("{name} is subdued, and cannot move.", name=character.name))
    if fight.grid and (terrain := fight.grid.terrain.get(given.to)):
        message = _("{square} is not a square to stand on: {terrain}. Choose a lit one.")
        raise Refused("out_of_reach", message(square=given.to.upper(), terrain=TERRAINS[terrain]))
    if not (route := ranges.routes(fight, character).get(given.to)):
        message = _("{name} cannot get to {square} with {left:square|squares} of movement.")
        left = ranges.steps_left(fight, character)
        raise Refused("out_of_reach", message(name=character.name, square=given.to.upper(), left=left))
    fighter = fight.fighters[character.id]
    turn.announce("moved", character, start=fighter.at, to=given.to, cost=route.cost, stances=route.stances)
    fighter.at, fighter.facing = given.to, route.facing
    fight.walked += route.cost
    touch(turn)


@action(Who.OWNER, undoable=True)
def attack(turn: Turn, given: Attack) -> Standing:
    """Attacks a fighter with lower initiative, which ends the turn. The exchange runs until it needs somebody."""
    fight, character = _on_turn(turn, given.character)
    target, weapon = in_fight(turn, given.target), weapon_of(character, given.weapon)
    refuse_if(ranges.why_not_target(fight, character, target))
    refuse_if(ranges.why_not_reach(turn.table, fight, character, target, weapon, given.distance))
    touch(turn)
    conditions = {id: turn.table.characters[id].sheet.condition for id in fight.fighters}
    turn.state.before = Before(id=turn.new_id(), fight=fight, conditions=conditions).model_copy(deep=True)
    fight.fighters[character.id].done = True
    turn.announce("attacked", character, target=target.name, weapon=weapon.name, attack=attack_id(turn))
    striking.begin(turn, fight, character, target, weapon, given.distance)
    return carry_on(turn, character.id)


@action(Who.MEMBER, undoable=True)
def take_step(turn: Turn, given: TakeStep) -> Standing:
    """Makes the roll or the choice that the fight is waiting for. The GM can make it for anyone."""
    now = flow.pending(turn.table)
    if not now or given.step not in (None, now.step.id):
        raise Refused("stale", _("The fight has moved on from that step."), Kind.STALE)
    turn.must_run(now.who)
    kind, choice = flow.KINDS[now.step.kind], given.choice or ""
    choices = kind.choices(now)
    if choice not in (choices or [""]):
        message = _("Choose one of these: {names}.", names=list(choices)) if choices else _("This step is only a roll.")
        raise Refused("no_choice", message, choices=list(choices))
    if choices:
        # A stance or a weapon is told by its name; any other choice by its id, for each reader's language.
        label = choices[choice] if choice.isdigit() else ""
        turn.announce("chose", now.who, kind=now.step.kind, choice=choice, label=label, attack=attack_id(turn))
    del now.fight.steps[0]
    if kind.needed(now):
        kind.run(turn, now, choice)
    touch(turn, same_attack=True)
    return carry_on(turn, now.who.id)


@action(Who.OWNER, undoable=True)
def end_turn(turn: Turn, given: EndTurn) -> Standing:
    """Ends a turn without attacking."""
    fight, character = _on_turn(turn, given.character)
    fight.fighters[character.id].done = True
    turn.announce("turn_ended", character)
    touch(turn)
    return carry_on(turn)


@action(Who.GM)
def void(turn: Turn, given: Input) -> None:
    """Voids the last attack, with all that followed from it, and gives the attacker their turn back."""
    fight, before = the_fight(turn), turn.state.before
    if not (fight.exchange and (before or fight.exchange.open)):
        raise Refused("nothing_to_void", _("The fight has moved on. Correct the sheets instead."))
    turn.tell("exchange_voided", exchange=fight.exchange, voids=attack_id(turn))
    if before:
        turn.state.fight = before.fight
        for id, condition in before.conditions.items():
            turn.table.characters[id].sheet.condition = condition
    else:
        if fight.active and not fight.exchange.counter:
            fight.fighters[fight.active].done = False
        fight.exchange, fight.steps = None, []
    touch(turn)
    flow.catch_up(turn)


def weapon_of(character: Character, number: int) -> Weapon:
    arms = character.sheet.arms
    if number > len(arms):
        raise Refused("no_weapon", _("{name} has no such weapon.", name=character.name))
    return arms[number - 1]


def carry_on(turn: Turn, acting: str | None = None) -> Standing:
    fight, waiting = the_fight(turn), None
    played = turn.table.characters.get(turn.acted_for)
    # A GM's own character is rolled as a player's, or a second GM's would undo the first's choice of dice.
    if turn.actor.gm and not (played and not played.is_npc and played.owner == turn.actor.id):
        fight.real_dice = turn.dice.typed
    flow.advance(turn, acting)
    if now := flow.pending(turn.table):
        choices = list(flow.KINDS[now.step.kind].choices(now)) if now.who.run_by(turn.actor) else []
        waiting = Waiting(step=now.step.id, kind=now.step.kind, character=now.who.id, choices=choices)
    return Standing(round=fight.round, active=fight.active, over=fight.over, exchange=fight.exchange, waiting=waiting)


def _on_turn(turn: Turn, id: str) -> tuple[Fight, Character]:
    fight, character = the_fight(turn), in_fight(turn, id)
    refuse_if(ranges.why_not_now(turn.table, fight, character))
    return fight, character
