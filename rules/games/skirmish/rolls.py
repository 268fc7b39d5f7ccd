"""A single roll from the sheet, outside any exchange. It changes nothing but the log."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.actions import GM, Who, action
from rules.games.skirmish import effects
from rules.games.skirmish.blows import Damage, Roll
from rules.games.skirmish.numbers import NUMBERS
from rules.games.skirmish.state import Turn, taking_part
from rules.games.skirmish.turns import Entry, weapon_of
from rules.inputs import Digits, Flag, Folded, OnCharacter, WithDice
from rules.words import Text, _, _in

What = Literal["hit", "defence", "insight", "initiative", "effect", "damage"]

NAMES: dict[What, Text] = {
    "hit": NUMBERS["hit"].name,
    "defence": NUMBERS["defence"].name,
    "insight": NUMBERS["insight"].name,
    "initiative": _in("skirmish", "Initiative"),
    "effect": _("Insight table"),
    "damage": _in("skirmish", "Damage"),
}


class LoneRoll(OnCharacter, WithDice):
    what: Annotated[What, Folded]
    weapon: Entry = Field(1, description="For damage.")
    bonus: Annotated[int, Field(ge=-99, le=99), Digits] = 0
    to_gm: Flag = False


class Rolled(BaseModel):
    what: What
    roll: Roll
    total: int
    weapon: str = ""
    damage: Damage | None = None
    effect: effects.EffectId | None = None


@action(Who.OWNER)
def roll(turn: Turn, given: LoneRoll) -> Rolled:
    """Rolls one of the sheet's dice on its own: a d10 with its modifier, the insight table, or a weapon's damage."""
    character, what = taking_part(turn, given.character), given.what
    sheet = character.sheet
    turn.dice.roller, turn.dice.purpose = character.name, NAMES[what]
    if what == "damage":
        weapon = weapon_of(character, given.weapon)
        damage = Damage.of(turn.dice, weapon, turn.rules.might_die)
        die = damage.die.model_copy(update={"bonus": sheet["base_damage"] + given.bonus})
        rolled = Rolled(what=what, roll=die, total=die.total + damage.critical, weapon=weapon.name, damage=damage)
    elif what == "effect":
        die = Roll.of(turn.dice)
        rolled = Rolled(what=what, roll=die, total=die.face, effect=effects.on_face(die.face))
    else:
        die = Roll.of(turn.dice, bonus=given.bonus + (0 if what == "initiative" else sheet[what]))
        rolled = Rolled(what=what, roll=die, total=die.total)
    event = turn.announce("rolled", character, **dict(rolled))
    if given.to_gm:
        event.audience = (GM, turn.actor.id)
    return rolled
