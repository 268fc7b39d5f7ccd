"""A sheet in words, for the builder and for the GM's comparison."""

from rules.games.starfarers.moves import MOVES, POSTS
from rules.games.starfarers.settings import Settings
from rules.games.starfarers.sheet import Sheet
from rules.games.starfarers.stats import STATS, StatId, signed
from rules.refusals import Refusal
from rules.words import Text, _, _in

BUILDER_STEPS = {
    "name": _("Name"),
    "stat": _in("starfarers", "Stats"),
    "gear": _("Gear"),
    "review": _("Review"),
}


def step_of(problem: Refusal) -> str:
    return {"stat": "stat", "harm": "review"}.get(problem.code.partition("_")[0], "gear")


def rolled_with(stat: StatId, rules: Settings) -> list[Text]:
    """What a stat is good for in this campaign, besides facing trouble."""
    moves = [move for id, move in MOVES.items() if rules.allows(id)] + (list(POSTS.values()) if rules.jump else [])
    return list({str(move.name): move.name for move in moves if move.stat == stat}.values())


def summary(sheet: Sheet) -> dict[str, str]:
    return {
        **{str(stat.name): signed(sheet.stats[id]) if id in sheet.stats else "" for id, stat in STATS.items()},
        str(_in("starfarers", "Armour")): str(sheet.armour),
        str(_in("starfarers", "Shield")): str(sheet.shield),
        str(_in("starfarers", "Weapons")): "\n".join(f"{each.name} {each.harm}" for each in sheet.weapons),
        str(_in("starfarers", "Followers")): "\n".join(each.name for each in sheet.followers),
    }
