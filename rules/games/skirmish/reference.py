"""The rules reference."""

from rules.games.skirmish import notation
from rules.games.skirmish.blows import chance_to_hit
from rules.games.skirmish.effects import EFFECTS
from rules.games.skirmish.numbers import NUMBERS
from rules.games.skirmish.settings import Settings
from rules.reference import Entry, Section, Words, house_rules
from rules.words import _, _in, signed


def sections(rules: Settings) -> list[Section]:
    effects = [Entry(id, each.name, [each.about], [face]) for face, (id, each) in enumerate(EFFECTS.items(), 1)]
    numbers = [Entry(id, each.name, [each.about], spellings=each.spellings) for id, each in NUMBERS.items()]
    return [
        Section(_("A fight"), _fight()),
        Section(_("An exchange"), _exchange(rules)),
        Section(_in("skirmish", "Effects"), [_durations(), *effects]),
        Section(_("The sheet"), [_weapons(), *numbers]),
        house_rules(rules),
    ]


def _fight() -> list[Entry]:
    rounds = [
        _("Everyone rolls 1d10 each round, and ties roll again. From the highest down, each may move and then attack."),
        _("You can attack only someone who rolled lower. The last side standing wins."),
    ]
    moving = [
        _("Count squares up, down, left and right. A path may bend, but cannot pass through anyone."),
        _("A movement stance crosses a hill or a gap in a straight line, and costs its whole length."),
        _("You face the way you last stepped, or whom you last attacked."),
    ]
    reach = [
        _("Past your attack range, each square is −1 to hit, as far as the weapon’s extra reach."),
        _("One square further is a lunge. Only a natural 10 hits, with no base damage and no critical."),
        _("If a lunge misses, the foe may counter-attack if they can reach you."),
    ]
    notice = [
        _("Against an attacker at your guard range or beyond, roll 1d10 + insight above distance − guard range + 1."),
        _("If you notice, defend as usual, or take the hit and counter-attack."),
        _("If you do not, a missile hits and lodges in your armour, and a melee blow allows no stance."),
        _("When the number is 10 or more and you have no insight bonus, there is no defence, and only armour counts."),
    ]
    counter = [_("One free attack, at once, with no moving and no insight. It cannot itself be countered.")]
    return [
        Entry("initiative", _in("skirmish", "Initiative"), rounds, settings=["quick_dice"]),
        Entry("moving", _("Moving and facing"), moving),
        Entry("reach", _("Reach and lunges"), reach),
        Entry("notice", _("Notice roll"), notice),
        Entry("counter", _("Counter-attack"), counter),
    ]


def _exchange(rules: Settings) -> list[Entry]:
    insight = [
        _("With a natural 10 for initiative, your attack rolls an effect. It lands only if you hit."),
        _("The foe may contest with 1d10, each side adding insight: higher cancels it, and lower adds a second."),
    ]
    hitting = [
        _("Each side rolls 1d10 and adds its modifier. Ties go to the defender."),
        _("A natural 10 always hits, unless the defence is a 10 too: then the larger modifier wins."),
    ]
    odds: list[list[Words]] = [[signed(lead), f"{chance_to_hit(lead, 0):.0%}"] for lead in range(-4, 5, 2)]
    stance = [
        _("Winning the defence keeps off any effect, and lets you pay for one guard stance to block damage."),
        _("With no stance, you take the damage as usual."),
    ]
    damage = [
        _("Base damage plus the weapon’s die, less natural defence, armour and shield."),
        _(
            "The die’s top face is a critical: roll 1d{sides}, "
            "and add the high end if it shows {sides}, or else the low end.",
            sides=rules.might_die,
        ),
    ]
    return [
        Entry("insight_roll", _("Insight table"), insight),
        Entry("hitting", _("Hit against defence"), hitting, head=[_("Hit − defence"), _("Chance to hit")], rows=odds),
        Entry("stances", _("Guard stances"), stance),
        Entry("damage", _in("skirmish", "Damage"), damage, settings=["might_die"]),
    ]


def _durations() -> Entry:
    text = [
        _("An effect starts after the damage. From the next round on, it drops by 1 as each round ends."),
        _("A repeated effect keeps the longer duration. A new scene after the fight ends them all."),
    ]
    return Entry("durations", _("Durations"), text)


def _weapons() -> Entry:
    text = [
        _("Write base damage, die and critical range: {example}.", example=notation.EXAMPLE),
        _("A name goes first. After the range, add extra reach as +1, and “ranged” for a missile weapon."),
    ]
    return Entry("weapons", _in("skirmish", "Weapons"), text)
