"""Five finished characters, one for each stat, and the sample table."""

from dataclasses import dataclass

from rules.games.starfarers.settings import Settings
from rules.games.starfarers.sheet import Follower, Sheet, Weapon
from rules.games.starfarers.stats import StatId
from rules.system import Ready, Sample
from rules.words import Text, _, _in


@dataclass(frozen=True)
class Sketch:
    name: Text
    role: Text
    concept: Text
    backstory: Text
    stats: tuple[StatId, ...]  # best first
    armour: int
    shield: int
    weapons: tuple[tuple[Text, int], ...]
    followers: tuple[tuple[Text, Text], ...] = ()


SKETCHES = {
    "captain": Sketch(
        _("Haneul"),
        _in("starfarers", "Captain"),
        _("Owns the ship, and owes most of it"),
        _("Won the ship at cards from someone who wants it back. Has never yet missed a payday for the crew."),
        ("charm", "reason", "might", "handling", "weird"),
        0,
        1,
        ((_("Laser pistol"), 2),),
        ((_("Three deckhands"), _("Loyal while the pay lasts")),),
    ),
    "marine": Sketch(
        _("Taesan"),
        _in("starfarers", "Marine"),
        _("First through every airlock"),
        _("Refused one order in twelve years of service, and left that night with the armour still on."),
        ("might", "handling", "charm", "reason", "weird"),
        2,
        0,
        ((_("Pulse rifle"), 3), (_("Boarding axe"), 2)),
    ),
    "engineer": Sketch(
        _("Miro"),
        _in("starfarers", "Engineer"),
        _("Talks to the engines, and they listen"),
        _("Grew up in a breaker’s yard, and knows which wreck each part of this ship came from."),
        ("handling", "might", "reason", "weird", "charm"),
        1,
        0,
        ((_("Cutting torch"), 2),),
        ((_("Bolt"), _("A repair drone with opinions")),),
    ),
    "navigator": Sketch(
        _("Eunha"),
        _in("starfarers", "Navigator"),
        _("Has charted a star that is not there"),
        _("Was thrown out of the survey service over one set of readings, and means to go back and check them."),
        ("reason", "handling", "weird", "charm", "might"),
        0,
        1,
        ((_("Stun baton"), 1),),
    ),
    "drifter": Sketch(
        _("Noeul"),
        _in("starfarers", "Drifter"),
        _("Found asleep in a pod, a century late"),
        _("Remembers nothing of the long sleep, except that something out there was singing."),
        ("weird", "charm", "reason", "might", "handling"),
        0,
        2,
        ((_("Humming shard"), 2),),
    ),
}

SAMPLE = Sample(
    _("The Silent Beacon"),
    ("marine", "captain", "engineer"),
    "navigator",
    [
        (None, "name_ship", {"name": _("Magpie")}),
        (None, "new_npc", {"name": _("Sentry drone"), "stats": _("Laser 3, Armour 1"), "shown": True}),
        (None, "say", {"text": _("The beacon went quiet nine days ago. Its airlock opens before you knock.")}),
        (1, "say", {"text": _("Nobody touch anything. Miro, that means you.")}),
        (2, "roll", {"move": "gain_insight"}),
        (None, "say", {"text": _("A red eye lights up at the end of the corridor. Taesan, what do you do?")}),
    ],
)


def ready_characters(rules: Settings) -> dict[str, Ready[Sheet]]:
    return {
        id: Ready(each.name, each.role, each.concept, each.backstory, _sheet(each, rules))
        for id, each in SKETCHES.items()
    }


def _sheet(sketch: Sketch, rules: Settings) -> Sheet:
    """Cut to this campaign's house rules."""
    return Sheet(
        assigned=dict(zip(sketch.stats, rules.starting_stats, strict=True)),
        armour=min(sketch.armour, rules.most_armour),
        shield=min(sketch.shield, rules.most_shield),
        weapons=[
            Weapon(id=f"w{place}", name=str(name), harm=min(harm, rules.most_weapon))
            for place, (name, harm) in enumerate(sketch.weapons, 1)
        ],
        followers=[
            Follower(id=f"f{place}", name=str(name), note=str(note))
            for place, (name, note) in enumerate(sketch.followers, 1)
        ],
    )
