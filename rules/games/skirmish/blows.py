"""The record of an exchange, and its sums."""

from typing import Literal

from pydantic import BaseModel

from rules.dice import Dice
from rules.games.skirmish.effects import CRITICAL_DAMAGE, CRITICALS, EffectId
from rules.games.skirmish.sheet import Guard, Sheet, Weapon
from rules.words import _

D10 = range(1, 11)
NATURAL = 10

Part = Literal["base_damage", "effect", "die", "critical", "natural_defence", "armour", "shield", "stance"]


class Roll(BaseModel):
    face: int
    sides: int = 10
    bonus: int = 0
    typed: bool = False

    @classmethod
    def of(cls, dice: Dice, sides: int = 10, bonus: int = 0) -> "Roll":
        return cls(face=dice.roll(1, sides)[0], sides=sides, bonus=bonus, typed=dice.typed)

    @property
    def total(self) -> int:
        return self.face + self.bonus

    @property
    def top(self) -> bool:
        return self.face == self.sides


class Damage(BaseModel):
    """A weapon's die, and the might-limit roll that its top face calls for."""

    die: Roll
    might: Roll | None = None
    critical: int = 0

    @classmethod
    def of(cls, dice: Dice, weapon: Weapon, might_die: int, may_be_critical: bool = True) -> "Damage":
        die = Roll.of(dice, weapon.die)
        if not (die.top and may_be_critical):
            return cls(die=die)
        dice.purpose = _("A critical! Roll the might limit")
        might = Roll.of(dice, might_die)
        return cls(die=die, might=might, critical=weapon.high if might.top else weapon.low)


class Landed(BaseModel):
    effect: EffectId
    dice: list[Roll] = []
    rounds: int = 0
    amount: int = 0  # the squares pushed, or the stamina lost


class Blow(BaseModel):
    """An attack as it meets one fighter."""

    target: str
    name: str
    distance: int
    penalty: int = 0
    lunge: bool = False
    need: int = 0  # a notice roll must be above this, if it is 1 or more
    notice: Roll | None = None
    unseen: bool = False
    #: Why no defence is rolled: too far to see, stunned, an unseen missile, or taken for a counter-attack.
    undefended: Literal["blind", "stunned", "missile", "traded"] | None = None
    defence: Roll | None = None
    outcome: Literal["hit", "defended", "missed"] | None = None
    stance: Guard | None = None
    parts: list[tuple[Part, int]] = []
    damage: int | None = None
    lodged: bool = False
    felled: Literal["out", "dead"] | None = None
    landed: list[Landed] = []

    def chance(self, hit: int, defence: int, noticed: float = 1) -> float:
        """That it hits, if the target defends. A missile that may not be `noticed` hits whenever it is not."""
        undefended = 1 / len(D10) if self.lunge else 1
        defended = undefended if self.undefended else chance_to_hit(hit - self.penalty, defence, self.lunge)
        return noticed * defended + (1 - noticed) * undefended


class Exchange(BaseModel):
    id: str
    attacker: str
    name: str
    weapon: Weapon
    blows: list[Blow]  # the chosen target's comes first, and only it carries effects
    round: int = 0
    counter: bool = False
    sweep: bool = False
    inspired: bool = False  # by a natural 10 for initiative
    insight: Roll | None = None
    contest: Roll | None = None
    second: Roll | None = None
    effects: list[EffectId] = []
    hit: Roll | None = None
    doom: Roll | None = None  # the d100 of instant death
    damage: Damage | None = None
    open: bool = True

    @property
    def rolls(self) -> list[Roll]:
        own = [self.insight, self.contest, self.second, self.hit, self.doom, self.damage.die if self.damage else None]
        theirs = [roll for blow in self.blows for roll in (blow.notice, blow.defence)]
        landed = [roll for each in self.blows[0].landed for roll in each.dice]
        return [roll for roll in own + theirs + landed if roll]

    def carried(self, blow: Blow) -> list[EffectId]:
        return self.effects if blow is self.blows[0] and blow.outcome == "hit" else []

    def misses(self, blow: Blow) -> bool:
        return blow.lunge and not (self.hit and self.hit.top)

    def has_base(self, blow: Blow) -> bool:
        return not (blow.lunge or self.sweep)

    def parts(self, blow: Blow, damage: Damage, base: int, target: Sheet) -> list[tuple[Part, int]]:
        """The terms of a blow's damage."""
        effects, has_base = self.carried(blow), self.has_base(blow)
        worn, aware = "pierce" not in effects, blow.undefended != "blind"
        parts: list[tuple[Part, int]] = [
            ("base_damage", base * has_base),
            ("effect", CRITICAL_DAMAGE * sum(each in effects for each in CRITICALS) * has_base),
            ("die", damage.die.face),
            ("critical", damage.critical * (not blow.lunge)),
            ("natural_defence", -target["natural_defence"] * aware),
            ("armour", -target["armour"] * worn),
            ("shield", -target.shield * worn * aware),
            ("stance", -blow.stance.block if blow.stance else 0),
        ]
        return [part for part in parts if part[1]]


def lands(face: int, hit: int, against: int, defence: int) -> bool:
    """Whether the attacker wins, given each side's die and modifier. Ties go to the defender."""
    if face == NATURAL:
        return against != NATURAL or hit > defence
    return face + hit > against + defence


def chance_to_hit(hit: int, defence: int, lunge: bool = False) -> float:
    return sum(lands(face, hit, against, defence) for face in ([NATURAL] if lunge else D10) for against in D10) / 100


def chance_above(need: int, bonus: int) -> float:
    return sum(face + bonus > need for face in D10) / 10
