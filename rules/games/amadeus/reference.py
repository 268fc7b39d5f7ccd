"""The rules reference: what the app keeps track of, and the gifts that this campaign has typed in."""

from rules.games.amadeus import describe, gifts, judging, wounds
from rules.games.amadeus.abilities import ABILITIES, DICE, MODIFIER_VITALITY, RANK_VITALITY, signs
from rules.games.amadeus.colours import COLOURS, spelled
from rules.games.amadeus.settings import Settings
from rules.games.amadeus.sheet import KINDS, Gift
from rules.inputs import squeeze
from rules.reference import Entry, Section, Words, house_rules
from rules.words import _, _in, signed

KIND_RULES = {
    "standing": _("In effect for as long as its condition holds."),
    "support": _("Used at its timing: each copy once a scene, or in combat once a round."),
    "rite": _("A main action, for the scene player or on your combat turn."),
}


def sections(rules: Settings) -> list[Section]:
    return [
        Section(_("Checks"), _checks(rules)),
        Section(_("Characters"), _characters()),
        Section(_("Turns and cards"), _table()),
        Section(_in("demigod", "Gifts"), [*_gift_rules(), *map(_gift, gifts.kept(rules))]),
        house_rules(rules),
    ]


def _checks(rules: Settings) -> list[Entry]:
    check = [
        _("Your rank says how many dice you roll. Rank D rolls two and keeps the lower."),
        _("Each die counts alone. A 1 is a fumble, and a face at the special mark (usually 6) or above is a special."),
        _("Any other face succeeds if, with your modifier, it reaches the target (usually 4)."),
    ]
    mood = [
        _("With two or more dice, pick one as the action die: that is your result. Then pick another as the mood die."),
        _("The mood die puts one inga on the wheel. Ranks C and D, and automatic failures, add none."),
    ]
    wheel = [
        _("The table shares one wheel. The inga in each of its five regions set that region’s awakening stage."),
        _("When black reaches stage 4, the game session ends."),
    ]
    ranks: list[list[Words]] = [[rank, count, f"{judging.chance(rank, 0):.0%}"] for rank, count in DICE.items()]
    moods: list[list[Words]] = [[face, COLOURS[colour]] for face, colour in judging.MOODS.items()]
    return [
        Entry(
            "check",
            _("Making a check"),
            check,
            head=[_in("ability", "Rank"), _in("rank", "Dice"), judging.OUTCOMES["success"]],
            rows=ranks,
        ),
        Entry("mood", _("Action die and mood die"), mood, rows=[*moods, [6, _("Any colour")]]),
        Entry(
            "wheel",
            _("Wheel of Fate"),
            wheel,
            head=[_("Awakening stage"), _("Inga")],
            rows=list(enumerate([0, *rules.stages])),
            settings=("stage_2", "stage_3", "stage_4", "wheel_carries_over"),
        ),
    ]


def _characters() -> list[Entry]:
    abilities = _("There are six: {names}. Each has a rank from S to D, and a modifier from −− (−2) to +++ (+3).")
    vitality = [
        _("Base vitality is the value of Warfare plus that of Spirit, and at least 1. A+ and B give 13."),
        _("Once a game session, roll a die for each level as vigour. It adds to the maximum, and you start full."),
    ]
    values: list[list[Words]] = [[rank, value] for rank, value in RANK_VITALITY.items()]
    values += [[signs(modifier), signed(value)] for modifier, value in MODIFIER_VITALITY.items() if modifier]
    wound = [_("When you drop to 0 vitality from above it, you are incapacitated, and roll one die on this table.")]
    down = [
        _("You take no main or support actions, and your checks fail without a roll."),
        _("A gift marked as usable in your state still works, and so does any check or action that it calls for."),
        _("Regaining vitality ends incapacitation. Only a plea or a special effect undoes death."),
    ]
    return [
        Entry("abilities", _in("demigod", "Abilities"), [abilities(names=list(ABILITIES.values()))]),
        Entry("vitality", _("Vitality and vigour"), vitality, rows=values),
        Entry("fatal_wound", _("Fatal wound table"), wound, rows=list(wounds.TABLE.items())),
        Entry("down", _("Incapacitated and dead"), down),
    ]


def _table() -> list[Entry]:
    turns = [
        _("A main action makes you done, until the GM starts the next cycle or round."),
        _("The scene player may investigate, bond, meditate, rest or use a rite. In combat: attack, move or a rite."),
        _("A support action never ends your turn, and you may take one when done."),
    ]
    prophecy = _("Everyone reads a prophecy’s face. Its truth reaches only those whom the GM shows it to.")
    encounter = _("Tokens and threat cards stand in numbered areas. Your book says what each area means.")
    return [
        Entry("turns", _("Ready and done"), turns),
        Entry("prophecies", _("Prophecies"), [prophecy]),
        Entry("encounter", _("Encounter sheet"), [encounter], settings=("areas",)),
    ]


def _gift_rules() -> list[Entry]:
    condition = [
        _("Each mark of a condition asks for one stage in its region, and they add up. ※ is your own colour."),
        _("A gift whose condition is not met does nothing. An empty condition is always met."),
    ]
    return [
        Entry("condition", _in("gift", "Condition"), condition),
        *(Entry(kind, name, [KIND_RULES[kind]]) for kind, name in KINDS.items()),
    ]


def _gift(gift: Gift) -> Entry:
    tags: list[Words] = [KINDS[gift.kind], spelled(gift.condition), gift.timing, *describe.flags(gift)]
    return Entry(f"gift_{squeeze(gift.name)}", gift.name, gift.effect.splitlines(), [tag for tag in tags if tag])
