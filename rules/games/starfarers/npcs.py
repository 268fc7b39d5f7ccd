"""An NPC in one line, such as “Weapon 2, Armour 1”. NPCs never roll, so they need no stats."""

import re

from rules.games.starfarers import creation
from rules.games.starfarers.gear import must_have_room
from rules.games.starfarers.settings import Settings
from rules.games.starfarers.sheet import Sheet, Weapon
from rules.inputs import NAME_LENGTH, squeeze
from rules.refusals import Refused
from rules.stat_lines import named_numbers
from rules.words import _, _in

_PROTECTION = dict.fromkeys(("armour", "armor", "장갑", "방어구", "갑옷", "아머"), "armour")
_PROTECTION |= dict.fromkeys(("shield", "shields", "방어막", "보호막", "실드", "쉴드"), "shield")
# What would pass for a weapon: a signed stat, the d of 1d4, or hit points.
_NO_WEAPON = re.compile(r"[-+\N{MINUS SIGN}]$|^(?:d|hp|health|체력|생명력)$", re.IGNORECASE)


def written_on(sheet: Sheet, stats: str, rules: Settings) -> Sheet:
    """Anything that is not armour or a shield is a weapon, and so is a number alone."""
    gear = Sheet()
    for name, figure in named_numbers(stats, known=[weapon.name for weapon in sheet.weapons]):
        if _NO_WEAPON.search(name):
            raise Refused("npc_stats", _("An NPC has only weapons, armour and a shield, each with one plain number."))
        if kind := _PROTECTION.get(squeeze(name)):
            setattr(gear, kind, figure)
        else:
            name = name[:NAME_LENGTH] or str(_in("starfarers", "Weapon"))
            gear.weapons.append(Weapon(id=f"w{len(gear.weapons) + 1}", name=name, harm=figure))
    must_have_room(len(gear.weapons))
    creation.must_be_in_range(gear, rules)
    return sheet.model_copy(update={"weapons": gear.weapons, "armour": gear.armour, "shield": gear.shield})


def stats_of(sheet: Sheet) -> str:
    parts: list[tuple[object, int]] = [(weapon.name, weapon.harm) for weapon in sheet.weapons]
    parts += [(_in("starfarers", "Armour"), sheet.armour), (_in("starfarers", "Shield"), sheet.shield)]
    return ", ".join(f"{name} {figure}" for name, figure in parts if figure)
