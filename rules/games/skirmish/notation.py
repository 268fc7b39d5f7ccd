"""A weapon as players write it: `Short sword 10 1d10 23-54 +1`, with the base damage before the die."""

import re
import unicodedata
from dataclasses import dataclass

from rules.games.skirmish.numbers import NUMBERS, within
from rules.games.skirmish.sheet import Weapon
from rules.inputs import DASHES, LINE_LENGTH, NAME_LENGTH, clean_line
from rules.refusals import Kind, Refusal, Refused
from rules.words import Text, _, _in

EXAMPLE_DICE = "1d10 23-54"
EXAMPLE = f"10 {EXAMPLE_DICE}"
RANGED = _in("weapon", "ranged")
MOST_SIDES = 100
MOST_CRITICAL = 999
MOST_REACH = 40

_DASHES = DASHES | str.maketrans("—―∼〜", "----")
# U+110B is what the D key types while the keyboard is in Hangul.
DIE = re.compile(r"(?:(?<![0-9])([0-9]+)|(?<![a-z0-9]))[d\u110b]([0-9]+)", re.IGNORECASE)
_BASE = re.compile(r"(?<![a-z0-9])([0-9]+)[ +,;/|]*$", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"\W*[0-9]+\W*")
_CRITICAL = re.compile(
    r"[ ,;/|(\[]*(?:crit(?:ical)?|치명타?|크리(?:티컬)?)?[ :]*([0-9]+) ?[-~] ?([0-9]+)[)\]]?", re.IGNORECASE
)
_REACH = re.compile(r"(?:(?:reach|사거리)[ :]*\+?|\+) ?([0-9]+)칸?", re.IGNORECASE)
_ENDS_IN_REACH = re.compile(r"(?:\+|\b(?:reach|사거리)[ :]*)$", re.IGNORECASE)
_KIND = re.compile(r"\b(?:(ranged|원거리)|melee|근접|근거리)\b", re.IGNORECASE)
_AROUND = " ,;:/|·.\"'`“”‘’"


@dataclass(frozen=True)
class Written:
    weapon: Weapon
    base_damage: int | None


def plain(text: str) -> str:
    return clean_line(unicodedata.normalize("NFKC", text)).translate(_DASHES)


def read(text: str) -> Written:
    line = plain(text)
    dice = list(DIE.finditer(line))
    if not dice:
        raise _unreadable(_("A weapon needs a die. Write it like this: {example}", example=EXAMPLE))
    die = dice[0]
    if len(dice) > 1 or int(die[1] or 1) != 1:
        raise _unreadable(_("Write one weapon, with one die, like this: {example}", example=EXAMPLE))
    critical = _CRITICAL.match(line, die.end())
    if not critical:
        raise _unreadable(_("The critical range comes right after the die, like this: {example}", example=EXAMPLE))
    low, high = (within(int(end), 0, MOST_CRITICAL, _("Critical range")) for end in critical.groups())
    if low > high:
        raise _unreadable(_("Write the low end of the critical range first: {low}-{high}.", low=high, high=low))
    name, base = _head(line[: die.start()])
    rest, reach, ranged = _tail(line[critical.end() :])
    if rest and (name or not rest[0].isalpha() or re.search(r"[0-9]", rest)):
        message = _("After the critical range come only the reach, as +1, and “ranged” or “melee”, not “{rest}”.")
        raise _unreadable(message(rest=rest[:NAME_LENGTH]))
    # A comma would end the weapon in an NPC's line of stats.
    name = clean_line(re.sub("[,;·]", " ", name or rest)) or str(_in("skirmish", "Weapon"))
    if len(name) > NAME_LENGTH:
        raise _unreadable(_("{field}: at most {max_length} characters.", field=_("Name"), max_length=NAME_LENGTH))
    if _BARE_NUMBER.fullmatch(name):  # written out, it would pass for the base damage
        raise _unreadable(_("A weapon’s name needs more than a number."))
    if ranged is None:
        ranged = _says_ranged(name)
    sides = within(int(die[2]), 2, MOST_SIDES, _("The die’s sides"))
    return Written(Weapon(name=name, die=sides, low=low, high=high, reach=reach, ranged=ranged), base)


def reading(text: str) -> tuple[Written | None, Refusal | None]:
    """For the page, which shows what it makes of a line while that is typed."""
    try:
        return read(text[:LINE_LENGTH]), None
    except Refused as refused:
        return None, refused.refusal


def figures(weapon: Weapon, base: int) -> str:
    return f"{base} 1d{weapon.die} {weapon.low}-{weapon.high}"


def write(weapon: Weapon, base: int, ranged: Text | str = RANGED) -> str:
    reach = f" +{weapon.reach}" if weapon.reach else ""
    kind = f" {ranged}" if weapon.ranged else " melee" if _says_ranged(weapon.name) else ""
    name = f"“{weapon.name}”" if _ENDS_IN_REACH.search(weapon.name) else weapon.name  # or its base would pass for one
    return f"{name} {figures(weapon, base)}{reach}{kind}"


def one_base(lines: list[Written], stated: int | None = None) -> int | None:
    """The base damage that several weapons agree on, if any gives it."""
    bases = sorted({base for base in (stated, *(line.base_damage for line in lines)) if base is not None})
    if len(bases) > 1:
        raise _unreadable(_("A fighter has one base damage, but these give {bases}.", bases=bases))
    return bases[0] if bases else None


def _head(text: str) -> tuple[str, int | None]:
    base = _BASE.search(text)
    if not base:
        return text.strip(_AROUND), None
    name = text[: base.start()]
    if re.search(r"(?:[0-9][.,]|-)$", name) or _BARE_NUMBER.fullmatch(name):
        raise _unreadable(_("The base damage is one whole number, like this: {example}", example=EXAMPLE))
    if _ENDS_IN_REACH.search(name):
        raise _unreadable(_("Extra reach comes after the critical range, like this: {example} +1", example=EXAMPLE))
    limits = NUMBERS["base_damage"]
    return name.strip(_AROUND + "-"), within(int(base[1]), limits.least, limits.most, limits.name)


def _says_ranged(name: str) -> bool:
    return any(kind[1] for kind in _KIND.finditer(name))


def _tail(text: str) -> tuple[str, int, bool | None]:
    reach, kind = _REACH.search(text), _KIND.search(text)
    rest = _KIND.sub(" ", _REACH.sub(" ", text, 1), 1).strip(_AROUND + "()[]")
    extra = within(int(reach[1]), 0, MOST_REACH, _("Extra reach")) if reach else 0
    return rest, extra, bool(kind[1]) if kind else None


def _unreadable(message: Text) -> Refused:
    return Refused("weapon_notation", message, Kind.MALFORMED)
