"""A sheet for paper and for other tools."""

from rules.abroad.shape import Described, Entries, Entry, Gauge, Roll, Value, Values
from rules.games.amadeus.abilities import ABILITIES, DICE, Ability
from rules.games.amadeus.colours import COLOURS, Colour, needs, stages
from rules.games.amadeus.describe import LABELS, flags
from rules.games.amadeus.judging import MOODS, TARGET
from rules.games.amadeus.settings import Settings
from rules.games.amadeus.sheet import HEALTH, KINDS, Gift, Item, Sheet
from rules.words import _, _in


def describe(sheet: Sheet, rules: Settings) -> Described:
    build = sheet.build
    abilities = [Value(name, str(build.abilities.get(id, ""))) for id, name in ABILITIES.items()]
    dice = [Entry(rank, [_("{n:die|dice}", n=count)]) for rank, count in DICE.items() if rank != "D"]
    moods = [Entry(str(face), [COLOURS[colour]]) for face, colour in MOODS.items()]
    trouble = "" if sheet.health == "up" else HEALTH[sheet.health]
    return Described(
        facts=[
            Value(LABELS["god"], build.god),
            Value(LABELS["colour"], COLOURS[build.colour] if build.colour else ""),
            Value(LABELS["level"], build.level),
        ],
        gauges=[
            Gauge(LABELS["vitality"], sheet.vitality, sheet.most, trouble=trouble),
            Gauge(LABELS["vigour"], sheet.vigour),
        ],
        values=[Values(_in("demigod", "Abilities"), abilities)],
        entries=[
            Entries(_in("demigod", "Gifts"), [_gift(gift, build.colour) for gift in build.gifts], room=10),
            Entries(_in("demigod", "Items"), [_item(item) for item in sheet.items], room=10),
        ],
        rolls=[Roll(_command(build.ability(id)), name) for id, name in ABILITIES.items()],
        reminders=[
            Entries(
                _("Pick one die and add the modifier: {target} or more succeeds. A 1 fumbles; a 6 is a special.")(
                    target=TARGET
                ),
                [*dice, Entry("D", [_("The lower of two dice")])],
            ),
            Entries(_("A mood die adds inga of its colour."), [*moods, Entry("6", [_("Any colour")])]),
        ],
        dice_bot="Amadeus:Korean",
        colour="#6b3fa0",
    )


def _command(ability: Ability) -> str:
    return f"R{ability.rank}{f'{ability.modifier:+}' if ability.modifier else ''}>={TARGET}"


def _gift(gift: Gift, own: Colour | None) -> Entry:
    terms = [KINDS[gift.kind], *stages(needs(gift.condition, own)), gift.timing, *flags(gift)]
    return Entry(gift.name, [" · ".join(str(term) for term in terms if term), gift.effect])


def _item(item: Item) -> Entry:
    marks = [_in("item", "Weapon")] * item.weapon + [_("Destroyed")] * item.destroyed
    return Entry(item.name, [" · ".join(map(str, marks)), item.note])
