"""A check: its sides, and how they stand against each other."""

from typing import Literal

from pydantic import BaseModel, computed_field

from rules.games.tsoy.sheet import Bonus, BonusKind, Item, Wound
from rules.games.tsoy.skills import POOLS, PoolId
from rules.games.tsoy.traits import Secret

Source = Literal["circumstance", "harm", "pool", "gift", "gm", "chain", "secret", "item", "blessing"]
CheckKind = Literal["plain", "resisted", "competitive", "group", "round", "damage", "healing"]
Occasion = Literal["scene", "sleep", "pools", "granted"]


class Extra(BaseModel):
    """Bonus dice, or penalty dice when negative, and where they came from."""

    source: Source
    dice: int
    pool: PoolId | None = None
    seat: str | None = None  # whose gift
    label: str = ""
    skill: str | None = None  # of the link before
    origin: str | None = None  # the secret, the blessing, or the comrade who paid


class Edge(BaseModel):
    """A weapon or armour bonus in use. The GM's, for the moment, has no `bonus`."""

    value: int
    label: str = ""
    bonus: str | None = None
    skill: str | None = None  # the only one that it counts with; for armour, the attacker's

    @classmethod
    def of(cls, item: Item, bonus: Bonus) -> "Edge":
        return cls(value=bonus.value, label=item.name, bonus=bonus.id, skill=bonus.skill)


class Use(BaseModel):
    """A secret riding on a roll, with what its user chose."""

    secret: Secret
    text: str = ""
    target: str | None = None
    points: int = 0
    for_skill: str | None = None
    strength: int | None = None
    aim: BonusKind = "weapon"
    bonus: str | None = None


class Side(BaseModel):
    """One character's part in a check. It has no faces until it is rolled."""

    character: str
    name: str
    skill: str  # empty until it is chosen
    score: int
    pool: PoolId | None
    extras: list[Extra] = []
    paid: dict[PoolId, int] = {}  # refunded if the GM voids the roll
    faces: list[int] = []
    kept: list[int] = []  # positions in `faces`
    typed: bool = False
    note: str = ""  # what its roller says it is for
    total: int | None = None
    level: int | None = None  # before gear
    accepted: bool = False
    passed: bool = False  # would not, or could not, roll
    chained: bool = False  # its level has gone on to another check
    rolled_in: list[str] = []  # the checks that it has left, to face or answer this one

    npc: bool = False
    sheetless: bool = False  # just the GM's number; `character` is then an id of its own
    team: str = ""  # the sides of one team roll as a chain, and the last speaks for them all
    target: str | None = None  # in the Pain
    defending: bool = False  # has wasted this round of the Pain

    weapon: Edge | None = None
    armour: Edge | None = None
    use: Use | None = None
    touches_wound: bool = False
    owes_toll: bool = True
    any_pool: bool = False

    @property
    def net(self) -> int:
        return sum(extra.dice for extra in self.extras)

    @property
    def waiting(self) -> bool:
        return not self.faces and not self.passed

    @property
    def takes_dice(self) -> bool:
        return not self.accepted and (not self.faces or self.net >= 0)

    @property
    def picks_pool(self) -> bool:
        """Whether its roller says which pool buys a die."""
        return self.any_pool or bool(self.skill and not self.pool)

    @property
    def pools_for_dice(self) -> list[PoolId]:
        return list(POOLS) if self.picks_pool else [self.pool] if self.pool else []

    def public(self) -> "Side":
        """What players see of it: of an NPC's, the skill, dice and total once rolled, and nothing from the sheet."""
        if not self.npc:
            return self
        hidden: dict[str, object] = {"paid": {}, "use": None, "pool": None}
        for kind, edge in (("weapon", self.weapon), ("armour", self.armour)):
            hidden[kind] = Edge(value=edge.value, skill=edge.skill) if edge and not self.waiting else None
        if self.faces:
            return self.model_copy(
                update=hidden | {"extras": [Extra(source="gm", dice=each.dice) for each in self.extras]}
            )
        return self.model_copy(update=hidden | {"skill": "", "score": 0, "extras": [], "weapon": None, "note": ""})


class Verdict(BaseModel):
    level: int  # after gear
    success: bool | None  # None until whoever resists it has rolled
    rank: int  # by total; ties share one


class Check(BaseModel):
    id: str
    kind: CheckKind = "plain"
    sides: list[Side]
    opened_at: int = 0  # the clock's moment
    closed_at: int = 0
    called: bool = False  # by the GM
    note: str = ""
    need: int = 1  # the level that an unopposed roll must reach
    gm_only: bool = False
    instigator: str | None = None
    ties_lose: bool = False  # for the instigator
    pain: Literal["", "called", "begun"] = ""
    took_effect: bool = False  # so it can no longer be voided, or made part of another
    occasion: Occasion | None = None  # of a healing check
    wound: Wound | None = None  # what a damage check is for
    target: int | None = None  # the total that it must reach

    @computed_field  # type: ignore[prop-decorator]
    @property
    def open(self) -> bool:
        return not all(side.accepted for side in self.sides)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdicts(self) -> dict[str, Verdict]:
        """How each roll stands, by character."""
        totals = [side.total for side in self.sides if side.total is not None]
        return {
            side.character: Verdict(
                level=self.level_after_gear(side),
                success=self.succeeded(side),
                rank=1 + sum(total > side.total for total in totals),
            )
            for side in self.sides
            if side.total is not None
        }

    def public(self) -> "Check":
        if not any(side.npc for side in self.sides):
            return self
        return self.model_copy(update={"sides": [side.public() for side in self.sides]})

    def side_of(self, character: str | None) -> Side | None:
        return next((side for side in self.sides if side.character == character), None)

    def team_of(self, side: Side) -> list[Side]:
        """Those who roll as one with this side, itself included, in their order."""
        return [each for each in self.sides if each is side or (side.team and each.team == side.team)]

    def lead(self, side: Side) -> Side:
        """Whose roll is the result for this side's team."""
        return next((each for each in reversed(self.team_of(side)) if not each.passed), side)

    def links_before(self, side: Side) -> list[Side]:
        team = self.team_of(side)
        return [each for each in team[: team.index(side)] if not each.passed]

    def links_after(self, side: Side) -> list[Side]:
        team = self.team_of(side)
        return [each for each in team[team.index(side) + 1 :] if not each.passed]

    def foe(self, side: Side) -> Side | None:
        """Whom this side acts against. An earlier link of a team acts against nobody."""
        if self.lead(side) is not side:
            return None
        if self.kind == "resisted":
            return next((self.lead(each) for each in self.sides if each not in self.team_of(side)), None)
        return self.side_of(side.target)

    def resister(self, side: Side) -> Side | None:
        """The roll that this side must beat, unless it is unopposed."""
        foe = self.foe(side)
        return self.lead(foe) if foe and not self.lead(foe).passed else None

    def wins_ties(self, side: Side, against: Side) -> bool:
        return self.ties_lose and self._began_it(against)

    def _began_it(self, side: Side) -> bool:
        return any(each.character == self.instigator for each in self.team_of(side))

    def need_of(self, side: Side) -> int:
        """Whoever only helps needs no more than a success."""
        return self.need if self.lead(side) is side else 1

    def succeeded(self, side: Side) -> bool | None:
        if side.total is None or side.level is None:
            return False if side.passed else None
        if self.target:
            return side.total >= self.target
        if not (other := self.resister(side)):
            return side.level >= self.need_of(side)
        if other.total is None:
            return None
        return side.total > other.total or (side.total == other.total and self.wins_ties(side, other))

    def level_after_gear(self, side: Side) -> int:
        return self.geared(side, side.level or 0, succeeds=self.succeeded(side) is not False)

    def geared(self, side: Side, level: int, succeeds: bool = True) -> int:
        foe = self.foe(side)
        weapon = side.weapon.value if side.weapon and level and succeeds else 0
        armour = foe.armour.value if foe and foe.armour and foe.armour.skill in (None, side.skill) else 0
        return max(0, level + weapon - armour)

    def link_level(self, side: Side) -> int | None:
        """The bonus dice that this roll hands on, or None if it is a failed link."""
        return self.level_after_gear(side) if side.level and self.holds(side) else None

    def holds(self, side: Side) -> bool:
        """Whether it succeeds, or at least ties with an instigator, who then does not get their way."""
        other = self.resister(side)
        return bool(self.succeeded(side) or (other and other.total == side.total and self._began_it(other)))
