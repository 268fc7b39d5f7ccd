"""House rules."""

from rules.system import Preset
from rules.table import HouseRules
from rules.words import _


class Settings(HouseRules):
    starting_xp: int = 50
    xp_per_advance: int = 10
    lowest_success: int = 8
    innate_start: int = 0
    repeat_advances: bool = True
    gm_gift_dice: bool = False


PRESETS = {
    "korean": Preset(_("Korean fan rules"), Settings()),
    "english": Preset(
        _("The 2004 English text"),
        Settings(lowest_success=9, innate_start=1, repeat_advances=False, gm_gift_dice=True),
    ),
}
