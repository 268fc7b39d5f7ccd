"""The ways in which a build can break the rules, kept as facts so that the log can list a waiver in any language."""

from collections.abc import Mapping
from typing import Any

from rules.games.tsoy.key_list import KEYS
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.skills import CATEGORIES, POOLS, skill_name
from rules.refusals import Refusal
from rules.words import _

_PROBLEMS = {
    "pool_total": _("The pools add up to {found}; they must add up to {needed}."),
    "pool_range": _("{pool} is {found}; a pool starts between {least} and {most}."),
    "rank_missing": _("These categories have no rank yet: {categories}."),
    "rank_count": _("Rank {rank} has {found:category|categories} besides Innate; it must have {needed}."),
    "rank_innate": _("Innate is always rank 1."),
    "rank_unknown": _("There is no category “{name}”."),
    "skill_unknown": _("There is no skill “{name}”."),
    "skill_points": _("Rank {rank} has {found:point|points} in skills; it must have exactly {needed}."),
    "skill_count": _("Rank {rank} has points in {found} skills; at most {most} may have any."),
    "skill_high": _("{skill} is {found}; a rank {rank} skill starts at {most} at most."),
    "skill_low": _("{skill} is {found}; innate skills start at {least}."),
    "secret_missing": _("Choose one secret."),
    "secret_count": _("A new character has one secret, not {found}."),
    "secret_unknown": _("There is no secret “{name}”."),
    "secret_held": _("The {secret} is already on this sheet."),
    "key_missing": _("Choose one key."),
    "key_count": _("A new character has one key, not {found}."),
    "key_unknown": _("There is no key “{name}”."),
    "key_held": _("The {key} is already on this sheet."),
    "key_bought_off": _("The {key} was bought off, and can never be taken again."),
    "key_limit": _("A character holds {most} keys at most. Buy one off first."),
    "advance_repeated": _("This campaign does not allow the same kind of advance twice in a row."),
    "advance_twice": _("The skills of one advance must be different ones."),
    "advance_unranked": _("{skill} has no rank yet. Choose the ranks first."),
    "advance_ranks": _("The skills of one advance must all be of one rank."),
    "advance_count": _("An advance raises {needed:skill|skills} of rank {rank}. You chose {found}."),
    "advance_top": _("{skill} is already {most}, the highest there is."),
}


def problem(code: str, details: Mapping[str, Any], rules: Settings) -> Refusal:
    words = dict(details)
    if "pool" in words:
        words["pool"] = POOLS[words["pool"]].name
    if "skill" in words:
        words["skill"] = skill_name(words["skill"], rules)
    if "categories" in words:
        words["categories"] = [CATEGORIES[category] for category in words["categories"]]
    if words.get("secret") in SECRETS:
        words["secret"] = SECRETS[words["secret"]].name
    if words.get("key") in KEYS:
        words["key"] = KEYS[words["key"]].name
    if "subject" in words:
        words["key"] = f"{words['key']} ({words['subject']})"
    return Refusal(code, _PROBLEMS[code](**words), details)
