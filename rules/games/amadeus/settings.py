"""House rules, and the gifts that a campaign has typed in."""

from itertools import accumulate
from typing import Annotated

from rules.games.amadeus.sheet import Gift
from rules.settings import HouseRules, Setting
from rules.system import Preset
from rules.words import _

MOST_INGA = 30
MOST_AREAS = 8

_PLACEHOLDER = _("The default is a placeholder: check it against your book.")


class Settings(HouseRules):
    has_xp = False

    trust_the_table: Annotated[
        bool,
        Setting(_("Trust the table"), _("Players correct their own sheets, gifts included. Each change is logged.")),
    ] = False
    stage_2: Annotated[int, Setting(_("Inga for stage 2"), _PLACEHOLDER, least=2, most=MOST_INGA - 2)] = 3
    stage_3: Annotated[int, Setting(_("Inga for stage 3"), _PLACEHOLDER, least=3, most=MOST_INGA - 1)] = 6
    stage_4: Annotated[int, Setting(_("Inga for stage 4"), _PLACEHOLDER, least=4, most=MOST_INGA)] = 10
    stages_checked: Annotated[
        bool, Setting(_("The stages match our book"), _("Takes the reminder off the GM’s screen."))
    ] = False
    wheel_carries_over: Annotated[
        bool, Setting(_("The wheel carries over"), _("When off, each game session starts with an empty wheel."))
    ] = False
    areas: Annotated[
        int, Setting(_("Areas on the encounter sheet"), _("Set it to match your own sheet."), least=2, most=MOST_AREAS)
    ] = 5

    gifts: dict[str, Gift] = {}  # by squeezed name

    @property
    def stages(self) -> list[int]:
        """The inga for stages 1 to 4. Each takes at least one more than the last, whatever was typed."""
        counts = (1, self.stage_2, self.stage_3, self.stage_4)
        return list(accumulate(counts, lambda last, count: max(last + 1, count)))

    @property
    def stages_are_placeholders(self) -> bool:
        return not self.stages_checked and self.stages == Settings().stages


PRESETS = {"standard": Preset(_("Standard rules"), Settings())}
