"""This game's house rules."""

from typing import Annotated

from rules.settings import HouseRules, Setting
from rules.system import Preset
from rules.words import _, _in


class Settings(HouseRules):
    has_xp = False

    trust_the_table: Annotated[
        bool,
        Setting(_("Trust the table"), _("Players correct what their own gauges have left. Each change is logged.")),
    ] = False
    quick_dice: Annotated[
        bool,
        Setting(_("Quick fights"), _("The app makes every roll that needs no decision, and stops only for choices.")),
    ] = False
    might_die: Annotated[
        int,
        Setting(_("Might-limit die"), _("Its sides. A critical adds its high end on the top face."), least=2, most=100),
    ] = 10
    open_npcs: Annotated[
        bool, Setting(_("Open NPC numbers"), _("Players see the health, defences and ranges of the NPCs in a fight."))
    ] = False


PRESETS = {"standard": Preset(_in("skirmish", "Standard"), Settings())}
