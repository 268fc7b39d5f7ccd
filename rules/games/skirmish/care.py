"""What the GM does to a sheet by hand: healing, harm, magic and corrections."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.skirmish import flow, revising
from rules.games.skirmish.blows import Roll
from rules.games.skirmish.numbers import NUMBERS, Called, Gauge, Points, TypedNumbers, checked, within
from rules.games.skirmish.sheet import MOST_LODGED, Condition, Lasting, LastingId, Sheet
from rules.games.skirmish.state import Character, Turn, taking_part, touch
from rules.inputs import Digits, Folded, Line, OnCharacter, WithDice
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

MOST_ROUNDS = 99

TypedGauge = Annotated[Gauge, Called]
Rounds = Annotated[int, Field(ge=0, le=MOST_ROUNDS), Digits]
Lodged = Annotated[int, Field(ge=0, le=MOST_LODGED), Digits]


class Change(OnCharacter):
    gauge: TypedGauge = "health"
    amount: Annotated[int, Field(ge=1, le=9999), Digits]


class StopBleeding(OnCharacter, WithDice):
    by: Annotated[Literal["aid", "magic", "failed_magic"], Folded]


class SetEffect(OnCharacter):
    effect: Annotated[LastingId, Folded]
    rounds: Rounds = Field(description="0 ends it.")


class Correct(OnCharacter):
    """Whatever is left out stays as it is."""

    numbers: TypedNumbers = Field({}, description="The build's, which only the GM corrects.")
    left: dict[TypedGauge, Points] = {}
    lodged: Lodged | None = None
    reason: Line = ""


def why_not_heal(sheet: Sheet, gauge: Gauge) -> Refusal | None:
    if sheet.condition.dead:
        return Refusal("dead", _("The dead cannot be healed. Correct their health to bring them back."))
    if sheet.has("no_healing") and gauge != "stamina":
        rounds = sheet.condition.effects["no_healing"].rounds
        return Refusal("no_healing", _("No healing works for another {rounds:round|rounds}.", rounds=rounds))
    return None


@action(Who.GM, undoable=True)
def heal(turn: Turn, given: Change) -> None:
    """Restores health, stamina or the injury gauge, up to its maximum."""
    character = taking_part(turn, given.character)
    sheet, before = character.sheet, character.sheet.left(given.gauge)
    refuse_if(why_not_heal(sheet, given.gauge))
    if before >= sheet[given.gauge]:
        raise Refused("unhurt", _("{gauge} is already full.", gauge=NUMBERS[given.gauge].name))
    sheet.lose(given.gauge, -given.amount)
    turn.tell("gauge_changed", character, gauge=given.gauge, before=before, after=sheet.left(given.gauge))
    changed(turn, character)


@action(Who.GM, undoable=True)
def hurt(turn: Turn, given: Change) -> None:
    """Takes from a gauge directly, past any armour: for a fall, a trap or a spell."""
    character = taking_part(turn, given.character)
    sheet, before = character.sheet, character.sheet.left(given.gauge)
    sheet.lose(given.gauge, given.amount)
    turn.tell("gauge_changed", character, gauge=given.gauge, before=before, after=sheet.left(given.gauge))
    changed(turn, character)


@action(Who.GM, undoable=True)
def stop_bleeding(turn: Turn, given: StopBleeding) -> None:
    """Records a try, as the GM judged it. Under No healing only magic works, and magic that fails deals 1d100."""
    character = taking_part(turn, given.character)
    sheet, backlash = character.sheet, None
    if not sheet.has("bleed"):
        raise Refused("not_bleeding", _("{name} is not bleeding.", name=character.name))
    if given.by == "aid" and sheet.has("no_healing"):
        raise Refused("no_healing", _("Only magic can stop this bleeding."))
    if given.by != "failed_magic":
        del sheet.condition.effects["bleed"]
    elif sheet.has("no_healing"):
        backlash = Roll.of(turn.dice, 100)
        sheet.lose("health", backlash.face)
    turn.announce("bleeding_treated", character, by=given.by, backlash=backlash)
    changed(turn, character)


@action(Who.GM, undoable=True)
def set_effect(turn: Turn, given: SetEffect) -> None:
    """Lays a lasting effect, changes the rounds that it has left, or ends it."""
    character = taking_part(turn, given.character)
    effects = character.sheet.condition.effects
    effects.setdefault(given.effect, Lasting(rounds=0)).rounds = given.rounds
    if not given.rounds:
        del effects[given.effect]
    turn.announce("effect_set", character, effect=given.effect, rounds=given.rounds)
    changed(turn, character)


@action(Who.GM, undoable=True)
def recover(turn: Turn, given: OnCharacter) -> None:
    """Makes a fighter as good as new: full gauges, and no effects."""
    character = taking_part(turn, given.character)
    character.sheet.condition = Condition()
    turn.tell("recovered", character)
    changed(turn, character)


@action(Who.OWNER, undoable=True)
def correct(turn: Turn, given: Correct) -> None:
    """Sets any number on a sheet. At a trusted table, players correct what their own gauges have left."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    sheet, was = character.sheet, character.sheet.model_copy(deep=True)
    if given.numbers:
        turn.must_be_gm()
    sheet.build.numbers |= checked(given.numbers)
    for gauge, left in given.left.items():
        sheet.set_left(gauge, within(left, 0, sheet[gauge], NUMBERS[gauge].name))
    sheet.condition.dead &= not given.left.get("health")
    sheet.condition.lodged = sheet.condition.lodged if given.lodged is None else given.lodged
    values = [
        *(("number", id, was[id], sheet[id]) for id in NUMBERS),
        *(("left", id, was.left(id), sheet.left(id)) for id in given.left),
        ("lodged", "", was.condition.lodged, sheet.condition.lodged),
    ]
    if changes := [each for each in values if each[2] != each[3]]:
        turn.tell("sheet_corrected", character, changes=changes, reason=given.reason)
        changed(turn, character)


def changed(turn: Turn, character: Character) -> None:
    """A change to a fighter may end their turn, or the fight."""
    if turn.state.fight and character.id in turn.state.fight.fighters:
        touch(turn)
        revising.follow_sheets(turn.table, turn.state.fight)
        flow.catch_up(turn)
    else:  # once they are in a fight, an undo would change them behind its back
        turn.relies_on.append(("state", "fight", "fighters", character.id))
