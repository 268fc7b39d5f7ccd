"""The game's keys."""

from dataclasses import dataclass

from rules.games.tsoy.homebrew import KeyShape, OwnKey
from rules.words import Text, _

MOST_KEYS = 5
BUYOFF_XP = 10


@dataclass(frozen=True)
class Tier:
    xp: int
    when: Text
    cap: int | None = None  # XP per adventure
    at_adventure_end: bool = False


@dataclass(frozen=True)
class KeyKind:
    name: Text | str
    about: Text | str
    tiers: tuple[Tier, ...]
    buyoff: Text | str
    asks_subject: Text | None = None


KEYS = {
    "fraternity": KeyKind(
        _("Key of Fraternity"),
        _("One friend matters to you more than anything."),
        (
            Tier(1, _("Shared a scene with them"), cap=3),
            Tier(2, _("Let them sway a choice")),
            Tier(5, _("Took a great risk to protect them")),
        ),
        _("Break with them"),
        _("Your friend"),
    ),
    "vow": KeyKind(
        _("Key of the Vow"),
        _("You have sworn to something, and you live by it."),
        (
            Tier(1, _("Kept it for a whole adventure"), cap=1, at_adventure_end=True),
            Tier(2, _("Kept it at some bother")),
            Tier(5, _("Kept it at great harm")),
        ),
        _("Break the vow"),
        _("Your vow"),
    ),
    "mission": KeyKind(
        _("Key of the Mission"),
        _("There is one thing that you must see done."),
        (
            Tier(1, _("Took a step toward the goal")),
            Tier(2, _("The step worked")),
            Tier(5, _("Finished a major stage")),
        ),
        _("Give up the mission"),
        _("Your goal"),
    ),
    "victory": KeyKind(
        _("Key of Victory"),
        _("You live to fight, and to win."),
        (Tier(1, _("Won a fight")), Tier(3, _("Beat an equal or better"))),
        _("Lose a fight"),
    ),
    "glittering_gold": KeyKind(
        _("Key of Glittering Gold"),
        _("You can never have enough money."),
        (
            Tier(1, _("Made a profitable deal")),
            Tier(2, _("Ended an adventure richer"), cap=2, at_adventure_end=True),
            Tier(5, _("Doubled your wealth")),
        ),
        _("Give your wealth away"),
    ),
    "coward": KeyKind(
        _("Key of the Coward"),
        _("You would rather be anywhere than in danger."),
        (Tier(1, _("Avoided danger")), Tier(3, _("Ended a fight without violence"))),
        _("Charge into a fight"),
    ),
    "conscience": KeyKind(
        _("Key of Conscience"),
        _("You cannot walk past someone in need."),
        (
            Tier(1, _("Helped someone weak")),
            Tier(2, _("Saved the helpless from danger")),
            Tier(5, _("Taught them to stand on their own")),
        ),
        _("Ignore a plea for help"),
    ),
    "vengeance": KeyKind(
        _("Key of Vengeance"),
        _("Someone wronged you, and they will pay."),
        (
            Tier(1, _("Hurt one of the foe’s people")),
            Tier(2, _("Struck the foe a small blow")),
            Tier(5, _("Struck the foe a great blow")),
        ),
        _("Let the foe go"),
        _("Your foe"),
    ),
    "masochist": KeyKind(
        _("Key of the Masochist"),
        _("Pain is what makes you feel alive."),
        (Tier(1, _("Got bloodied")), Tier(3, _("Got broken"))),
        _("Avoid the pain"),
    ),
}

SHAPES: dict[KeyShape, Text] = {
    "motivation": _("A motivation: 1 XP when you act on it, 3 against the odds"),
    "situation": _("A situation: 1 XP when it comes up, 2 for small trouble, 5 for great"),
}


def own_key_kind(own: OwnKey) -> KeyKind:
    tiers: tuple[Tier, ...]
    if own.shape == "motivation":
        tiers = (Tier(1, _("Acted on it")), Tier(3, _("Acted on it against the odds")))
    else:
        tiers = (
            Tier(1, _("It came up"), own.cap),
            Tier(2, _("It caused small trouble")),
            Tier(5, _("It caused great trouble")),
        )
    return KeyKind(own.name, own.text, tiers, own.buyoff)
