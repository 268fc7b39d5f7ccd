"""The shapes in which a table writes its own skills, secrets and keys."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.inputs import Amount, Digits, Folded, Input, Line, Name, Phrase, Slug

SecretShape = Literal["bonus_die", "edge", "ability", "unusual", "mighty", "scaling"]
KeyShape = Literal["motivation", "situation"]


class OwnSecret(Input):
    name: Name
    shape: Annotated[SecretShape, Folded]
    text: Phrase
    skill: Slug | None = None
    pool: Annotated[Literal["vigor", "instinct", "reason"], Folded] | None = Field(
        None, description="What it is paid from; by default, the skill's linked pool."
    )
    cost: Annotated[int, Field(ge=2, le=3), Digits] = Field(2, description="For the `mighty` shape.")
    edge: Annotated[Literal["damage", "protection"], Folded] = Field("damage", description="For the `edge` shape.")


class OwnKey(Input):
    name: Name
    shape: Annotated[KeyShape, Folded]
    text: Line = ""
    buyoff: Phrase
    cap: Amount | None = Field(None, description="The most XP per adventure from a situation's first tier.")


class SkillEdit(BaseModel):
    """What a campaign has changed about one of the game's skills; with a `category`, a skill of its own."""

    name: str = ""
    about: str = ""
    category: str | None = None
    pool: Literal["vigor", "instinct", "reason"] | None = None
    hidden: bool = False
