"""An NPC in one line, such as “3, Melee 4, Vigor 2”."""

from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import HIGHEST_SKILL, POOLS, find_skill, pool_called, skill_name
from rules.refusals import Refused
from rules.stat_lines import named_numbers
from rules.words import _

LARGEST_POOL = 30


def written_on(sheet: Sheet, stats: str, rules: Settings) -> Sheet:
    """The line is the whole of an NPC's skills; a pool that it leaves out stays as it was."""
    traits = sheet.traits
    traits.skills, extra = {}, None
    for name, number in named_numbers(stats):
        if pool := pool_called(name):
            traits.pools[pool] = _at_most(number, LARGEST_POOL, name)
        elif name:
            traits.skills[find_skill(name, rules).id] = _at_most(number, HIGHEST_SKILL, name)
        else:
            extra = _at_most(number, HIGHEST_SKILL, _("Skills"))
    return sheet.model_copy(update={"build": traits, "history": [], "extra": extra})


def stats_of(sheet: Sheet, rules: Settings) -> str:
    traits = sheet.traits
    skills = sorted(traits.skills.items(), key=lambda each: -each[1])
    return ", ".join(
        ([] if sheet.extra is None else [str(sheet.extra)])
        + [f"{skill_name(id, rules)} {score}" for id, score in skills]
        + [f"{pool.name} {traits.pools[id]}" for id, pool in POOLS.items() if id in traits.pools]
    )


def _at_most(number: int, most: int, name: object) -> int:
    if number > most:
        raise Refused("npc_stats", _("{field}: at most {le}.", field=name, le=most))
    return number
