"""The Wheel of Fate: inga, the stages that they set, and the gifts that those wake."""

from math import cos, radians, sin
from typing import Annotated

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.games.amadeus.colours import COLOURS, Colour, TypedColour, needs
from rules.games.amadeus.settings import MOST_INGA
from rules.games.amadeus.sheet import Gift
from rules.games.amadeus.state import Character, Table, Turn
from rules.inputs import Digits, Input
from rules.refusals import Refusal, refuse_if
from rules.words import _

LAST_STAGE = 4


class Stirred(BaseModel):
    name: str  # the character's
    gift: str


class Turned(BaseModel):
    """One movement of the wheel, and what came of it."""

    colour: Colour
    by: int
    inga: int
    stage: int
    new_stage: bool
    woke: list[Stirred]
    dimmed: list[Stirred]
    ends_session: bool


class TurnWheel(Input):
    colour: TypedColour
    by: Annotated[int, Field(ge=-MOST_INGA, le=MOST_INGA), Digits] = 1


def stage(table: Table, colour: Colour | None) -> int:
    return sum(table.state.wheel[colour] >= count for count in table.settings.stages) if colour else 0


def next_stage_at(table: Table, colour: Colour) -> int | None:
    inga = table.state.wheel[colour]
    return next((count for count in table.settings.stages if count > inga), None)


def doomed(table: Table) -> bool:
    return stage(table, "black") == LAST_STAGE


def missing(table: Table, character: Character, gift: Gift) -> dict[Colour | None, int]:
    """The regions that are still too low for this gift, and the stage that each must reach."""
    needed = needs(gift.condition, character.sheet.build.colour)
    return {colour: least for colour, least in needed.items() if stage(table, colour) < least}


def inga_short(table: Table, colour: Colour | None, least: int) -> int | None:
    """How many more inga bring a region to a stage, if any number can."""
    return table.settings.stages[least - 1] - table.state.wheel[colour] if colour and least <= LAST_STAGE else None


def move(table: Table, colour: Colour, by: int) -> Turned:
    """Adds or removes inga, as far as the region has room."""
    wheel, was_awake, was_stage = table.state.wheel, _awake(table), stage(table, colour)
    by = max(-wheel[colour], min(by, MOST_INGA - wheel[colour]))
    wheel[colour] += by
    awake, now = _awake(table), stage(table, colour)
    return Turned(
        colour=colour,
        by=by,
        inga=wheel[colour],
        stage=now,
        new_stage=now != was_stage,
        woke=[each for key, each in awake.items() if key not in was_awake],
        dimmed=[each for key, each in was_awake.items() if key not in awake],
        ends_session=colour == "black" and was_stage < now == LAST_STAGE,
    )


def foresee(table: Table, colour: Colour) -> Turned:
    """What one more inga would do, so that a player can choose a mood die knowingly."""
    state = table.state.model_copy(update={"wheel": dict(table.state.wheel)})
    return move(table.model_copy(update={"state": state}), colour, 1)


def why_not_turn(table: Table, colour: Colour, by: int) -> Refusal | None:
    inga = table.state.wheel[colour]
    if 0 <= inga + by <= MOST_INGA:
        return None
    message = _("{colour} has {inga} inga, and a region holds from 0 to {most}.")
    return Refusal("inga_range", message(colour=COLOURS[colour], inga=inga, most=MOST_INGA))


@action(Who.MEMBER, undoable=True)
def turn_wheel(turn: Turn, given: TurnWheel) -> Turned:
    """Adds or removes inga by hand, for an effect from the book. The GM can revoke it."""
    refuse_if(why_not_turn(turn.table, given.colour, given.by))
    turned = move(turn.table, given.colour, given.by)
    if turned.by:
        turn.tell("wheel_turned", turned=turned)
    return turned


def empty(turn: Turn) -> None:
    if any(turn.state.wheel.values()):
        turn.state.wheel = dict.fromkeys(COLOURS, 0)
        turn.tell("wheel_emptied")


def cell(inner: int, outer: int) -> str:
    """The SVG path of the top region between two radii, with an even gap on either side."""

    def corner(radius: int, side: int) -> str:
        angle = side * (radians(180 / len(COLOURS)) - 2 / radius)
        return f"{radius * sin(angle):.1f} {-radius * cos(angle):.1f}"

    return (
        f"M{corner(outer, -1)}A{outer} {outer} 0 0 1 {corner(outer, 1)}"
        f"L{corner(inner, 1)}A{inner} {inner} 0 0 0 {corner(inner, -1)}Z"
    )


def _awake(table: Table) -> dict[tuple[str, str], Stirred]:
    return {
        (character.id, gift.name): Stirred(name=character.name, gift=gift.name)
        for character in table.party
        for gift in character.sheet.build.gifts
        if gift.works(character.sheet.health) and not missing(table, character, gift)
    }
