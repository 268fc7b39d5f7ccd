"""The shapes in which a table writes its own secrets and keys."""

from typing import Annotated, Literal

from pydantic import Field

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
