"""House rules."""

from typing import Annotated

from rules.games.tsoy.homebrew import OwnKey, OwnSecret, SkillEdit
from rules.settings import HouseRules, Setting
from rules.system import Preset
from rules.words import _


class Settings(HouseRules):
    starting_xp: int = 50
    trust_the_table: Annotated[
        bool,
        Setting(_("Trust the table"), _("Players correct their own pools, harm, XP and gear. Each change is logged.")),
    ] = False
    xp_per_advance: Annotated[
        int, Setting(_("XP per advance"), _("The price of each advance from now on."), least=1, most=100)
    ] = 10
    claims_wait_for_gm: Annotated[
        bool,
        Setting(
            _("Key claims wait for the GM"),
            _("A claim pays once the GM grants it. When off, it pays at once, and the GM can revoke it."),
        ),
    ] = False
    wound_penalty_always: Annotated[
        bool,
        Setting(
            _("Wounds hinder every check"),
            _("When off, the penalty die for being hurt falls only on checks that touch its cause."),
        ),
    ] = True

    lowest_success: Annotated[
        int, Setting(_("Lowest successful total"), _("Any total below this is a Failure."), least=6, most=10)
    ] = 8
    innate_start: Annotated[
        int,
        Setting(
            _("Innate skills start at"), _("Free points in each, for a new character. The cap is still 3."), most=1
        ),
    ] = 0
    repeat_advances: Annotated[
        bool,
        Setting(
            _("Same advance twice in a row"), _("When off, each advance must be of a different kind from the last.")
        ),
    ] = True
    tie_hurts_instigator: Annotated[
        bool,
        Setting(
            _("The instigator loses a tie"),
            _("A tie that stands is a loss for whoever began the contest. When off, nobody takes damage."),
        ),
    ] = False
    new_intention_costs_round: Annotated[
        bool,
        Setting(
            _("A new intention costs the round"),
            _("In the Pain, whoever starts a round with a new intention can only defend in it."),
        ),
    ] = False
    broken_lose_intention: Annotated[
        bool,
        Setting(
            _("One success defeats a broken foe"),
            _("A success against a broken character wins the intention. When off, it only deals damage."),
        ),
    ] = False
    gm_gift_dice: Annotated[
        bool, Setting(_("The GM has gift dice"), _("The GM gets a stock too, from the next game session."))
    ] = False

    # The campaign's catalogue, by id.
    skill_edits: dict[str, SkillEdit] = {}
    own_secrets: dict[str, OwnSecret] = {}
    own_keys: dict[str, OwnKey] = {}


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
