"""The insight table, and how its lasting effects run down."""

from dataclasses import dataclass
from typing import Literal

from rules.games.skirmish.sheet import Lasting, LastingId, Sheet
from rules.words import Text, _, _in

EffectId = Literal[LastingId, "critical", "death", "push", "pierce"]

CRITICAL_DAMAGE = 30
ROUNDS: dict[LastingId, int] = {"subdue": 4, "bleed": 3, "no_healing": 12, "taunt": 2}  # the others are rolled


@dataclass(frozen=True)
class Effect:
    name: Text
    about: Text


# In the order of the die's faces.
EFFECTS: dict[EffectId, Effect] = {
    "critical": Effect(_in("effect", "Critical"), _("30 more damage, counted as base damage.")),
    "stun": Effect(_in("effect", "Stun"), _("For 1d10 rounds: no turn, no contest and no defence.")),
    "subdue": Effect(_in("effect", "Subdue"), _("For 4 rounds: no moving, though attacking is allowed.")),
    "bleed": Effect(_in("effect", "Bleed"), _("For 3 rounds: 1d50 health and 1d50 of the injury gauge, each round.")),
    "death": Effect(_in("effect", "Instant death"), _("A 100 on 1d100 kills. Anything else adds 30 damage.")),
    "push": Effect(_in("effect", "Push"), _("Driven back 1d3+1 squares, then subdued on a 1 or 2 of 1d10.")),
    "pierce": Effect(_in("effect", "Pierce"), _("Armour and shield do not count against this blow.")),
    "no_healing": Effect(
        _in("effect", "No healing"),
        _("For 12 rounds: no healing. Only magic stops bleeding; a failed try deals 1d100."),
    ),
    "taunt": Effect(
        _in("effect", "Taunt"),
        _("For 2 rounds: notices no attack, moves 3 further, and strikes all around but behind, with no base damage."),
    ),
    "pain": Effect(_in("effect", "Pain"), _("No shield for 1d3 rounds, and 1d10 stamina lost.")),
}
CRITICALS: tuple[EffectId, ...] = ("critical", "death")  # which add to the base damage
LASTING: tuple[LastingId, ...] = ("stun", "subdue", "bleed", "no_healing", "taunt", "pain")


def on_face(face: int) -> EffectId:
    return list(EFFECTS)[face - 1]


def lay(sheet: Sheet, effect: LastingId, rounds: int) -> None:
    """A repeated effect keeps the longer duration."""
    held = sheet.condition.effects.setdefault(effect, Lasting(rounds=rounds))
    if rounds >= held.rounds:
        held.rounds, held.fresh = rounds, True


def bleeds(sheet: Sheet) -> bool:
    return sheet.standing and sheet.has("bleed") and sheet.condition.effects["bleed"].running


def set_running(sheet: Sheet) -> None:
    """Starts a round for this sheet. What it brought into the fight counts from the first."""
    for each in sheet.condition.effects.values():
        each.fresh, each.running = False, True


def run_down(sheet: Sheet) -> list[LastingId]:
    """Ends a round for this sheet, and returns the effects that wore off."""
    effects = sheet.condition.effects
    for each in effects.values():
        each.rounds -= not each.fresh
    sheet.condition.effects = {id: each for id, each in effects.items() if each.rounds > 0}
    return [id for id, each in effects.items() if each.rounds <= 0]
