"""A character's sheet."""

from typing import Literal

from pydantic import BaseModel

from rules.games.starfarers.stats import STATS, StatId

ModifierKind = Literal["gm", "rattled", "mistaken", "dazed", "winded", "grudge", "snub", "fix", "answer"]


class Weapon(BaseModel):
    id: str
    name: str
    harm: int


class Follower(BaseModel):
    id: str
    name: str
    note: str = ""
    check: str | None = None  # the roll that it came of, so that voiding takes it back


class Modifier(BaseModel):
    """A bonus or a penalty that waits for a later roll."""

    id: str
    kind: ModifierKind
    amount: int
    note: str = ""
    question: str | None = None  # of Find out
    foe: str | None = None  # the NPC who is in this fix
    ready: bool = False  # the player has said that it fits their next roll
    check: str | None = None


class Sheet(BaseModel):
    assigned: dict[StatId, int] = {}  # at creation
    advances: dict[StatId, int] = {}
    corrections: dict[StatId, int] = {}
    harm: int = 0
    armour: int = 0
    shield: int = 0
    weapons: list[Weapon] = []
    followers: list[Follower] = []
    modifiers: list[Modifier] = []

    def score(self, stat: StatId | None) -> int:
        return sum(part.get(stat, 0) for part in (self.assigned, self.advances, self.corrections)) if stat else 0

    @property
    def stats(self) -> dict[StatId, int]:
        """The stats that have been assigned, as they now stand."""
        return {stat: self.score(stat) for stat in STATS if stat in self.assigned}

    @property
    def protection(self) -> int:
        return self.armour + self.shield

    @property
    def best_weapon(self) -> Weapon | None:
        return max(self.weapons, key=lambda weapon: weapon.harm, default=None)
