"""What is on the table besides the sheets."""

from typing import Literal

from pydantic import BaseModel

from rules import actions, table
from rules.games.tsoy.check import Check, Extra, Side
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Bonus, HarmState, Sheet
from rules.games.tsoy.skills import PoolId

Team = Literal["a", "b"]
Exit = Literal["gave_up", "broken", "beaten", "left"]


class Fighter(BaseModel):
    """Someone in the Pain. What they chose for this round is on their side of the round's check."""

    character: str
    name: str  # on entering; a view has the present one
    team: Team
    intention: str = ""
    free_change: bool = False  # just bloodied or broken, or left without a target
    out: Exit | None = None
    # What everyone has seen happen in this conflict, which is all that players know of an NPC's harm.
    damage: int = 0
    state: HarmState = "unhurt"


class Hit(BaseModel):
    by: str
    on: str
    by_name: str
    on_name: str
    amount: int
    skill: str
    pool: PoolId | None
    edges: list[tuple[str, int]] = []  # the players' secrets that moved the amount, and which way


class Conflict(BaseModel):
    instigator: str | None
    fighters: list[Fighter] = []
    round: int = 0
    check: str = ""  # this round's
    shared: list[Team] = []  # the teams that share their fate
    undivided: dict[Team, list[Hit]] = {}  # damage that such a team has yet to divide
    last_hits: list[Hit] = []

    def standing(self, team: Team | None = None) -> list[Fighter]:
        return [each for each in self.fighters if not each.out and team in (None, each.team)]

    def fighter(self, character: str | None) -> Fighter | None:
        return next((each for each in self.standing() if each.character == character), None)

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.standing() if each.team != fighter.team]

    def shares_fate(self, character: str | None) -> bool:
        """Whether a blow at this character falls on their whole side, to be divided."""
        fighter = self.fighter(character)
        return bool(fighter and fighter.team in self.shared and len(self.standing(fighter.team)) > 1)


class Held(BaseModel):
    """Dice waiting for a character's next roll."""

    character: str
    extra: Extra


class Rest(BaseModel):
    """A character's occasions for healing."""

    hurt: int = 0  # how many times, in this scene
    due: bool = False  # hurt in an earlier one, and has not yet had the check for it
    slept: bool = False  # in this scene


class Blessing(BaseModel):
    id: str
    goal: str
    dice: int


class Request(BaseModel):
    """A secret that waits for the GM's word."""

    id: str
    character: str
    secret: Literal["contacts", "imbuement"]
    text: str  # the tie, or the item's name
    identity: str = ""
    item: str | None = None
    bonus: Bonus | None = None


class Reading(BaseModel):
    """Questions that the Secret of Evaluation has earned."""

    character: str
    target: str
    left: int


def made_at(id: str) -> int:
    """An id begins with the sequence number of the action that made it."""
    return int(id.partition("-")[0])


class State(BaseModel):
    checks: list[Check] = []  # every open one, and the latest few that have closed
    gift_dice: dict[str, int] = {}  # by seat
    held: list[Held] = []
    conflict: Conflict | None = None
    victors: dict[str, str] = {}  # who won the last conflict, each with an id that dates the win
    rest: dict[str, Rest] = {}
    blessings: list[Blessing] = []
    requests: list[Request] = []
    readings: list[Reading] = []
    contacts_used: list[str] = []  # in this game session
    asleep: list[str] = []
    #: Counted so that undoing one departure is refused after another, and cannot restore a check with someone gone.
    departures: int = 0
    epilogues: list[str] = []  # the characters who have transcended, and whose last words are awaited

    @property
    def open_checks(self) -> list[Check]:
        return [check for check in self.checks if check.open]

    @property
    def contests(self) -> list[Check]:
        """A sheet reads these rather than every check, so that a lone roll does not have it drawn again."""
        return [check for check in self.checks if check.kind in ("resisted", "round")]

    @property
    def round(self) -> Check | None:
        return next((check for check in self.checks if self.conflict and check.id == self.conflict.check), None)

    def forget(self, check: Check) -> None:
        """A win goes with the later contest that had been hiding it."""
        self.checks = [each for each in self.checks if each is not check]
        for side in check.sides if check.kind == "resisted" else ():
            if (won := self.victors.get(side.character)) and made_at(won) < made_at(check.id):
                del self.victors[side.character]

    def in_pain(self, character: str) -> bool:
        return bool(self.conflict and self.conflict.fighter(character))

    def open_sides(self, character: str) -> list[tuple[Check, Side]]:
        return [(check, side) for check in self.checks if (side := check.side_of(character)) and not side.accepted]

    def held_for(self, character: str) -> list[Extra]:
        return [each.extra for each in self.held if each.character == character]


Character = table.Character[Sheet]
Table = table.Table[Sheet, State, Settings]
Turn = actions.Turn[Sheet, State, Settings]
