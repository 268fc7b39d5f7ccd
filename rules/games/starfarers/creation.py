"""What makes a sheet legal. Problems are kept as facts, so that the log can list a waiver in any language."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.games.starfarers.settings import Settings
from rules.games.starfarers.sheet import Sheet
from rules.games.starfarers.stats import STATS, signed
from rules.refusals import Refusal, Refused
from rules.words import _

Fact = tuple[str, dict[str, Any]]

_PROBLEMS = {
    "stat_missing": _("These stats have no number yet: {stats}."),
    "stat_spread": _("The starting stats are {found}; they must be {needed}."),
    "stat_range": _("{stat} is {score}; a stat stays between −{most} and +{most}."),
    "armour_range": _("Armour is {found}; it can be {most} at most."),
    "shield_range": _("The shield is {found}; it can be {most} at most."),
    "weapon_range": _("{name} deals {found} harm; a weapon deals 1 to {most}."),
    "harm_range": _("Harm is {found}; it runs from 0 to {most}."),
}


def problems(sheet: Sheet, rules: Settings) -> list[Refusal]:
    return [problem(*fact) for fact in (*_against_spread(sheet, rules), *_out_of_range(sheet, rules))]


def problem(code: str, details: Mapping[str, Any]) -> Refusal:
    words = dict(details)
    if "stats" in words:
        words["stats"] = [STATS[stat].name for stat in words["stats"]]
    if "stat" in words:
        words |= {"stat": STATS[words["stat"]].name, "score": signed(words["score"])}
    if code == "stat_spread":
        words = {name: [*map(signed, scores)] for name, scores in words.items()}
    return Refusal(code, _PROBLEMS[code](**words), details)


def must_be_in_range(sheet: Sheet, rules: Settings) -> None:
    for fact in _out_of_range(sheet, rules):
        raise Refused.because(problem(*fact))


def unassigned(sheet: Sheet, rules: Settings) -> list[int]:
    """The starting numbers that no stat has taken yet."""
    left = list(rules.starting_stats)
    for score in sheet.assigned.values():
        if score in left:
            left.remove(score)
    return left


def _against_spread(sheet: Sheet, rules: Settings) -> Iterator[Fact]:
    found, needed = sorted(sheet.assigned.values(), reverse=True), list(rules.starting_stats)
    if missing := [stat for stat in STATS if stat not in sheet.assigned]:
        yield "stat_missing", {"stats": missing}
    elif found != needed:
        yield "stat_spread", {"found": found, "needed": needed}


def _out_of_range(sheet: Sheet, rules: Settings) -> Iterator[Fact]:
    for stat, score in sheet.stats.items():
        if abs(score) > rules.stat_limit:
            yield "stat_range", {"stat": stat, "score": score, "most": rules.stat_limit}
    for code, found, most in [
        ("armour_range", sheet.armour, rules.most_armour),
        ("shield_range", sheet.shield, rules.most_shield),
        ("harm_range", sheet.harm, rules.most_harm),
    ]:
        if found > most:
            yield code, {"found": found, "most": most}
    for weapon in sheet.weapons:
        if not 1 <= weapon.harm <= rules.most_weapon:
            yield "weapon_range", {"name": weapon.name, "found": weapon.harm, "most": rules.most_weapon}
