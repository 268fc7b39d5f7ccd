"""Copying a character in from the book. The app holds no budget to check it against: the GM does that."""

from random import Random

from pydantic import Field

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.amadeus import describe, ready
from rules.games.amadeus.abilities import ABILITIES, TypedAbility, TypedModifier, TypedRank, read_ability
from rules.games.amadeus.colours import TypedColour
from rules.games.amadeus.sheet import Build, Level, Points
from rules.games.amadeus.state import Character, Turn
from rules.inputs import Name, OnCharacter, Serial
from rules.refusals import Refused
from rules.words import _

_SPREADS = ("A+ A B B C D", "S B+ B C C D", "A A B+ C C C", "A B+ B+ B C D+")


class Seen(OnCharacter):
    revision: Serial | None = Field(None, description="The character's, as you saw it.")


class Edit(Seen):
    """Whatever is left out stays as it is."""

    level: Level | None = None
    god: Name | None = None
    colour: TypedColour | None = None
    ranks: dict[TypedAbility, TypedRank] = {}
    modifiers: dict[TypedAbility, TypedModifier] = {}
    base_vitality: Points | None = Field(None, description="0 goes back to the one that Warfare and Spirit give.")


def editable(turn: Turn, id: str, revision: int | None = None) -> Character:
    character = turn.character(id)
    if not character.being_built:
        must_be_trusted(turn)
    turn.must_have_seen(character, revision)
    return character


@action(Who.OWNER, undoable=True)
def build(turn: Turn, given: Edit) -> None:
    """Sets parts of the build. After approval it is a logged correction, for the GM or a trusted table."""
    character = editable(turn, given.character, given.revision)
    build = character.sheet.build
    before = describe.values(build)
    build.level, build.god = given.level or build.level, given.god or build.god
    build.colour = given.colour or build.colour
    for id, rank in given.ranks.items():
        build.abilities[id] = build.ability(id).model_copy(update={"rank": rank})
    for id, modifier in given.modifiers.items():
        build.abilities[id] = build.ability(id).model_copy(update={"modifier": modifier})
    if given.base_vitality is not None:
        build.base_vitality = given.base_vitality or None
    changes = describe.changes(before, describe.values(build))
    if changes and not character.being_built:
        turn.tell("corrected", character, changes=changes)


@action(Who.OWNER, undoable=True)
def surprise_me(turn: Turn, given: Seen) -> None:
    """Replaces the build with a random one, whose god and gifts are this app's inventions."""
    character = editable(turn, given.character, given.revision)
    if not character.being_built:
        raise Refused("approved", _("{name} is already approved.", name=character.name))
    character.sheet.build, character.sheet.used = random_build(turn.dice.chance), {}
    turn.tell("surprised", character)


def random_build(chance: Random) -> Build:
    builds = [each.sheet.build for each in ready.ready_characters().values()]
    parent, stranger = chance.sample(builds, 2)
    grades = chance.sample(chance.choice(_SPREADS).split(), len(ABILITIES))
    gifts = [*chance.sample(parent.gifts, 2), chance.choice(stranger.gifts)]
    return Build(
        god=parent.god,
        colour=parent.colour,
        abilities=dict(zip(ABILITIES, map(read_ability, grades), strict=True)),
        gifts=[gift.model_copy(update={"id": f"g{number}"}) for number, gift in enumerate(gifts, 1)],
    )
