"""Editing a draft. It may break rules for now; only a legal one can be submitted."""

from collections.abc import Container, Iterable
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Who, action
from rules.games.tsoy import advances, creation
from rules.games.tsoy.key_list import KEYS
from rules.games.tsoy.picks import Pick
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.sheet import Sheet
from rules.games.tsoy.skills import ARCHETYPES, POOLS, RANKED_CATEGORIES, TypedPool, all_skills, skill_id
from rules.games.tsoy.state import Turn
from rules.games.tsoy.traits import Advance, Correction, EntryT, Key, Secret, Traits
from rules.inputs import Count, Digits, Folded, OnCharacter, Serial, Slug
from rules.refusals import Refused, refuse_if
from rules.words import _

TypedRank = Annotated[int, Field(ge=1, le=3), Digits]
TypedArchetype = Annotated[Literal["warrior", "thief", "woodsman", "priest", "noble", "artisan", "artist"], Folded]


class Edit(OnCharacter, Pick):
    """Whatever is left out stays as it is."""

    pools: dict[TypedPool, Count] = {}
    archetype: TypedArchetype | None = None
    ranks: dict[Slug, TypedRank] = Field({}, max_length=10)
    skills: dict[Slug, Count] = Field({}, max_length=100)
    revision: Serial


class Surprise(OnCharacter):
    revision: Serial


@action(Who.OWNER)
def build(turn: Turn, given: Edit) -> None:
    """Sets parts of the creation build. A submitted build becomes a draft again."""
    sheet = advances.unapproved(turn, given.character, given.revision).sheet
    traits, was = sheet.build, sheet.build.model_copy(deep=True)
    must_take_ranks(given.ranks)
    traits.pools |= given.pools
    traits.ranks = (ARCHETYPES[given.archetype].ranks if given.archetype else traits.ranks) | given.ranks
    scores = {skill_id(name, traits.skills, turn.rules): score for name, score in given.skills.items()}
    creation.must_be_offered(traits, [id for id, score in scores.items() if score], turn.rules)
    traits.skills = {skill: score for skill, score in (traits.skills | scores).items() if score}
    if secret := given.picked_secret(turn.rules):
        traits.secrets = _swap(sheet, traits.secrets, secret)
    if key := given.picked_key(turn.rules):
        traits.keys = _swap(sheet, traits.keys, key)
    sheet.uncorrect(
        pools=[id for id in POOLS if traits.pools[id] != was.pools[id]],
        ranks=[id for id in traits.ranks if traits.rank(id) != was.rank(id)],
        skills=[id for id in scores if traits.score(id) != was.score(id)],
    )


@action(Who.OWNER, undoable=True)
def surprise_me(turn: Turn, given: Surprise) -> None:
    """Replaces the build with a random, legal one, and refunds its advances."""
    character = advances.unapproved(turn, given.character, given.revision)
    sheet = character.sheet
    bought = [step for step in sheet.history if isinstance(step, Advance)]
    _give_up(sheet, [*sheet.build.keys, *sheet.build.secrets, *(step.key or step.secret for step in bought)])
    sheet.history = [step for step in sheet.history if not isinstance(step, Advance)]
    sheet.uncorrect(POOLS, RANKED_CATEGORIES, all_skills(turn.rules))
    gifts = [entry for step in sheet.history if isinstance(step, Correction) for entry in (step.key, step.secret)]
    sheet.build = random_build(turn.dice.chance, turn.rules, held=[entry.id for entry in gifts if entry])
    turn.pay(character, sum(step.cost for step in bought), turn.tell("surprised", character))


def _swap(sheet: Sheet, old: list[EntryT], new: EntryT) -> list[EntryT]:
    leaving = [entry for entry in old if entry.identity != new.identity]
    if leaving == old:
        refuse_if(advances.why_used_up(sheet, new))
    _give_up(sheet, leaving)
    return [new]


def _give_up(sheet: Sheet, entries: Iterable[Key | Secret | None]) -> None:
    for entry in entries:
        refuse_if(advances.why_used_up(sheet, entry))
        sheet.unword(entry)


def must_take_ranks(categories: Iterable[str]) -> None:
    if unknown := sorted(set(categories) - set(RANKED_CATEGORIES)):
        raise Refused("no_category", _("“{name}” is not a category that takes a rank.", name=unknown[0]))


def random_build(chance: Random, rules: Settings, held: Container[str] = ()) -> Traits:
    traits = creation.blank_sheet(rules).build
    traits.pools = dict.fromkeys(POOLS, creation.POOL_RANGE[0])
    while sum(traits.pools.values()) < creation.POOL_POINTS:
        traits.pools[chance.choice([pool for pool in POOLS if traits.pools[pool] + 1 in creation.POOL_RANGE])] += 1
    traits.ranks = chance.choice(list(ARCHETYPES.values())).ranks
    for rank, limits in creation.RANKS.items():
        while options := [
            skill.id
            for skill in creation.skills_of_rank(traits, rank, rules)
            if traits.score(skill.id) < limits.highest
            and not creation.why_not_start_at(traits, skill, traits.score(skill.id) + 1, rules)
        ]:
            # Leaning toward what is already trained gives a character some strengths.
            (chosen,) = chance.choices(options, [1 + 2 * traits.score(id) for id in options])
            traits.skills[chosen] = traits.score(chosen) + 1
    # A subject is the player's to invent, so the surprise takes entries that need none.
    suited = [
        id for id, kind in SECRETS.items() if not kind.repeatable and (not kind.skill or traits.score(kind.skill))
    ]
    traits.secrets = [Secret(id=chance.choice([id for id in suited if id not in held] or suited))]
    keys = [id for id, kind in KEYS.items() if not kind.asks_subject]
    traits.keys = [Key(id=chance.choice([id for id in keys if id not in held] or keys))]
    return traits
