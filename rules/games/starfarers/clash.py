"""Two of the crew want different things, and the higher total gets theirs."""

from pydantic import Field

from rules.actions import Who, action
from rules.checks import OnCheck
from rules.games.starfarers import checks
from rules.games.starfarers.checks import Standing
from rules.games.starfarers.modifiers import added_to
from rules.games.starfarers.odds import to_beat
from rules.games.starfarers.state import Check, Side, Table, Turn
from rules.games.starfarers.stats import TypedStat
from rules.inputs import Id, Line, OnCharacter, Phrase
from rules.refusals import Refused
from rules.words import _


class StartClash(OnCharacter):
    against: Id
    want: Line = Field("", description="The other side says theirs with `say_want`, or as they roll.")


class SayWant(OnCheck, OnCharacter):
    want: Phrase


class NameStat(OnCheck, OnCharacter):
    stat: TypedStat


@action(Who.OWNER)
def start_clash(turn: Turn, given: StartClash) -> Standing:
    """Opens a clash. The GM names each side's stat with `name_stat`, and each then rolls with `throw`."""
    checks.must_allow(turn.rules, "clash")
    one, other = checks.able(turn, given.character), checks.able(turn, given.against)
    if one is other:
        raise Refused("clash_alone", _("A clash takes two different characters."))
    for check in checks.on_the_table(turn.table):
        if check.move == "clash" and check.waiting and (side := check.side_of(one.id) or check.side_of(other.id)):
            raise Refused("check_open", _("{name} is already in a clash.", name=side.name), check=check.id)
    sides = [Side(character=each.id, name=each.name, move="clash") for each in (one, other)]
    sides[0].want = given.want
    check = checks.open_check(turn, "clash", *sides)
    turn.tell("clash_started", one, check=check.id, against=other.name, want=given.want)
    return Standing.of(check)


@action(Who.OWNER)
def say_want(turn: Turn, given: SayWant) -> Standing:
    """Says what one side of a clash is after, so that the GM can name a stat that suits it."""
    check, side = _yet_to_roll(turn, given.check, given.character)
    _say(turn, check, side, given.want)
    return Standing.of(check)


@action(Who.GM)
def name_stat(turn: Turn, given: NameStat) -> Standing:
    """Names the stat that one side of a clash rolls."""
    check, side = _yet_to_roll(turn, given.check, given.character)
    side.stat = given.stat
    return Standing.of(check)


def _yet_to_roll(turn: Turn, id: str, character: str) -> tuple[Check, Side]:
    check = checks.find_check(turn, id, "roll", "clash")
    side = check.side_of(character)
    if not side or side.faces:
        raise Refused("not_waiting", _("That check is not at this step."), step=check.step)
    return check, side


def _say(turn: Turn, check: Check, side: Side, want: str) -> None:
    side.want = want
    turn.tell("want_said", turn.character(side.character), check=check.id, want=want)


def get_ready(turn: Turn, check: Check, side: Side, want: str) -> None:
    if not side.stat:
        raise Refused("no_stat", _("The GM has yet to name {name}’s stat.", name=side.name))
    if want and want != side.want:
        _say(turn, check, side, want)


def after_roll(turn: Turn, check: Check) -> None:
    if all(side.faces for side in check.sides):
        check.step = "shown"
        turn.tell("clashed", check=check.id, sides=check.sides, winner=winner(check))


def winner(check: Check) -> Side | None:
    low, high = sorted(check.sides, key=lambda side: side.total or 0)
    return None if low.total == high.total else high


def chance_to_win(table: Table, check: Check, side: Side) -> float | None:
    """Known once both stats are named."""
    (other,) = (each for each in check.sides if each.character != side.character)
    if not (side.stat and other.stat):
        return None
    mine, theirs = (added_to(table.characters[each.character].sheet, "clash", each.stat) for each in (side, other))
    return to_beat(mine, theirs if other.total is None else other.total, other.total is not None)
