"""What XP buys, and the steps by which it changes."""

from typing import Annotated, Literal, TypeVar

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
    def named_skill(self) -> str | None:
        """The skill that its holder, or its author, chose for it."""
        return self.own.skill if self.own else self.skill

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

    def uses(self, skill: str) -> bool:
        return skill in self.skills or any(secret.named_skill == skill for secret in self.secrets)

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
        traits.keys = _swapped(traits.keys, self.key, None)
        traits.bought_off.append(self.key)


class Correction(BaseModel):
    """The GM's word, which costs nothing and breaks no rule. Later advances build on it."""

    step: Literal["correction"] = "correction"
    pools: dict[PoolId, int] = {}
    ranks: dict[str, int] = {}
    skills: dict[str, int] = {}
    drop_secret: Secret | None = None
    drop_key: Key | None = None
    secret: Secret | None = None
    key: Key | None = None

    @property
    def reworded(self) -> dict[str, str]:
        """The new identity, by the old, of a secret or a key that only gets another subject."""
        pairs = (self.drop_secret, self.secret), (self.drop_key, self.key)
        return {
            old.identity: new.identity
            for old, new in pairs
            if old and new and old.id == new.id and old.subject != new.subject
        }

    def apply(self, traits: Traits) -> None:
        traits.pools |= self.pools
        traits.ranks |= self.ranks
        traits.skills = {skill: score for skill, score in (traits.skills | self.skills).items() if score}
        traits.secrets = _swapped(traits.secrets, self.drop_secret, self.secret)
        traits.keys = _swapped(traits.keys, self.drop_key, self.key)
        traits.bought_off = _swapped(traits.bought_off, self.key, None)


EntryT = TypeVar("EntryT", bound=Secret | Key)


def _swapped(entries: list[EntryT], out: EntryT | None, new: EntryT | None) -> list[EntryT]:
    kept = [entry for entry in entries if not out or entry.identity != out.identity]
    return kept + [new] if new else kept


Step = Annotated[Advance | Buyoff | Correction, Field(discriminator="step")]


class Claim(BaseModel):
    key: str
    xp: int


class Made(BaseModel):
    """A claim, and when it was made."""

    key: Key
    xp: int
    seq: int  # of the event that paid it, or asked for it: what `undo` takes
    session: int
    waiting: bool = False


class Claims(BaseModel):
    """What a character's keys have paid."""

    #: This adventure's claims on capped tiers, by id, so that each can be revoked on its own.
    capped: dict[str, Claim] = {}
    #: By the same ids: those waiting for the GM, the latest that paid, and the last of each key held.
    made: dict[str, Made] = {}
