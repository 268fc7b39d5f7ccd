"""The picks that a result gives, and what each of them does."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from rules.actions import GM, Who, action
from rules.checks import OnCheck
from rules.games.starfarers import checks, gear, harm, modifiers, ship
from rules.games.starfarers.checks import Standing
from rules.games.starfarers.sheet import Follower
from rules.games.starfarers.state import Character, Check, Turn
from rules.inputs import NAME_LENGTH, Amount, Id, Line, Slug, Tidy
from rules.refusals import Kind, Refused
from rules.words import _

UNARMED = "unarmed"
UNARMED_HARM = 1


class Choose(OnCheck):
    picks: list[Slug] = Field([], max_length=6, description="From the check's `choice.options`.")
    note: Line = Field("", description="The foe's fix, or the goods that are bought.")
    name: Annotated[str, Field(max_length=NAME_LENGTH), Tidy] = Field(
        "", description="Of a recruit or a broken device."
    )
    weapon: Id | None = Field(None, description=f"In a fight: its id or `{UNARMED}`. By default, the strongest.")
    foe: Id | None = Field(None, description="In a fight: an NPC, who takes the harm and deals their weapon's.")
    fuel: Amount = Field(1, description="How much a resupply takes on.")


@action(Who.MEMBER, undoable=True)
def choose(turn: Turn, given: Choose) -> Standing:
    """Makes the picks that a roll's result gives, and applies them. The GM can make anyone's."""
    check = checks.find_check(turn, given.check, "pick")
    choice, character = check.choice, turn.character(check.sides[0].character)
    assert choice
    if choice.by == GM:
        turn.must_be_gm()
    turn.must_run(character)
    if unknown := [pick for pick in given.picks if pick not in choice.options]:
        message = _("“{name}” is not on offer. Choose from: {names}.", name=unknown[0], names=choice.options)
        raise Refused("no_option", message, options=choice.options)
    if not len(given.picks) == len(set(given.picks)) == choice.count:
        repeats = len(set(given.picks)) < len(given.picks)
        message = _("Pick exactly {count}, with none twice.") if repeats else _("Pick {count} of these.")
        raise Refused("pick_count", message(count=choice.count), count=choice.count)
    check.picks = [option for option in choice.options if option in given.picks]
    check.step, check.choice = "closed", None
    _APPLY[check.move](turn, check, character, given)
    return Standing.of(check, check.sides[0])


def _tell(turn: Turn, check: Check, character: Character, **facts: Any) -> None:
    turn.tell("chose", character, check=check.id, move=check.move, picks=check.picks, **facts)


def _fight(turn: Turn, check: Check, character: Character, given: Choose) -> None:
    weapon = None if given.weapon == UNARMED else character.sheet.best_weapon
    if given.weapon not in (None, UNARMED):
        weapon = gear.among(character.sheet.weapons, given.weapon, character)
    foe = turn.character(given.foe) if given.foe else None
    if foe and not foe.is_npc:
        raise Refused("not_an_npc", _("{name} is not an NPC.", name=foe.name))
    if foe and foe.sheet.harm >= turn.rules.most_harm:
        raise Refused("out_of_action", _("{name} is out of action.", name=foe.name))
    if foe:
        turn.reveal(foe)
    fix = given.note if "fix" in check.picks else ""
    if "fix" in check.picks:
        note = f"{foe.name}: {fix}".rstrip(": ") if foe else fix
        modifiers.grant(turn, check, "fix", 1, note, foe=foe.id if foe else None)
    dealt = (weapon.harm if weapon else UNARMED_HARM) + ("press" in check.picks)
    _tell(turn, check, character, note=fix, dealt=dealt, weapon=weapon and weapon.name, foe=foe and foe.name)
    if foe:
        harm.suffer(turn, foe, dealt, check, cause=character.name)
    if foe and (theirs := foe.sheet.best_weapon):
        harm.suffer(turn, character, theirs.harm, check, cause=foe.name, guarded="guard" in check.picks)
    else:
        check.step = "harm"
        if foe:
            # Undo sits on an action's last line, and the one about the foe's harm is for the GM alone.
            turn.announce("strike_awaited", foe)


def _side_effect(turn: Turn, check: Check, character: Character, given: Choose) -> None:
    if "breaks" in check.picks:
        ship.add_fault(turn, "device", given.name, check)
    if "rattled" in check.picks:
        modifiers.grant(turn, check, "rattled", -1)
    _tell(turn, check, character, note=given.name)


def _ask(turn: Turn, check: Check, character: Character, given: Choose) -> None:
    for question in check.picks:
        modifiers.grant(turn, check, "answer", 1, question=question)
    _tell(turn, check, character)


def _buy(turn: Turn, check: Check, character: Character, given: Choose) -> None:
    if "fuel" in check.picks:
        ship.change_fuel(turn, given.fuel, check)
        _tell(turn, check, character, note=f"{check.fuel:+}")
    else:
        _tell(turn, check, character, note=given.note)


def _hire(turn: Turn, check: Check, character: Character, given: Choose) -> None:
    if "hire" in check.picks:
        if not given.name:
            raise Refused("no_name", _("Give the recruit a name."), Kind.MALFORMED)
        gear.take_on(character, Follower(id=turn.new_id(), name=given.name, note=given.note, check=check.id))
    elif check.sides[0].band != "full":
        modifiers.grant(turn, check, "snub", -turn.rules.recruit_penalty)
    _tell(turn, check, character, note=given.name)


def _critical(turn: Turn, check: Check, character: Character, given: Choose) -> None:
    if "worse" in check.picks:
        harm.mark(turn, character, 1, check)
    else:
        modifiers.grant(turn, check, "dazed" if "dazed" in check.picks else "winded", -1)
    harm_now, most = character.sheet.harm, turn.rules.most_harm
    _tell(turn, check, character, out=harm_now >= most, harm=harm_now, most=most)


_APPLY: dict[str, Callable[[Turn, Check, Character, Choose], None]] = {
    "fight": _fight,
    "work_a_device": _side_effect,
    "find_out": _ask,
    "resupply": _buy,
    "recruit": _hire,
    "critical_hit": _critical,
}
