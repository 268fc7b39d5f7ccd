"""Dice that belong to no rule, such as `2d6+3`."""

import re
import unicodedata
from dataclasses import dataclass

from pydantic import BaseModel, Field

from rules.actions import GM, AnyTurn, Who, action
from rules.common.talk import Speaking, speaker
from rules.inputs import DASHES, Flag, Line, Phrase, WithDice
from rules.refusals import Refused
from rules.words import _

MOST_DICE = 40
MOST_SIDES = 100
MOST_ADDED = 9_999

# ㅇ is what the D key types while the keyboard is in Hangul.
_SPELLINGS = DASHES | str.maketrans({unicodedata.normalize("NFKC", "ㅇ"): "d"})
_TERM = re.compile(r"([+-]?)(?:([0-9]*)d([0-9]+)|([0-9]+))")
_FORMULA = re.compile(r"[0-9]*d[0-9]+(?:[+-](?:[0-9]*d)?[0-9]+)*")


class RollDice(Speaking, WithDice):
    dice: Phrase = Field(description="Dice and numbers, added or taken away: `2d6+3`, `d20-1d4`.")
    label: Line = ""
    to_gm: Flag = Field(False, description="Only you and the GM see it.")


@dataclass(frozen=True)
class Handful:
    sign: int
    count: int
    sides: int


class Landed(BaseModel):
    sign: int
    sides: int
    faces: list[int]


class FreeRoll(BaseModel):
    dice: str
    landed: list[Landed]
    added: int
    total: int
    typed: bool


@action(Who.MEMBER)
def roll_dice(turn: AnyTurn, given: RollDice) -> FreeRoll:
    """Rolls free dice, such as `2d6+3`, and adds them up."""
    roller = speaker(turn, given)
    formula = plain(given.dice).replace(" ", "")
    handfuls, added = _read(formula)
    landed = [
        Landed(sign=each.sign, sides=each.sides, faces=turn.dice.roll(each.count, each.sides)) for each in handfuls
    ]
    total = added + sum(each.sign * sum(each.faces) for each in landed)
    roll = FreeRoll(dice=formula, landed=landed, added=added, total=total, typed=turn.dice.typed)
    audience = (GM, turn.actor.id) if given.to_gm else None
    turn.tell("dice_rolled", audience=audience, **roller, **dict(roll), label=given.label, to_gm=given.to_gm)
    return roll


def plain(text: str) -> str:
    """Dice and modifiers in ASCII, however they were typed."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_SPELLINGS)


def _read(formula: str) -> tuple[list[Handful], int]:
    if not _FORMULA.fullmatch(formula):
        raise Refused("bad_dice", _("“{dice}” cannot be read as dice. Write them like 2d6+3.", dice=formula))
    handfuls, added = [], 0
    for minus, count, sides, number in _TERM.findall(formula):
        sign = -1 if minus == "-" else 1
        if number:
            added += sign * int(number)
        else:
            handfuls.append(Handful(sign, int(count or 1), int(sides)))
    if not all(each.count for each in handfuls) or sum(each.count for each in handfuls) > MOST_DICE:
        raise Refused("dice_count", _("Roll from 1 to {most} dice at a time.", most=MOST_DICE))
    if not all(2 <= each.sides <= MOST_SIDES for each in handfuls):
        raise Refused("dice_sides", _("A die has from 2 to {most} sides.", most=MOST_SIDES))
    if abs(added) > MOST_ADDED:
        raise Refused("dice_added", _("Add or take away {most} at most.", most=MOST_ADDED))
    return handfuls, added
