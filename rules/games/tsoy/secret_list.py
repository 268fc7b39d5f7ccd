"""The game's secrets."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.games.tsoy.homebrew import OwnSecret, SecretShape
from rules.games.tsoy.skills import PoolId
from rules.words import Text, _


@dataclass(frozen=True)
class SecretKind:
    name: Text | str
    about: Text | str
    cost: Mapping[PoolId, int] = field(default_factory=dict)
    skill: str | None = None  # what it rolls
    asks_subject: Text | None = None
    asks_skill: bool = False
    own: OwnSecret | None = None

    @property
    def repeatable(self) -> bool:
        return self.asks_skill or self.asks_subject is not None


SECRETS = {
    "enhancement": SecretKind(
        _("Secret of Enhancement"),
        _("With one skill of your choice, buy as many bonus dice as your pool can pay for."),
        asks_skill=True,
    ),
    "speciality": SecretKind(
        _("Secret of Speciality"),
        _("Get a free bonus die whenever you use a skill in your special field."),
        asks_subject=_("Your field"),
        asks_skill=True,
    ),
    "contacts": SecretKind(
        _("Secret of Contacts"),
        _(
            "Once a game session, declare that you know an NPC. "
            "The GM says how you stand now, and which pool pays the 3 points."
        ),
    ),
    "blessing": SecretKind(
        _("Secret of Blessing"),
        _("Pray for a goal. Your level becomes bonus dice that the whole party can spend on it."),
        {"vigor": 1},
        "pray",
    ),
    "disarm": SecretKind(
        _("Secret of Disarming"),
        _("In the Pain, take a foe’s weapon out of play instead of dealing damage, and keep your intention."),
        {"vigor": 1},
    ),
    "knock_back": SecretKind(
        _("Secret of Knock-back"), _("Your hit throws the foe back, one metre for each level."), {"vigor": 2}
    ),
    "shattering": SecretKind(
        _("Secret of Shattering"),
        _("Instead of dealing damage, take your level off a foe’s weapon or armour bonus. At 0 it breaks."),
        {"vigor": 2},
    ),
    "flying_leap": SecretKind(
        _("Secret of the Flying Leap"),
        _("Roll Athletics and leap ten metres for each level."),
        {"vigor": 2},
        "athletics",
    ),
    "unwalked_path": SecretKind(
        _("Secret of the Unwalked Path"),
        _("Leave no trail: roll Woodscraft to resist anyone who tracks you."),
        {"instinct": 1},
        "woodscraft",
    ),
    "animal_speech": SecretKind(
        _("Secret of Animal Speech"),
        _("Roll Animal Ken. On a success, you and the animal can talk."),
        {"instinct": 2},
        "animal_ken",
    ),
    "hidden_pocket": SecretKind(
        _("Secret of the Hidden Pocket"),
        _("Turn out to have one small, cheap thing on you, even after a search."),
        {"instinct": 2},
    ),
    "sudden_knife": SecretKind(
        _("Secret of the Sudden Knife"),
        _("A successful ambush bloodies your victim at once, and a failed damage check then breaks them."),
        {"vigor": 1, "instinct": 3, "reason": 1},
    ),
    "evaluate": SecretKind(
        _("Secret of Evaluation"),
        _("Roll Battle. For each level, learn a foe’s Vigor, Instinct, best fighting skill, or one skill you name."),
        {"reason": 1},
        "battle",
    ),
    "inner_meaning": SecretKind(
        _("Secret of Inner Meaning"),
        _("Roll an Instinct skill from afar, on whoever meets your work of art."),
        {"reason": 2},
    ),
    "herbal_health": SecretKind(
        _("Secret of Herbal Health"),
        _("Roll Woodscraft. A success gives someone a healing check now, with your level in bonus dice."),
        {"reason": 2},
        "woodscraft",
    ),
    "quality_construction": SecretKind(
        _("Secret of Quality Construction"),
        _("Make an item so fine that it gives a bonus die to one skill, for good."),
        {"reason": 3},
    ),
    "purifying_weapon": SecretKind(
        _("Secret of the Purifying Weapon"),
        _("Strike a spirit with your kind of weapon. A level that reaches its strength banishes it."),
        {"reason": 2},
        asks_subject=_("Kind of weapon"),
        asks_skill=True,
    ),
    "dreamless_sleep": SecretKind(
        _("Secret of Dreamless Sleep"),
        _("Play Music that beats each listener’s Resist, and they sleep until a Reaction wakes them."),
        {"instinct": 2},
        "music",
    ),
    "imbuement": SecretKind(
        _("Secret of Imbuement"),
        _("Give an item one lasting weapon or armour bonus, with the GM’s approval."),
        asks_subject=_("Item"),
    ),
}

SHAPES: dict[SecretShape, Text] = {
    "bonus_die": _("A lasting bonus die for one use of a skill"),
    "edge": _("A lasting +1 damage or protection with a skill"),
    "ability": _("A small ability, perhaps with a check"),
    "unusual": _("An unusual use of a skill, for 1 pool point"),
    "mighty": _("A mighty or supernatural use, for 2 or 3 points"),
    "scaling": _("An effect that grows with the points spent"),
}
NEEDS_SKILL: tuple[SecretShape, ...] = ("bonus_die", "edge", "unusual")
NEEDS_POOL: tuple[SecretShape, ...] = ("unusual", "mighty", "scaling")


def own_secret_kind(own: OwnSecret) -> SecretKind:
    points = {"unusual": 1, "mighty": own.cost}.get(own.shape)
    return SecretKind(own.name, own.text, {own.pool: points} if own.pool and points else {}, own.skill, own=own)
