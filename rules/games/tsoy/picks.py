"""Turning someone's choice of a secret or a key into an entry on a sheet."""

from pydantic import Field

from rules.games.tsoy.homebrew import OwnKey, OwnSecret
from rules.games.tsoy.key_list import KEYS, KeyKind, own_key_kind
from rules.games.tsoy.secret_list import NEEDS_POOL, NEEDS_SKILL, SECRETS, SecretKind, own_secret_kind
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.skills import Skill, find_skill, skill_called, skills_of
from rules.games.tsoy.traits import Key, Secret
from rules.inputs import Input, Line, Slug, fold
from rules.refusals import Refused
from rules.words import _

OWN = "own"


class Pick(Input):
    secret: Slug | None = Field(None, description=f"A secret's id, or `{OWN}` with `own_secret`.")
    key: Slug | None = Field(None, description=f"A key's id, or `{OWN}` with `own_key`.")
    subject: Line = Field(
        "", description="The friend, vow, goal, foe, field, weapon or item; for Enhancement, a skill."
    )
    skill: Slug | None = Field(None, description="The skill of a secret that takes one.")
    own_secret: OwnSecret | None = None
    own_key: OwnKey | None = None

    def picked_secret(self, rules: Settings) -> Secret | None:
        if not (self.secret or self.own_secret):
            return None
        for name in filter(None, (self.skill, self.own_secret.skill if self.own_secret else None)):
            find_skill(name, rules)
        return secret_from(self.secret or OWN, self.subject, self.skill, self.own_secret, rules)

    def picked_key(self, rules: Settings) -> Key | None:
        return key_from(self.key or OWN, self.subject, self.own_key, rules) if self.key or self.own_key else None


def secrets_of(rules: Settings) -> dict[str, SecretKind]:
    """The secrets on offer: the campaign's own, then the game's."""
    return {id: own_secret_kind(own) for id, own in sorted(rules.own_secrets.items())} | SECRETS


def keys_of(rules: Settings) -> dict[str, KeyKind]:
    return {id: own_key_kind(own) for id, own in sorted(rules.own_keys.items())} | KEYS


def secret_from(id: str, subject: str, skill: str | None, own: OwnSecret | None, rules: Settings) -> Secret:
    if own := own or rules.own_secrets.get(id):
        return Secret(id=own_id(own.name), own=completed(own, rules))
    if id not in SECRETS:
        raise Refused("no_secret", _("There is no secret “{name}”.", name=id), secret=id)
    kind = SECRETS[id]
    chosen = _named(skill, rules) if skill else skill_called(subject, rules)
    if kind.asks_skill and not kind.asks_subject and not chosen:
        raise Refused("needs_skill", _("Choose a skill for the {name}.", name=kind.name), secret=id)
    return Secret(
        id=id,
        subject=subject if kind.asks_subject else "",
        skill=chosen.id if chosen and kind.asks_skill else None,
    )


def key_from(id: str, subject: str, own: OwnKey | None, rules: Settings) -> Key:
    if own := own or rules.own_keys.get(id):
        return Key(id=own_id(own.name), own=own)
    if id not in KEYS:
        raise Refused("no_key", _("There is no key “{name}”.", name=id), key=id)
    return Key(id=id, subject=subject if KEYS[id].asks_subject else "")


def own_id(name: str) -> str:
    return f"{OWN}_{fold(name)}"[:80]


def completed(own: OwnSecret, rules: Settings) -> OwnSecret:
    """A home-made secret with its skill and pool settled, as far as its shape needs them."""
    skill = _named(own.skill, rules) if own.skill else None
    if own.shape in NEEDS_SKILL and not skill:
        raise Refused("needs_skill", _("A secret of this shape needs a skill."))
    pool = own.pool or (skill.pool if skill else None)
    if own.shape in NEEDS_POOL and not pool:
        raise Refused(
            "needs_pool", _("A secret of this shape needs a pool to pay from. Choose one, or a skill that has one.")
        )
    return own.model_copy(update={"skill": skill and skill.id, "pool": pool if own.shape in NEEDS_POOL else None})


def _named(skill: str, rules: Settings) -> Skill:
    """A file may name another campaign's skill. The secret keeps it, and the sheet lists it as a problem."""
    return skill_called(skill, rules) or skills_of(rules)[skill]
