"""The GM's checks: calling for one, rolling a bare number, and closing whatever is open."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.checks import OnCheck
from rules.games.tsoy import rolling, settling
from rules.games.tsoy.check import Check, Side
from rules.games.tsoy.opening import Rolled, find_check, open_check, report, roll_side
from rules.games.tsoy.skills import find_skill
from rules.games.tsoy.state import Character, Turn
from rules.inputs import Count, Digits, Flag, Folded, Id, Line, Name, Slug, WithDice
from rules.refusals import Refused
from rules.words import _

MOST_SIDES = 20


class Call(WithDice):
    characters: list[Id] = Field([], max_length=MOST_SIDES, description="By default, the whole party.")
    skill: Slug | None = Field(None, description="Without one, each roller chooses.")
    kind: Annotated[Literal["plain", "competitive", "group"], Folded] = "plain"
    need: Annotated[int, Field(ge=1, le=2), Digits] = Field(1, description="The level needed: 2 for specialist work.")
    bonus: Count = 0
    penalty: Count = 0
    against: Count | None = Field(None, description="A score that resists it, rolled at once.")
    note: Line = ""


class Called(BaseModel):
    checks: list[Check]


class Number(WithDice):
    score: Count
    name: Name | None = None
    skill: Slug | None = None
    bonus: Count = 0
    penalty: Count = 0
    gm_only: Flag = False


class Close(WithDice):
    check: Id | None = Field(None, description="By default, every check that all its sides have rolled, but the Pain.")


@action(Who.GM)
def call_check(turn: Turn, given: Call) -> Called:
    """Calls for a check from one character or several: each for themselves, in competition, or as a group."""
    rollers = [turn.in_play(id) for id in dict.fromkeys(given.characters)] or turn.table.party[:MOST_SIDES]
    if not rollers:
        raise Refused("no_party", _("Nobody has a character in play yet."))
    if given.kind == "group" and not given.skill:
        raise Refused("needs_skill", _("A group rolls from the highest score down, so name the skill."))
    for character in rollers:
        turn.reveal(character)
    turn.tell(
        "called",
        names=[character.name for character in rollers],
        skill=given.skill and find_skill(given.skill, turn.rules).id,
        **given.model_dump(include={"kind", "need", "bonus", "penalty", "note"}),
    )
    groups = [[each] for each in rollers] if given.kind == "plain" else [rollers]
    return Called(checks=[_called(turn, group, given) for group in groups])


def _called(turn: Turn, rollers: list[Character], given: Call) -> Check:
    skill = find_skill(given.skill, turn.rules) if given.skill else None
    sides = [rolling.new_side(character, skill) for character in rollers]
    check = open_check(
        turn, Check(id=turn.new_id(), kind=given.kind, sides=sides, called=True, need=given.need, note=given.note)
    )
    for side in check.sides:
        side.team = "a" if given.kind == "group" else ""
        rolling.add_circumstances(turn, check, side, given.bonus, given.penalty)
    rolling.line_up(check)
    if given.against is not None:
        side = number_side(turn, given.against)
        face(turn, check, side)
        roll_side(turn, check, side)
    return check


@action(Who.GM)
def roll_number(turn: Turn, given: Number) -> Rolled:
    """Rolls a bare score, for someone who has no sheet."""
    for check in turn.state.open_checks:
        if check.kind == "plain" and check.sides[0].sheetless:
            settling.close(turn, check)
    side = number_side(turn, given.score, given.name, given.skill)
    check = open_check(turn, Check(id=turn.new_id(), sides=[side], gm_only=given.gm_only))
    rolling.add_circumstances(turn, check, side, given.bonus, given.penalty)
    roll_side(turn, check, side)
    return Rolled.of(turn, check, side)


@action(Who.GM)
def close_check(turn: Turn, given: Close) -> None:
    """Closes a check as it stands, rolling for whoever has not."""
    if given.check and not find_check(turn, given.check).open:
        raise Refused("check_closed", _("That check has already taken effect."))
    for check in [find_check(turn, given.check)] if given.check else closable(turn.state.checks):
        if check.open and any(each is check for each in turn.state.checks):
            settling.close(turn, check)


@action(Who.GM)
def show_check(turn: Turn, given: OnCheck) -> None:
    """Shows everyone a GM-only roll."""
    reveal(turn, find_check(turn, given.check))


def closable(checks: list[Check]) -> list[Check]:
    return [
        each for each in checks if each.open and each.kind != "round" and not any(side.waiting for side in each.sides)
    ]


def reveal(turn: Turn, check: Check) -> None:
    if not check.gm_only:
        return
    if check.kind in ("damage", "healing"):
        raise Refused("stays_hidden", _("An NPC’s damage and healing checks stay with the GM."))
    check.gm_only = False
    for side in check.sides:
        if not side.sheetless:
            turn.reveal(turn.character(side.character))
        if side.faces:
            report(turn, "rolled", check, side)


def number_side(turn: Turn, score: int, name: str | None = None, skill: str | None = None) -> Side:
    found = find_skill(skill, turn.rules) if skill else None
    return Side(
        character=turn.new_id(),
        name=name or str(_("The opposition")),
        skill=found.id if found else "",
        score=score,
        pool=found and found.pool,
        npc=True,
        sheetless=True,
    )


def face(turn: Turn, check: Check, side: Side, kind: str = "resisted") -> None:
    """Sets a new side against a check. Both may then add dice, even if one had been accepted."""
    if check.side_of(side.character):
        raise Refused("in_check", _("{name} is already in this check.", name=side.name))
    if len(check.sides) > MOST_SIDES:
        raise Refused("too_many_sides", _("A check holds {most} rollers at most.", most=MOST_SIDES))
    if check.kind != "competitive":
        check.kind = "competitive" if kind == "competitive" and check.kind == "plain" else "resisted"
        check.instigator, check.ties_lose = check.sides[0].character, turn.rules.tie_hurts_instigator
    check.sides.append(side)
    for each in check.sides:
        each.accepted = each.accepted and (each.passed or check.lead(each) is not each)


def may_be_faced(check: Check) -> bool:
    rolling_sides = [side for side in check.sides if not side.passed]
    return check.kind in ("plain", "competitive", "group") and not check.took_effect and bool(rolling_sides)
