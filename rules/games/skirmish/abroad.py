"""A sheet for paper and for other tools."""

from rules.abroad.shape import Described, Entries, Entry, Gauge, Roll, Value, Values
from rules.games.skirmish.describe import LISTS, guard, stride
from rules.games.skirmish.effects import EFFECTS
from rules.games.skirmish.numbers import GAUGES, GROUPS, NUMBERS
from rules.games.skirmish.rolls import NAMES
from rules.games.skirmish.settings import Settings
from rules.games.skirmish.sheet import Sheet, Weapon
from rules.words import _, _in


def describe(sheet: Sheet, rules: Settings) -> Described:
    build = sheet.build
    values = {id: Value(number.name, sheet[id], signed=number.least < 0) for id, number in NUMBERS.items()}
    effects = [
        Entry(EFFECTS[id].name, [_("{rounds:round|rounds} left", rounds=each.rounds)])
        for id, each in sheet.condition.effects.items()
    ]
    if lodged := sheet.condition.lodged:
        effects.append(Entry(_("{count:missile|missiles} lodged in the armour", count=lodged)))
    trouble = {"health": _in("skirmish", "Dead")} if sheet.condition.dead else {}
    table = [Entry(f"{face} {effect.name}", [effect.about]) for face, effect in enumerate(EFFECTS.values(), 1)]
    return Described(
        facts=[values["base_damage"]],
        gauges=[
            Gauge(NUMBERS[id].name, sheet.left(id), sheet[id], NUMBERS[id].about, trouble=trouble.get(id, ""))
            for id in GAUGES
        ],
        values=[Values(title, [values[id] for id in ids]) for title, ids in GROUPS],
        entries=[
            Entries(LISTS["weapons"], [_weapon(each, sheet) for each in build.weapons]),
            Entries(LISTS["guard_stances"], [Entry(each.name, [guard(each)]) for each in build.guard_stances]),
            Entries(
                LISTS["movement_stances"], [Entry(each.name, [stride(each)]) for each in build.movement_stances], 3
            ),
            Entries(_("Lasting effects"), effects, room=3),
        ],
        rolls=[
            Roll("1D10", NAMES["initiative"]),
            Roll("1D10", NAMES["effect"]),
            *(Roll("1D10", values[id].name, values[id]) for id in ("hit", "defence", "insight")),
            *(Roll(f"1D{each.die}", f"{NAMES['damage']}: {each.name}", values["base_damage"]) for each in sheet.arms),
            Roll(f"1D{rules.might_die}", _in("skirmish", "Might limit")),
        ],
        reminders=[Entries(NAMES["effect"], table)],
        colour="#a8431f",
    )


def _weapon(weapon: Weapon, sheet: Sheet) -> Entry:
    terms = [
        f"{NAMES['damage']} {sheet['base_damage']} + 1d{weapon.die}",
        f"{_('Critical range')} {weapon.low}–{weapon.high}",
        _in("weapon", "Ranged") if weapon.ranged else _in("weapon", "Melee"),
        _("reach {squares}", squares=sheet["attack_range"] + weapon.reach),
    ]
    return Entry(weapon.name, [" · ".join(map(str, terms))])
