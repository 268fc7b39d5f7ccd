"""House rules: what a campaign can change about its game.

A game declares each setting once, on its subclass of `HouseRules`; the action, the page and the API follow from that:

    rerolls: Annotated[int, Setting(_("Rerolls"), _("How many each player gets."), most=3)] = 1
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel

from rules.inputs import MOST_XP
from rules.words import Text, _, _in


@dataclass(frozen=True, eq=False)
class Setting:
    """A switch, a number or one of `choices`. Its limits bind a change, never the loading of a campaign."""

    title: Text
    about: Text
    least: int = 0
    most: int | None = None  # a number has one
    choices: Mapping[str, Text] = field(default_factory=dict)

    @property
    def kind(self) -> Literal["choice", "number", "switch"]:
        return "choice" if self.choices else "switch" if self.most is None else "number"

    def worded(self, value: Any) -> Text | str:
        if self.kind == "switch":
            return _in("setting", "On") if value else _in("setting", "Off")
        return self.choices.get(value, str(value))


class HouseRules(BaseModel):
    """The settings that every game has. A game changes a default by repeating the field, with no `Setting`."""

    has_xp: ClassVar[bool] = True  # a game with none is spared the controls for it

    starting_xp: Annotated[
        int,
        Setting(
            _("Starting XP"), _("What a new character has to spend. Existing characters keep theirs."), most=MOST_XP
        ),
    ] = 0
    physical_dice: Annotated[
        bool, Setting(_("Physical dice"), _("Anyone may roll real dice and type in the faces. The log marks them."))
    ] = True
    trust_the_table: Annotated[
        bool,
        Setting(
            _("Trust the table"), _("Players correct their own XP and what changes in play. Each change is logged.")
        ),
    ] = False

    @classmethod
    @cache
    def declared(cls) -> dict[str, Setting]:
        """Every setting, by name. A field with no `Setting`, such as a catalogue, is the game's own to change."""
        return {
            name: mark
            for model in reversed(cls.__mro__)
            if issubclass(model, HouseRules)
            for name, info in model.model_fields.items()
            for mark in info.metadata
            if isinstance(mark, Setting)
        }

    def offered(self) -> dict[str, Setting]:
        """The settings that are worth showing in this game."""
        return {name: each for name, each in self.declared().items() if self.has_xp or name != "starting_xp"}

    def own_part(self, presets: Collection["HouseRules"]) -> dict[str, Any]:
        """These rules' values for what a preset decides: just the settings in which `presets` differ."""
        disputed = [name for name in self.declared() if len({getattr(each, name) for each in presets}) > 1]
        return {name: getattr(self, name) for name in disputed}

    def follows(self, presets: Collection["HouseRules"]) -> list["HouseRules"]:
        """Those of `presets` that these rules keep to."""
        return [each for each in presets if each.own_part(presets) == self.own_part(presets)]
