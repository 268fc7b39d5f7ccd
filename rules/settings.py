"""House rules: what a campaign can change about its game."""

from pydantic import BaseModel


class HouseRules(BaseModel):
    """The settings that every game has."""

    starting_xp: int = 0
    physical_dice: bool = True
