"""What is on the table besides the sheets: one fight at a time."""

from collections.abc import Iterable

from pydantic import BaseModel

from rules import actions, table
from rules.games.skirmish.blows import Exchange
from rules.games.skirmish.grid import Grid, Way
from rules.games.skirmish.settings import Settings
from rules.games.skirmish.sheet import Condition, Sheet
from rules.refusals import Refused
from rules.words import _, _in

MOST_FIGHTERS = 20
SIDES = {1: _in("side", "Blue"), 2: _in("side", "Red"), 3: _in("side", "Green"), 4: _in("side", "Gold")}


class Fighter(BaseModel):
    side: int
    at: str = ""  # nowhere, in a fight with no grid
    facing: Way = "north"
    initiative: int | None = None
    settled: bool = False  # nobody shared their initiative, so they keep it
    done: bool = False  # with this round's turn
    has_defended: bool = False  # so the table has seen their defence modifier
    has_watched: bool = False  # rolled to notice, so the table has seen their insight and guard range


class Step(BaseModel):
    """Something still to happen. The first in a fight's list is the pending choice, and `who` must make it."""

    id: str
    kind: str
    who: str = ""
    blow: int = 0
    foe: str = ""  # whom a counter-attack is for
    distance: int = 1  # to that foe, where no grid says


class Fight(BaseModel):
    grid: Grid | None = None
    fighters: dict[str, Fighter] = {}
    round: int = 0  # 0 while the GM sets it up, unseen
    rolling: bool = False  # for initiative
    active: str | None = None  # whose turn it is
    walked: int = 0
    exchange: Exchange | None = None  # the one under way, or else the last
    steps: list[Step] = []
    real_dice: bool = False  # the GM last rolled real dice, so the NPCs' wait for them
    over: bool = False
    winner: int | None = None

    @property
    def under_way(self) -> bool:
        return self.round > 0 and not self.over

    @property
    def taken(self) -> dict[str, str]:
        """Who is on each occupied square."""
        return {each.at: id for id, each in self.fighters.items() if each.at}


class Before(BaseModel):
    """How things stood before the last attack, so that the GM can void it."""

    id: str
    fight: Fight
    conditions: dict[str, Condition]


class State(BaseModel):
    fight: Fight | None = None
    before: Before | None = None
    #: Changes with everything that bears on a fight, so that only the latest of those things can be undone.
    moment: str = ""


Character = table.Character[Sheet]
Table = table.Table[Sheet, State, Settings]
Turn = actions.Turn[Sheet, State, Settings]


def touch(turn: Turn, same_attack: bool = False) -> None:
    turn.state.moment = turn.new_id()
    if not same_attack:
        turn.state.before = None


def let_go(turn: Turn, fighters: Iterable[str]) -> None:
    """Off the field their sheets change behind the fight's back, and then no undo can put them back in it."""
    turn.relies_on += [("characters", id, "sheet", part) for id in fighters for part in ("build", "condition")]


def clear_field(turn: Turn) -> None:
    if turn.state.fight:
        let_go(turn, turn.state.fight.fighters)
    turn.state.fight = None
    touch(turn)


def attack_id(turn: Turn) -> str | None:
    """For the lines that voiding the last attack would strike out."""
    return turn.state.before.id if turn.state.before else None


def the_fight(turn: Turn) -> Fight:
    fight = turn.state.fight
    if not fight or not (fight.round or turn.actor.gm):
        raise Refused("no_fight", _("There is no fight on."))
    return fight


def takes_part(table: Table, character: Character) -> bool:
    """A fighter whom the GM sends back or reopens fights on."""
    return character.in_play or bool(table.state.fight and character.id in table.state.fight.fighters)


def taking_part(turn: Turn, id: str) -> Character:
    character = turn.character(id)
    return character if takes_part(turn.table, character) else turn.in_play(id)


def in_fight(turn: Turn, id: str) -> Character:
    character = turn.character(id)
    if id not in the_fight(turn).fighters:
        raise Refused("not_fighting", _("{name} is not in this fight.", name=character.name))
    return character
