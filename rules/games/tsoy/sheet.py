"""A character's sheet: the creation build, then its history in order, then what play has done to it."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from rules.games.tsoy.homebrew import SkillEdit
from rules.games.tsoy.skills import POOLS, PoolId
from rules.games.tsoy.traits import Claims, Correction, Key, Secret, Step, Traits
from rules.words import _in

BonusKind = Literal["weapon", "armour"]
BONUS_KINDS = {"weapon": _in("gear", "Weapon"), "armour": _in("gear", "Armour")}
HarmState = Literal["unhurt", "bloodied", "broken"]
HARM_STATES = {
    "unhurt": _in("harm", "Unhurt"),
    "bloodied": _in("harm", "Bloodied"),
    "broken": _in("harm", "Broken"),
}


class Wound(BaseModel):
    id: str
    amount: int
    cause: str
    skill: str | None = None  # that dealt it


class Harm(BaseModel):
    wounds: list[Wound] = []  # oldest first
    state: HarmState = "unhurt"
    cause: str = ""  # of the latest step down
    since: int = 0  # that step's sequence number

    @property
    def damage(self) -> int:
        return sum(wound.amount for wound in self.wounds)

    @property
    def by_cause(self) -> Counter[tuple[str, str | None]]:
        """The damage from each cause and skill, so that a long fight is one line."""
        totals: Counter[tuple[str, str | None]] = Counter()
        for wound in self.wounds:
            totals[wound.cause, wound.skill] += wound.amount
        return totals


class Bonus(BaseModel):
    id: str
    kind: BonusKind
    size: int  # +1 for a kind of action, +2 a kind of target or place, +3 something rare or one person
    situation: str
    skill: str | None = None  # the only one that it is offered with; for armour, the attacker's
    lost: int = 0  # to the Secret of Shattering

    @property
    def value(self) -> int:
        return self.size - self.lost


class Item(BaseModel):
    id: str
    name: str
    note: str = ""
    bonuses: list[Bonus] = []
    skill: str | None = None  # that it gives a bonus die to
    broken: bool = False
    dropped: bool = False  # knocked away, until the conflict ends

    @property
    def in_play(self) -> bool:
        return not self.broken and not self.dropped


@dataclass(frozen=True)
class Pool:
    max: int
    current: int


class Sheet(BaseModel):
    build: Traits
    history: list[Step] = []
    # Points spent rather than points left, so that raising a pool raises both, and undoing that lowers both.
    spent: dict[PoolId, int] = dict.fromkeys(POOLS, 0)
    harm: Harm = Harm()
    gear: list[Item] = []
    claims: Claims = Claims()
    imbued: list[str] = []  # the Secrets of Imbuement that have been spent
    epilogue: str = ""
    foreign_skills: dict[str, SkillEdit] = {}  # another campaign's own, which came in a file
    extra: int | None = None  # a nameless NPC's score in every skill that the sheet does not list

    def tool_for(self, skill: str) -> Item | None:
        """An item that gives this skill a bonus die."""
        return next((item for item in self.gear if item.skill == skill and item.in_play), None)

    def bonuses(self) -> list[tuple[Item, Bonus]]:
        """Those that are in play."""
        return [(item, bonus) for item in self.gear if item.in_play for bonus in item.bonuses if bonus.value]

    def uses(self, skill: str) -> bool:
        tied = [each.skill for item in self.gear for each in item.bonuses] + [item.skill for item in self.gear]
        return self.traits.uses(skill) or skill in tied

    def score(self, skill: str) -> int:
        return self.traits.skills.get(skill, self.extra or 0)

    def uncorrect(
        self, pools: Container[str | None], ranks: Container[str] = (), skills: Container[str] = (), since: int = 0
    ) -> None:
        """Drops the GM's corrections of values that are being built anew, since they would hide the change."""
        for step in self.history[since:]:
            if isinstance(step, Correction):
                step.pools = {id: most for id, most in step.pools.items() if id not in pools}
                step.ranks = {id: rank for id, rank in step.ranks.items() if id not in ranks}
                step.skills = {id: score for id, score in step.skills.items() if id not in skills}
        self.history = [step for step in self.history if step != Correction()]

    def identities(self, entry: Secret | Key) -> list[str]:
        """Each that a held entry has had, since it is the same one however the GM rewords its subject."""
        ids = [entry.identity]
        for step in reversed(self.history):
            if isinstance(step, Correction):
                ids += [old for old, new in step.reworded.items() if new == ids[-1]]
        if len(ids) == 1:
            return ids
        # An old subject that another entry has taken since is that entry's.
        traits = self.traits
        held = [each.identity for each in traits.secrets] + [each.identity for each in traits.keys]
        return ids[:1] + [id for id in ids[1:] if id not in held]

    def rewordings(self, entry: Secret | Key, since: int = 0) -> list[tuple[Correction, str]]:
        """The corrections that reword an entry gained at `since`, each with the identity that it gives."""
        found, id = [], entry.identity
        for step in self.history[since:]:
            if isinstance(step, Correction) and id in step.reworded:
                id = step.reworded[id]
                found.append((step, id))
        return found

    def unword(self, entry: Secret | Key | None, since: int = 0) -> None:
        """Drops the rewordings of an entry that leaves the build, since they would give it back."""
        for step, _id in self.rewordings(entry, since) if entry else ():
            if isinstance(entry, Key):
                step.drop_key = step.key = None
            else:
                step.drop_secret = step.secret = None

    @property
    def traits(self) -> Traits:
        return self.build.after(self.history)

    @property
    def pools(self) -> dict[PoolId, Pool]:
        most = self.traits.pools
        return {id: Pool(most[id], max(0, most[id] - self.spent[id])) for id in POOLS}
