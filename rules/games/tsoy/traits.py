"""What XP buys, and the steps by which it changes."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.games.tsoy.homebrew import OwnKey, OwnSecret
from rules.games.tsoy.key_list import KEYS, KeyKind, own_key_kind
from rules.games.tsoy.secret_list import SECRETS, SecretKind, own_secret_kind
from rules.games.tsoy.skills import INNATE, PoolId
from rules.inputs import fold


class Secret(BaseModel):
    id: str
    subject: str = ""
    skill: str | None = None
    own: OwnSecret | None = None

    @property
    def kind(self) -> SecretKind:
        return own_secret_kind(self.own) if self.own else SECRETS.get(self.id) or SecretKind(self.id, "")

    @property
    def identity(self) -> str:
        return f"{self.id}:{self.skill or ''}:{fold(self.subject)}" if self.kind.repeatable else self.id


class Key(BaseModel):
    id: str
    subject: str = ""
    own: OwnKey | None = None

    @property
    def kind(self) -> KeyKind:
        return own_key_kind(self.own) if self.own else KEYS.get(self.id) or KeyKind(self.id, "", (), "")

    @property
    def identity(self) -> str:
        return f"{self.id}:{fold(self.subject)}" if self.kind.asks_subject else self.id


class Traits(BaseModel):
    """What XP can buy. A sheet stores these as of creation, and works out today's from its history."""

    pools: dict[PoolId, int]
    ranks: dict[str, int] = {}
    skills: dict[str, int] = {}
    secrets: list[Secret] = []
    keys: list[Key] = []
    bought_off: list[Key] = []

    def rank(self, category: str) -> int | None:
        return 1 if category == INNATE else self.ranks.get(category)

    def score(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def after(self, history: "list[Step]") -> "Traits":
        traits = self.model_copy(update={name: value.copy() for name, value in self})
        for step in history:
            step.apply(traits)
        return traits


class Advance(BaseModel):
    step: Literal["advance"] = "advance"
    cost: int
    pool: PoolId | None = None
    skills: list[str] = []
    secret: Secret | None = None
    key: Key | None = None

    @property
    def kind(self) -> str:
        return "pool" if self.pool else "skills" if self.skills else "secret" if self.secret else "key"

    def apply(self, traits: Traits) -> None:
        if self.pool:
            traits.pools[self.pool] += 1
        for skill in self.skills:
            traits.skills[skill] = traits.score(skill) + 1
        traits.secrets += [self.secret] if self.secret else []
        traits.keys += [self.key] if self.key else []


class Buyoff(BaseModel):
    step: Literal["buyoff"] = "buyoff"
    key: Key

    def apply(self, traits: Traits) -> None:
        traits.keys = [key for key in traits.keys if key.identity != self.key.identity]
        traits.bought_off.append(self.key)


Step = Annotated[Advance | Buyoff, Field(discriminator="step")]


class Claim(BaseModel):
    key: str
    xp: int


class Claims(BaseModel):
    """What a character's keys have paid."""

    #: This adventure's claims on capped tiers, by id, so that each can be revoked on its own.
    capped: dict[str, Claim] = {}
