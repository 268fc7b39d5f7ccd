"""The `sheet` of a character file."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag, model_validator

from rules.games.tsoy import picks
from rules.games.tsoy.advances import LONGEST_HISTORY
from rules.games.tsoy.builder import TypedRank
from rules.games.tsoy.catalogue import TypedCategory
from rules.games.tsoy.corrections import Points
from rules.games.tsoy.gear import MOST_ITEMS, MOST_OF_SIZE, NewBonus, why_no_room
from rules.games.tsoy.harm import MOST_WOUNDS
from rules.games.tsoy.homebrew import OwnKey, OwnSecret, SkillEdit
from rules.games.tsoy.key_list import KEYS
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Bonus, Harm, HarmState, Item, Sheet, Wound
from rules.games.tsoy.skills import INNATE, POOLS, TypedPool, all_skills, skill_called
from rules.games.tsoy.traits import Advance, Buyoff, Correction, Key, Secret, Step, Traits
from rules.inputs import MOST_XP, Count, Digits, Flag, Folded, Input, Line, Message, Name, Slug, fold
from rules.refusals import Kind, Refused, refuse_if
from rules.words import _

_OF_THIS_TABLE: Any = {"id": True, "dropped": True, "bonuses": {"__all__": {"id"}}}


class FilePool(Input):
    max: Points
    current: Points | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_number_is_the_maximum(cls, data: object) -> object:
        return data if isinstance(data, dict) else {"max": data}


class FileEntry(Input):
    id: Slug
    subject: Line = ""

    @model_validator(mode="before")
    @classmethod
    def _a_word_is_the_id(cls, data: object) -> object:
        return {"id": data} if isinstance(data, str) else data


class FileSecret(FileEntry):
    skill: Slug | None = None
    own: OwnSecret | None = None

    def read(self, rules: Settings) -> Secret:
        known = self.own or self.id in SECRETS
        return picks.secret_from(self.id, self.subject, self.skill, self.own, rules) if known else Secret(id=self.id)


class FileKey(FileEntry):
    own: OwnKey | None = None

    def read(self, rules: Settings) -> Key:
        return (
            picks.key_from(self.id, self.subject, self.own, rules) if self.own or self.id in KEYS else Key(id=self.id)
        )


class FileTraits(Input):
    pools: dict[TypedPool, FilePool] = {}
    ranks: dict[Slug, TypedRank] = Field({}, max_length=20)
    skills: dict[Slug, Points] = Field({}, max_length=200)
    secrets: list[FileSecret] = Field([], max_length=LONGEST_HISTORY)
    keys: list[FileKey] = Field([], max_length=20)

    def read(self, rules: Settings) -> Traits:
        return Traits(
            pools={id: self.pools[id].max if id in self.pools else 0 for id in POOLS},
            ranks={category: rank for category, rank in self.ranks.items() if (category, rank) != (INNATE, 1)},
            skills={_skill_id(name, rules): score for name, score in self.skills.items() if score},
            secrets=[secret.read(rules) for secret in self.secrets],
            keys=[key.read(rules) for key in self.keys],
        )


class FileStep(Input):
    step: Annotated[Literal["advance", "buyoff"], Folded] = "advance"
    cost: Annotated[int, Field(ge=0, le=MOST_XP), Digits] = 10
    pool: TypedPool | None = None
    skills: list[Slug] = Field([], max_length=10)
    secret: FileSecret | None = None
    key: FileKey | None = None

    @model_validator(mode="after")
    def _names_one_thing(self) -> "FileStep":
        if sum(map(bool, (self.pool, self.skills, self.secret, self.key))) != 1 or (
            self.step == "buyoff" and not self.key
        ):
            raise ValueError("one thing")
        return self

    def read(self, rules: Settings) -> Step:
        key = self.key.read(rules) if self.key else None
        if self.step == "buyoff" and key:
            return Buyoff(key=key)
        skills = [_skill_id(name, rules) for name in self.skills]
        secret = self.secret.read(rules) if self.secret else None
        return Advance(cost=self.cost, pool=self.pool, skills=skills, secret=secret, key=key)


class FileCorrection(Input):
    step: Annotated[Literal["correction"], Folded]
    pools: dict[TypedPool, Points] = {}
    ranks: dict[Slug, TypedRank] = Field({}, max_length=20)
    skills: dict[Slug, Points] = Field({}, max_length=200)
    drop_secret: FileSecret | None = None
    drop_key: FileKey | None = None
    secret: FileSecret | None = None
    key: FileKey | None = None

    def read(self, rules: Settings) -> Step:
        entries: dict[str, Any] = {
            name: each.read(rules) for name, each in self if isinstance(each, FileSecret | FileKey)
        }
        skills = {_skill_id(name, rules): score for name, score in self.skills.items()}
        return Correction(pools=self.pools, ranks=self.ranks, skills=skills, **entries)


def _kind_of_step(data: object) -> str:
    return "correction" if isinstance(data, dict) and fold(str(data.get("step"))) == "correction" else "advance"


AnyStep = Annotated[
    Annotated[FileStep, Tag("advance")] | Annotated[FileCorrection, Tag("correction")], Discriminator(_kind_of_step)
]


class FileWound(Input):
    amount: Points
    cause: Line = ""
    skill: Slug | None = None


class FileHarm(Input):
    damage: Points = 0
    state: Annotated[HarmState, Folded] = "unhurt"
    cause: Line = ""
    wounds: list[FileWound] = Field(default=[], max_length=MOST_WOUNDS)

    def read(self, rules: Settings) -> Harm:
        unexplained = self.damage - sum(wound.amount for wound in self.wounds)
        parts = [FileWound(amount=unexplained), *self.wounds] if unexplained > 0 else self.wounds
        wounds = [Wound(id=f"0-{number}", **_with_skill_id(part, rules)) for number, part in enumerate(parts)]
        return Harm(wounds=wounds, state=self.state, cause=self.cause)


class FileBonus(NewBonus):
    lost: Annotated[int, Field(ge=0, le=3), Digits] = 0


class FileItem(Input):
    name: Name
    note: Line = ""
    bonuses: list[FileBonus] = Field([], max_length=sum(MOST_OF_SIZE.values()))
    skill: Slug | None = None
    broken: Flag = False

    def read(self, id: str, rules: Settings) -> Item:
        item = Item(id=id, **_with_skill_id(self, rules) | {"bonuses": []})
        for number, written in enumerate(self.bonuses):
            refuse_if(why_no_room(item, written.size))
            fields = _with_skill_id(written, rules) | {"lost": min(written.lost, written.size)}
            item.bonuses.append(Bonus(id=f"{id}-{number}", **fields))
        return item


class FileSkill(Input):
    name: Name
    about: Line = ""
    category: TypedCategory
    pool: TypedPool | None = None


class FileSheet(FileTraits):
    """Today's values. A sheet with a `history` also has the `creation` build from which they grew."""

    creation: FileTraits | None = None
    history: list[AnyStep] = Field([], max_length=LONGEST_HISTORY)
    harm: FileHarm = FileHarm()
    gear: list[FileItem] = Field([], max_length=MOST_ITEMS)
    imbued: list[Annotated[str, Field(max_length=400), Folded]] = Field([], max_length=LONGEST_HISTORY)
    epilogue: Message | None = None
    own_skills: dict[Slug, FileSkill] = Field({}, max_length=200, description="The home-made skills that it uses.")
    extra: Count | None = Field(None, description="From an NPC's file. A player's character ignores it.")


def from_file(written: FileSheet, rules: Settings) -> tuple[Sheet, bool]:
    today = written.read(rules)
    sheet = Sheet(
        build=written.creation.read(rules) if written.creation else today,
        history=[step.read(rules) for step in written.history],
        harm=written.harm.read(rules),
        gear=[item.read(f"0-{number}", rules) for number, item in enumerate(written.gear)],
        imbued=written.imbued,
        epilogue=written.epilogue or "",
        foreign_skills={
            id: SkillEdit(**dict(own)) for id, own in written.own_skills.items() if id not in all_skills(rules)
        },
    )
    for part in FileTraits.model_fields:
        if getattr(sheet.traits, part) != getattr(today, part):
            message = _("sheet.{part} is not what sheet.creation and sheet.history add up to.", part=part)
            raise Refused("history_mismatch", message, Kind.MALFORMED, field=f"sheet.{part}")
    for id, pool in written.pools.items():
        if pool.current is not None and pool.current > pool.max:
            message = _("{pool} is at {current}, above its maximum of {most}.")
            raise Refused(
                "pool_over", message(pool=POOLS[id].name, current=pool.current, most=pool.max), Kind.MALFORMED
            )
        sheet.spent[id] = 0 if pool.current is None else pool.max - pool.current
    return sheet, bool(sheet.history)


def to_file(sheet: Sheet) -> dict[str, Any]:
    written = _traits(sheet.traits) | {
        "pools": {id: {"max": pool.max, "current": pool.current} for id, pool in sheet.pools.items()},
        "harm": {"damage": sheet.harm.damage, "state": sheet.harm.state}
        | sheet.harm.model_dump(exclude_defaults=True, exclude={"since": True, "wounds": {"__all__": {"id"}}}),
        "gear": [item.model_dump(exclude=_OF_THIS_TABLE, exclude_defaults=True) for item in sheet.gear],
    }
    written |= sheet.model_dump(include={"imbued", "epilogue", "extra"}, exclude_defaults=True)
    if sheet.history:
        written["creation"] = _traits(sheet.build)
        written["history"] = [{"step": step.step} | step.model_dump(exclude_defaults=True) for step in sheet.history]
    return written


def own_skills_used(sheet: Sheet, rules: Settings) -> dict[str, Any]:
    used = {
        id: own.model_dump(include=set(FileSkill.model_fields))
        for id, own in sorted((sheet.foreign_skills | rules.skill_edits).items())
        if own.category and (sheet.uses(id) or sheet.build.uses(id))
    }
    return {"own_skills": used} if used else {}


def _traits(traits: Traits) -> dict[str, Any]:
    return {
        "pools": {id: {"max": traits.pools[id]} for id in POOLS},
        "ranks": traits.ranks,
        "skills": traits.skills,
        "secrets": [secret.model_dump(exclude_defaults=True) for secret in traits.secrets],
        "keys": [key.model_dump(exclude_defaults=True) for key in traits.keys],
    }


def _with_skill_id(written: FileWound | FileItem | FileBonus, rules: Settings) -> dict[str, Any]:
    return dict(written) | {"skill": written.skill and _skill_id(written.skill, rules)}


def _skill_id(name: str, rules: Settings) -> str:
    """An unknown skill keeps its name, and is listed among the sheet's problems."""
    skill = skill_called(name, rules)
    return skill.id if skill else name
