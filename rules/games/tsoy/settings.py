"""House rules."""

from rules.settings import HouseRules
from rules.system import Preset
from rules.words import _


class Settings(HouseRules):
    starting_xp: int = 50
    xp_per_advance: int = 10
    lowest_success: int = 8
    innate_start: int = 0
    repeat_advances: bool = True
    tie_hurts_instigator: bool = False
    new_intention_costs_round: bool = False
    broken_lose_intention: bool = False
    gm_gift_dice: bool = False
    claims_wait_for_gm: bool = False
    wound_penalty_always: bool = True
    trust_the_table: bool = False


PRESETS = {
    "korean": Preset(_("Korean fan rules"), Settings()),
    "english": Preset(
        _("The 2004 English text"),
        Settings(
            lowest_success=9,
            innate_start=1,
            repeat_advances=False,
            tie_hurts_instigator=True,
            new_intention_costs_round=True,
            broken_lose_intention=True,
            gm_gift_dice=True,
        ),
    ),
}
