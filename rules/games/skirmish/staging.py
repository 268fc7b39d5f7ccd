"""The GM sets a fight up, changes its field, and ends it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rules.actions import GM, Who, action
from rules.games.skirmish import effects, flow, maps, rounds
from rules.games.skirmish.grid import LARGEST, SMALLEST, Grid, Terrain, Way
from rules.games.skirmish.state import (
    MOST_FIGHTERS,
    SIDES,
    Character,
    Fight,
    Fighter,
    Turn,
    clear_field,
    in_fight,
    let_go,
    taking_part,
    the_fight,
    touch,
)
from rules.games.skirmish.turns import Square, Standing, carry_on
from rules.inputs import Digits, Flag, Folded, Id, Input, OnCharacter, WithDice
from rules.refusals import Refused
from rules.words import _

Side = Annotated[int, Field(ge=1, le=len(SIDES)), Digits]
# A form has no null, and leaves a blank out.
SideOrNone = Annotated[Side | None, BeforeValidator(lambda side: None if side == "none" else side)]
Length = Annotated[int, Field(ge=SMALLEST, le=LARGEST), Digits]


class SetUp(Input):
    map: Annotated[Literal["open", "ravine", "ruins", "none"], Folded] = Field("open", description="`none`: no grid.")
    width: Length = 8
    height: Length = 8
    sides: dict[Id, SideOrNone] | None = Field(
        None, description="By character; null sits out. By default, the approved against the shown NPCs."
    )


class Reshape(Input):
    width: Length | None = None
    height: Length | None = None
    cover: Flag | None = Field(None, description="Whether obstacles block attacks.")


class Paint(Input):
    squares: list[Square] = Field(min_length=1, max_length=LARGEST**2)
    terrain: Annotated[Literal[Terrain, "open"], Folded]


class Place(OnCharacter):
    side: Side | None = None
    at: Square | None = None
    facing: Annotated[Way, Folded] | None = None


@action(Who.GM, undoable=True)
def set_up_fight(turn: Turn, given: SetUp) -> None:
    """Lays out a fight, which the players do not see until it begins."""
    if turn.state.fight and not turn.state.fight.over:
        raise Refused("fight_on", _("There is a fight on already. End it first."))
    grid = None if given.map == "none" else maps.drawn(given.map, given.width, given.height)
    clear_field(turn)
    turn.state.fight = fight = Fight(grid=grid)
    everyone = [each for each in turn.table.characters.values() if each.sheet.standing and not each.hidden]
    usual = {each.id: 1 + each.is_npc for each in everyone if each.status in ("approved", "npc")}
    for id, side in (usual if given.sides is None else given.sides).items():
        if side:
            _join(turn, fight, turn.in_play(id), side)
    turn.tell("fight_set_up", audience=(GM,))


@action(Who.GM)
def reshape_field(turn: Turn, given: Reshape) -> None:
    """Changes the grid's size, or whether obstacles block attacks. Fighters left outside step back in."""
    fight, grid = _field(turn)
    size = grid.width, grid.height
    grid.width, grid.height = given.width or grid.width, given.height or grid.height
    grid.terrain = {square: kind for square, kind in grid.terrain.items() if grid.holds(square)}
    if given.cover not in (None, grid.cover):
        grid.cover = not grid.cover
        turn.tell("cover_set", audience=None if fight.round else (GM,), cover=grid.cover)
    for square, id in fight.taken.items():
        if not grid.holds(square):
            maps.stand(fight, id)
    touch(turn, same_attack=size == (grid.width, grid.height))
    if (before := turn.state.before) and before.fight.grid:  # the new rule may be why the attack is voided
        before.fight.grid.cover = grid.cover
    flow.catch_up(turn)


@action(Who.GM)
def paint(turn: Turn, given: Paint) -> None:
    """Paints terrain on squares, or clears it with `open`. A stroke passes over anyone in its way."""
    fight, grid = _field(turn)
    free = [square for square in given.squares if _on(grid, square) not in fight.taken]
    if not free:
        raise Refused("square_taken", _("Somebody is standing there."))
    _lay(fight, free, given.terrain)
    if turn.state.before:  # voiding the attack takes back its damage, and not the paint
        _lay(turn.state.before.fight, free, given.terrain)
    touch(turn, same_attack=True)
    flow.catch_up(turn)


@action(Who.GM, undoable=True)
def place_fighter(turn: Turn, given: Place) -> None:
    """Adds a fighter, or changes their side, square or facing. Once initiative is settled, they wait a round."""
    fight, character = the_fight(turn), taking_part(turn, given.character)
    joins = character.id not in fight.fighters
    if joins:
        _join(turn, fight, character, given.side or 1 + character.is_npc)
    fighter = fight.fighters[character.id]
    if given.at and given.at != fighter.at:
        grid = _field(turn)[1]
        if _on(grid, given.at) in fight.taken:
            raise Refused("square_taken", _("Somebody is standing there."))
        if given.at in grid.terrain:
            raise Refused("square_blocked", _("A fighter stands only on open ground."))
        fighter.at = given.at
    fighter.side, fighter.facing = given.side or fighter.side, given.facing or fighter.facing
    if fight.round:
        turn.announce("fighter_placed", character, joins=joins, side=fighter.side, at=fighter.at)
    _changed(turn)


@action(Who.GM, undoable=True)
def remove_fighter(turn: Turn, given: OnCharacter) -> None:
    """Takes a fighter off the field."""
    character = in_fight(turn, given.character)
    turn.tell("fighter_removed", character).audience = None if the_fight(turn).round else (GM,)
    leave(turn, character)


@action(Who.GM)
def begin_fight(turn: Turn, given: WithDice) -> Standing:
    """Shows the players the field and its NPCs, and starts the first round."""
    fight = the_fight(turn)
    if fight.round:
        raise Refused("fight_on", _("The fight has already begun."))
    if len(rounds.sides_standing(turn.table, fight)) < 2:
        raise Refused("one_side", _("A fight needs fighters standing on two sides."))
    for id in fight.fighters:
        turn.reveal(turn.table.characters[id])
    rounds.start(turn, fight)
    touch(turn)
    return carry_on(turn)


@action(Who.GM, undoable=True)
def end_fight(turn: Turn, given: Input) -> None:
    """Clears the field, whether or not a side has won. Wounds and effects stay on the sheets."""
    turn.tell("fight_ended", audience=None if the_fight(turn).round else (GM,))
    clear_field(turn)


def enlist(turn: Turn, npc: Character) -> None:
    """A foe who is made while a fight is being set up takes the field, if there is room."""
    fight = turn.state.fight
    if not fight or fight.round or len(fight.fighters) >= MOST_FIGHTERS:
        return
    grid = fight.grid
    if not grid or len(grid.terrain) + len(fight.fighters) < grid.width * grid.height:
        _join(turn, fight, npc, 2)
        touch(turn)


def leave(turn: Turn, character: Character) -> None:
    """An open exchange that they were part of is dropped."""
    fight, id = turn.state.fight, character.id
    if fight and fight.fighters.pop(id, None):
        let_go(turn, [id])
        exchange = fight.exchange
        if exchange and id in (exchange.attacker, *(blow.target for blow in exchange.blows)):
            if exchange.open:
                turn.tell("exchange_voided", exchange=exchange, voids=None)
                fight.steps = [step for step in fight.steps if step.kind == "counter"]
            fight.exchange = None
        fight.steps = [step for step in fight.steps if id not in (step.who, step.foe)]
        if fight.active == id:
            fight.active = None
        _changed(turn)


def _join(turn: Turn, fight: Fight, character: Character, side: int) -> None:
    if len(fight.fighters) >= MOST_FIGHTERS:
        raise Refused("too_many_fighters", _("A fight holds {most} fighters at most.", most=MOST_FIGHTERS))
    fight.fighters[character.id] = Fighter(side=side, done=not fight.rolling)
    maps.stand(fight, character.id)
    if fight.round:
        turn.reveal(character)
    if fight.rolling:
        effects.set_running(character.sheet)


def _field(turn: Turn) -> tuple[Fight, Grid]:
    fight = the_fight(turn)
    if not fight.grid:
        raise Refused("no_grid", _("This fight has no grid."))
    return fight, fight.grid


def _on(grid: Grid, square: str) -> str:
    if not grid.holds(square):
        raise Refused("off_the_grid", _("{square} is off the field.", square=square.upper()))
    return square


def _lay(fight: Fight, squares: list[str], terrain: Terrain | Literal["open"]) -> None:
    assert fight.grid
    for square in (each for each in squares if each not in fight.taken):
        if terrain == "open":
            fight.grid.terrain.pop(square, None)
        else:
            fight.grid.terrain[square] = terrain


def _changed(turn: Turn) -> None:
    touch(turn)
    flow.catch_up(turn)
