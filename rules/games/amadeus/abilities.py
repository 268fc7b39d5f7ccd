"""The six abilities, each a rank and a modifier such as A+."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from rules.common.free_dice import plain
from rules.inputs import NAME_LENGTH, Digits, squeeze
from rules.refusals import Kind, Refused
from rules.words import Text, _, _in

AbilityId = Literal["warfare", "technique", "brain", "spirit", "love", "mundane"]
Rank = Literal["S", "A", "B", "C", "D"]

ABILITIES: dict[AbilityId, Text] = {
    "warfare": _in("ability", "Warfare"),
    "technique": _in("ability", "Technique"),
    "brain": _in("ability", "Brain"),
    "spirit": _in("ability", "Spirit"),
    "love": _in("ability", "Love"),
    "mundane": _in("ability", "Mundane"),
}
KOREAN: dict[AbilityId, str] = dict(zip(ABILITIES, ("무용", "기술", "두뇌", "영력", "사랑", "일상"), strict=True))
DICE: dict[Rank, int] = {"S": 4, "A": 3, "B": 2, "C": 1, "D": 2}
RANK_VITALITY: dict[Rank, int] = {"S": 10, "A": 7, "B": 5, "C": 3, "D": 1}
MODIFIER_VITALITY = {-2: -2, -1: -1, 0: 0, 1: 1, 2: 3, 3: 6}


class Ability(BaseModel):
    rank: Rank = "C"
    modifier: int = 0

    def __str__(self) -> str:
        return self.rank + signs(self.modifier)

    @property
    def vitality(self) -> int:
        return RANK_VITALITY[self.rank] + MODIFIER_VITALITY[self.modifier]


def signs(modifier: int) -> str:
    return "+" * modifier + "\N{MINUS SIGN}" * -modifier


MODIFIERS = [(modifier, signs(modifier) or "±0") for modifier in reversed(MODIFIER_VITALITY)]


def read_ability(text: str) -> Ability:
    """`A+`, `b--` or `S+3`."""
    found = re.fullmatch(r"([sabcd])(\+{0,3}|-{1,2}|\+[0-3]|-[0-2])", "".join(plain(text).split()))
    if not found:
        message = _("“{text}” is not a rank. Write S, A, B, C or D, then from -- to +++.", text=text[:NAME_LENGTH])
        raise Refused("bad_rank", message, Kind.MALFORMED)
    rank, marks = found.groups()
    modifier = int(marks) if marks[-1:].isdigit() else marks.count("+") - marks.count("-")
    return Ability.model_validate({"rank": rank.upper(), "modifier": modifier})


def ability_called(name: str) -> AbilityId | None:
    return next((id for id, korean in KOREAN.items() if squeeze(name) in (id, korean)), None)


TypedAbility = Annotated[
    AbilityId, BeforeValidator(lambda value: ability_called(value) or value if isinstance(value, str) else value)
]
TypedRank = Annotated[
    Rank, BeforeValidator(lambda value: plain(value).strip().upper() if isinstance(value, str) else value)
]
TypedModifier = Annotated[int, Field(ge=min(MODIFIER_VITALITY), le=max(MODIFIER_VITALITY)), Digits]
