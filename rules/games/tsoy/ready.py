"""Seven finished characters, one for each archetype."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.games.tsoy import advances, creation
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Item, Sheet
from rules.games.tsoy.skills import ARCHETYPES, POOLS, SKILLS
from rules.games.tsoy.traits import Advance, Key, Secret, Traits
from rules.system import Ready, Sample
from rules.words import Text, _


@dataclass(frozen=True)
class Sketch:
    name: Text
    concept: Text
    backstory: Text
    pools: tuple[int, int, int]
    skills: str  # best first within each rank, which is also the order in which XP raises them
    secrets: tuple[str, str]
    keys: tuple[tuple[str, Text | str], tuple[str, Text | str]]
    gear: tuple[Text, ...]


SKETCHES = {
    "warrior": Sketch(
        _("Garam"),
        _("A soldier whose army is gone"),
        _("Held a bridge for three days, and nobody came. Has been looking for the general ever since."),
        (6, 4, 2),
        "melee3 stay_up3 athletics2 battle1 reaction1 aim2 rough_crafts2 climbing1 streetwise1 command2 pray1",
        ("disarm", "knock_back"),
        (("victory", ""), ("vengeance", _("The general who never came"))),
        (_("Notched longsword"), _("Faded army cloak")),
    ),
    "thief": Sketch(
        _("Nia"),
        _("Knows every roof in the city"),
        _("Stole a locked box from the wrong house, and has not yet dared to open it."),
        (3, 6, 3),
        "stealth3 theft3 reaction2 deceit1 stay_up1 scrapping2 climbing2 sway2 haggling2 freeload1",
        ("hidden_pocket", "sudden_knife"),
        (("glittering_gold", ""), ("coward", "")),
        (_("Lockpicks"), _("A locked box")),
    ),
    "woodsman": Sketch(
        _("Sol"),
        _("The last warden of a burnt forest"),
        _("Carries a pouch of seeds from trees that no longer stand, and seeks ground where they will grow."),
        (4, 4, 4),
        "woodscraft3 aim3 animal_ken2 stay_up1 athletics1 stealth2 first_aid2 scrapping1 fine_crafts1 discern_truth2 "
        "storytell1",
        ("animal_speech", "herbal_health"),
        (("mission", _("Plant the forest again")), ("conscience", "")),
        (_("Yew bow"), _("Pouch of seeds")),
    ),
    "priest": Sketch(
        _("Ian"),
        _("Keeps the lamp of an empty temple"),
        _("The god stopped answering years ago. The poor still knock, so the door stays open."),
        (4, 3, 5),
        "pray3 counsel3 discern_truth2 resist1 stay_up1 storytell2 sway2 etiquette1 freeload1 first_aid2 melee1",
        ("blessing", "contacts"),
        (("conscience", ""), ("vow", _("Never to turn away a guest"))),
        (_("Brass lamp"), _("Walking staff")),
    ),
    "noble": Sketch(
        _("Briana"),
        _("The king’s envoy"),
        _("Sent to make peace between two river cities, by a king who hopes that she fails."),
        (3, 4, 5),
        "sway3 etiquette3 resist2 stay_up1 wealth1 deceit2 discern_truth2 orate1 music1 animal_ken2 melee1",
        ("contacts", "evaluate"),
        (("mission", _("Ally the two river cities")), ("fraternity", _("Her younger brother"))),
        (_("Royal crest"), _("Sealed letter")),
    ),
    "artisan": Sketch(
        _("Duri"),
        _("Can mend anything but a quarrel"),
        _("Left the guild with its best tools and its worst debts, to build something that nobody has seen."),
        (4, 3, 5),
        "complex_crafts3 rough_crafts3 haggling2 stay_up1 resist1 create2 wealth2 aim1 climbing1 scrapping2 theft1",
        ("quality_construction", "shattering"),
        (("glittering_gold", ""), ("mission", _("Build a machine that flies"))),
        (_("Roll of fine tools"), _("Heavy hammer")),
    ),
    "artist": Sketch(
        _("Luka"),
        _("Sings for supper, and for trouble"),
        _("Wrote one true song about a duke, and has not slept twice in the same town since."),
        (2, 6, 4),
        "music3 storytell3 freeload2 reaction1 stay_up1 sway2 deceit2 orate1 streetwise1 scrapping2 haggling1",
        ("dreamless_sleep", "inner_meaning"),
        (("coward", ""), ("vow", _("Never to sing a lie"))),
        (_("Patched lute"), _("Someone else’s best coat")),
    ),
}

SAMPLE = Sample(
    _("The Kingdom of Ash"),
    ("noble", "thief", "warrior"),
    "artist",
    (
        (
            None,
            "say",
            {"text": _("The candles are half burnt when the old duke rises to leave. The treaty is unsigned.")},
        ),
        (1, "roll", {"skill": "stealth"}),
        (2, "claim_key", {"key": "vengeance", "xp": 1}),
        (None, "say", {"text": _("Briana, he is nearly at the door. Roll Sway to stop him.")}),
    ),
)


def ready_characters(rules: Settings) -> dict[str, Ready[Sheet]]:
    return {archetype: _ready(archetype, sketch, rules) for archetype, sketch in SKETCHES.items()}


def _ready(archetype: str, sketch: Sketch, rules: Settings) -> Ready[Sheet]:
    scores = {word[:-1]: int(word[-1]) for word in sketch.skills.split()}
    keys = [Key(id=id, subject=str(subject)) for id, subject in sketch.keys]
    secrets = [Secret(id=id) for id in sketch.secrets]
    build = Traits(
        pools=dict(zip(POOLS, sketch.pools, strict=True)),
        ranks=ARCHETYPES[archetype].ranks,
        skills=dict(scores),
        secrets=secrets[:1],
        keys=keys[:1],
    )
    _give_free_points(build, rules)
    gear = [Item(id=f"0-{number}", name=str(name)) for number, name in enumerate(sketch.gear)]
    sheet, spent = Sheet(build=build, gear=gear), 0
    for advance in _wish_list(build, list(scores), secrets[1], keys[1], rules):
        if spent + advance.cost <= rules.starting_xp and not advances.why_not(
            sheet.traits, sheet.history, advance, rules
        ):
            sheet.history.append(advance)
            spent += advance.cost
    return Ready(sketch.name, ARCHETYPES[archetype].name, sketch.concept, sketch.backstory, sheet, spent)


def _give_free_points(build: Traits, rules: Settings) -> None:
    """Adds the campaign's free innate points; any that would pass the cap go to the weakest skill of rank 1."""
    first_rank = creation.skills_of_rank(build, 1, rules)
    for skill in first_rank:
        for _point in range(creation.free_points(skill, rules)):
            full = build.score(skill.id) >= creation.RANKS[1].highest
            others = [each.id for each in first_rank if each.category != skill.category]
            gainer = min(others, key=build.score) if full else skill.id
            build.skills[gainer] = build.score(gainer) + 1


def _wish_list(build: Traits, skills: list[str], secret: Secret, key: Key, rules: Settings) -> Iterator[Advance]:
    cost = rules.xp_per_advance
    best = {rank: [id for id in skills if build.rank(SKILLS[id].category) == rank] for rank in (1, 2)}
    yield Advance(cost=cost, skills=best[1][:3])
    yield Advance(cost=cost, key=key)
    yield Advance(cost=cost, skills=best[2][:2])
    yield Advance(cost=cost, secret=secret)
    yield Advance(cost=cost, skills=[best[1][0], *best[1][3:5]])
