"""The four steps of creation: pools, ranks, skills, and a secret and a key."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.games.tsoy.key_list import KEYS
from rules.games.tsoy.problems import problem
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import CATEGORIES, INNATE, POOLS, RANKED_CATEGORIES, Skill, all_skills, skills_of
from rules.games.tsoy.traits import Traits
from rules.refusals import Refusal, Refused
from rules.words import _

POOL_POINTS = 12
POOL_RANGE = range(1, 7)

Fact = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Rank:
    categories: int  # besides innate
    points: int
    most_skills: int | None
    highest: int
    per_advance: int


RANKS = {1: Rank(1, 10, None, 3, 3), 2: Rank(3, 6, 5, 2, 2), 3: Rank(3, 3, 3, 2, 1)}


def blank_sheet(rules: Settings) -> Sheet:
    free = {skill.id: start for skill in skills_of(rules).values() if (start := free_points(skill, rules))}
    return Sheet(build=Traits(pools=dict.fromkeys(POOLS, POOL_POINTS // len(POOLS)), skills=free))


def free_points(skill: Skill, rules: Settings) -> int:
    return rules.innate_start if skill.category == INNATE else 0


def skills_for(traits: Traits, rules: Settings) -> list[Skill]:
    """The campaign's skills, with any hidden one that this sheet has points in."""
    return [skill for skill in all_skills(rules).values() if not skill.hidden or traits.score(skill.id)]


def must_be_offered(traits: Traits, ids: Iterable[str], rules: Settings) -> None:
    """A hidden skill is legal to keep, so only taking it up is refused."""
    for skill in (skills_of(rules)[id] for id in ids):
        if skill.hidden and not traits.score(skill.id):
            raise Refused("skill_hidden", _("This campaign does not use {skill}.", skill=skill.name), skill=skill.id)


def skills_of_rank(traits: Traits, rank: int, rules: Settings) -> list[Skill]:
    return [skill for skill in skills_for(traits, rules) if traits.rank(skill.category) == rank]


def points_spent(build: Traits, rank: int, rules: Settings) -> list[int]:
    """The points bought in each skill of this rank that has any."""
    bought = (build.score(skill.id) - free_points(skill, rules) for skill in skills_of_rank(build, rank, rules))
    return [points for points in bought if points > 0]


def why_not_start_at(build: Traits, skill: Skill, score: int, rules: Settings) -> Refusal | None:
    """What stands in the way of raising a skill to `score` in the builder."""
    rank = build.rank(skill.category)
    if rank is None or score <= build.score(skill.id):
        return None
    spent = points_spent(build, rank, rules)
    if not build.score(skill.id) and len(spent) >= (RANKS[rank].most_skills or len(spent) + 1):
        return Refusal("skill_count", _("Rank {rank} already has {count} skills.", rank=rank, count=len(spent)))
    left = RANKS[rank].points - sum(spent)
    if score - max(build.score(skill.id), free_points(skill, rules)) > left:
        message = _(
            "Rank {rank} has {left:point|points} left. Lower another skill first.", rank=rank, left=max(0, left)
        )
        return Refusal("skill_points", message)
    return None


def problems(build: Traits, rules: Settings) -> list[Refusal]:
    facts = [*_pools(build), *_ranks(build), *_skills(build, rules), *_secret_and_key(build)]
    return [problem(code, details, rules) for code, details in facts]


def _pools(build: Traits) -> Iterator[Fact]:
    if (total := sum(build.pools.values())) != POOL_POINTS:
        yield "pool_total", {"found": total, "needed": POOL_POINTS}
    for pool in POOLS:
        if (found := build.pools[pool]) not in POOL_RANGE:
            yield "pool_range", {"pool": pool, "found": found, "least": POOL_RANGE[0], "most": POOL_RANGE[-1]}


def _ranks(build: Traits) -> Iterator[Fact]:
    for name in sorted(build.ranks.keys() - CATEGORIES.keys()):
        yield "rank_unknown", {"name": name}
    if build.ranks.get(INNATE, 1) != 1:
        yield "rank_innate", {}
    if missing := [category for category in RANKED_CATEGORIES if category not in build.ranks]:
        yield "rank_missing", {"categories": missing}
        return
    for rank, limits in RANKS.items():
        if (found := sum(build.ranks[category] == rank for category in RANKED_CATEGORIES)) != limits.categories:
            yield "rank_count", {"rank": rank, "found": found, "needed": limits.categories}


def _skills(build: Traits, rules: Settings) -> Iterator[Fact]:
    named = {*build.skills, *filter(None, (secret.named_skill for secret in build.secrets))}
    for name in sorted(named - all_skills(rules).keys()):
        yield "skill_unknown", {"name": name}
    for rank, limits in RANKS.items():
        for skill in skills_of_rank(build, rank, rules):
            found = build.score(skill.id)
            if found > limits.highest:
                yield "skill_high", {"skill": skill.id, "found": found, "rank": rank, "most": limits.highest}
            if found < free_points(skill, rules):
                yield "skill_low", {"skill": skill.id, "found": found, "least": rules.innate_start}
        spent = points_spent(build, rank, rules)
        if sum(spent) != limits.points:
            yield "skill_points", {"rank": rank, "found": sum(spent), "needed": limits.points}
        if limits.most_skills and len(spent) > limits.most_skills:
            yield "skill_count", {"rank": rank, "found": len(spent), "most": limits.most_skills}


def _secret_and_key(build: Traits) -> Iterator[Fact]:
    for what, entries, known in (("secret", build.secrets, SECRETS), ("key", build.keys, KEYS)):
        if len(entries) != 1:
            yield (f"{what}_count", {"found": len(entries)}) if entries else (f"{what}_missing", {})
        for entry in entries:
            if not entry.own and entry.id not in known:
                yield f"{what}_unknown", {"name": entry.id}
