"""House rules: the optional moves, and every number that the source leaves open."""

from typing import Annotated

from rules.games.starfarers.stats import signed
from rules.settings import HouseRules, Setting
from rules.system import Preset
from rules.words import Text, _, _in

SPREADS = {
    "standard": (2, 1, 1, 0, -1),
    "gritty": (2, 1, 0, 0, -1),
    "heroic": (2, 2, 1, 0, -1),
    "even": (1, 1, 1, 0, 0),
}
_SPREAD_NAMES = {id: Text(" ".join(map(signed, spread))) for id, spread in SPREADS.items()}
OPTIONAL = ("clash", "critical_hit", "jump", "recover", "resupply", "recruit")


class Settings(HouseRules):
    clash: Annotated[
        bool, Setting(_in("starfarers", "Clash"), _("Two of the crew roll against each other to get their way."))
    ] = True
    critical_hit: Annotated[
        bool, Setting(_in("starfarers", "Critical hit"), _("Harm that gets through calls for a roll, and high is bad."))
    ] = True
    jump: Annotated[
        bool, Setting(_("Faster-than-light travel"), _("The crew takes three posts, and each rolls for the jump."))
    ] = True
    recover: Annotated[bool, Setting(_in("starfarers", "Recover"), _("A day of safe rest clears harm."))] = True
    resupply: Annotated[bool, Setting(_in("starfarers", "Resupply"), _("A roll to buy fuel or rare goods."))] = True
    recruit: Annotated[bool, Setting(_in("starfarers", "Recruit"), _("A roll to take on followers."))] = True

    spread: Annotated[
        str, Setting(_("Starting stats"), _("The five numbers that a new character shares out."), choices=_SPREAD_NAMES)
    ] = "standard"
    stat_limit: Annotated[
        int, Setting(_("Stat limit"), _("No stat goes further from 0 than this, up or down."), least=2, most=5)
    ] = 3
    xp_per_advance: Annotated[
        int, Setting(_("XP per advance"), _("What it costs to raise a stat by 1."), least=1, most=100)
    ] = 5
    most_harm: Annotated[
        int, Setting(_("Harm track"), _("At this much harm, a character is out of action."), least=1, most=12)
    ] = 6
    most_weapon: Annotated[
        int, Setting(_("Strongest weapon"), _("The most harm that a weapon deals."), least=1, most=6)
    ] = 4
    most_armour: Annotated[int, Setting(_("Heaviest armour"), _("The most harm that armour stops."), most=4)] = 2
    most_shield: Annotated[int, Setting(_("Strongest shield"), _("The most harm that a shield stops."), most=4)] = 2
    starting_fuel: Annotated[
        int, Setting(_("Starting fuel"), _("What the ship holds until its fuel first changes."), most=20)
    ] = 3
    rest_heals: Annotated[int, Setting(_("A day’s rest"), _("The harm that it clears."), least=1, most=12)] = 1
    medic_heals: Annotated[
        int, Setting(_("A day’s rest with a medic"), _("The harm that it clears."), least=1, most=12)
    ] = 2
    recruit_bonus: Annotated[
        int, Setting(_("Recruiting bonus"), _("What each thing on offer adds to Recruit."), most=3)
    ] = 1
    recruit_penalty: Annotated[
        int, Setting(_("Turning a recruit down"), _("What it takes off the next Recruit."), most=3)
    ] = 1

    @property
    def starting_stats(self) -> tuple[int, ...]:
        return SPREADS[self.spread]

    def allows(self, move: str) -> bool:
        return move not in OPTIONAL or bool(getattr(self, move))


PRESETS = {
    "full": Preset(_("With every optional move"), Settings()),
    "basic": Preset(_("Basic moves only"), Settings.model_validate(dict.fromkeys(OPTIONAL, False))),
}
