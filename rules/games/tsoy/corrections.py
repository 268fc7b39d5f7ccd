"""Putting a sheet right by hand. The build is the GM's to correct; a trusted table corrects the rest itself."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Who, action
from rules.common.corrections import must_be_trusted
from rules.games.tsoy import advances, conflict, settling
from rules.games.tsoy.builder import TypedRank, must_take_ranks
from rules.games.tsoy.gear import OnItem, carried
from rules.games.tsoy.harm import MOST_WOUNDS, follow_damage
from rules.games.tsoy.picks import Pick
from rules.games.tsoy.problems import problem
from rules.games.tsoy.sheet import Harm, HarmState, Wound
from rules.games.tsoy.skills import POOLS, TypedPool, skill_id
from rules.games.tsoy.state import Character, Turn
from rules.games.tsoy.traits import Correction, EntryT, Traits
from rules.inputs import Amount, Count, Digits, Folded, Line, Name, OnCharacter, Serial, Slug, Tidy, fold
from rules.refusals import Refused
from rules.words import _

Points = Annotated[int, Field(ge=0, le=999), Digits]
Held = Annotated[str, Field(min_length=1, max_length=400), Tidy]


class BuildAt(OnCharacter, Pick):
    """Whatever is left out stays as it is. A `secret` or a `key` is added, free of charge."""

    pools: dict[TypedPool, Amount] = Field({}, description="Maximums.")
    ranks: dict[Slug, TypedRank] = Field({}, max_length=10)
    skills: dict[Slug, Count] = Field({}, max_length=100)
    drop_secret: Held | None = Field(None, description="Its id; to tell two apart, `id:skill:subject`.")
    drop_key: Held | None = Field(None, description="Its id; to tell two apart, `id:subject`.")
    revision: Serial | None = None


class PoolAt(OnCharacter):
    pool: TypedPool
    current: Points


class ItemAt(OnItem):
    name: Name
    note: Line = ""


class HarmAt(OnCharacter):
    """Whatever is left out stays as it is."""

    state: Annotated[HarmState, Folded] | None = None
    damage: Points | None = None
    cause: Line = Field("", description="Of any damage added, and of the new state.")


@action(Who.GM, undoable=True)
def correct_build(turn: Turn, given: BuildAt) -> None:
    """Sets pool maximums, ranks or skills, and adds or removes a secret or a key, as a step in the sheet's history."""
    character = turn.character(given.character)
    turn.must_have_seen(character, given.revision)
    must_take_ranks(given.ranks)
    sheet, was = character.sheet, character.sheet.traits
    skills = {skill_id(name, was.skills, turn.rules): score for name, score in given.skills.items()}
    step = Correction(
        pools={id: most for id, most in given.pools.items() if most != was.pools[id]},
        ranks={category: rank for category, rank in given.ranks.items() if rank != was.rank(category)},
        skills={id: score for id, score in skills.items() if score != sheet.score(id)},
        drop_secret=_held(was.secrets, given.drop_secret, character),
        drop_key=_held(was.keys, given.drop_key, character),
        secret=given.picked_secret(turn.rules),
        key=given.picked_key(turn.rules),
    )
    if step == Correction(drop_secret=step.secret, secret=step.secret, drop_key=step.key, key=step.key):
        return
    _must_fit(turn, was, step)
    before = {
        "pools": {id: was.pools[id] for id in step.pools},
        "ranks": {category: was.rank(category) for category in step.ranks},
        "skills": {id: sheet.score(id) for id in step.skills},
    }
    if character.is_npc:  # it has no legality to check, and an extra's 0 must stay written down
        sheet.build, sheet.history = was.after([step]).model_copy(update={"skills": was.skills | step.skills}), []
    else:
        advances.record(character, step)
    if step.secret and step.reworded:  # or an undo would renew an Imbuement that was spent under its new subject
        turn.relies_on.append(("characters", character.id, "sheet", "imbued"))
    for id, most in step.pools.items():
        sheet.spent[id] = min(sheet.spent[id], most)
    turn.tell("build_corrected", character, correction=step, before=before)


@action(Who.OWNER, undoable=True)
def correct_pool(turn: Turn, given: PoolAt) -> None:
    """Sets a pool's current value. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    pool = character.sheet.pools[given.pool]
    if given.current > pool.max:
        message = _("{pool} holds {most} at most.", pool=POOLS[given.pool].name, most=pool.max)
        raise Refused("pool_over", message, most=pool.max)
    if given.current != pool.current:
        character.sheet.spent[given.pool] = pool.max - given.current
        turn.tell("pool_corrected", character, pool=given.pool, before=pool.current, after=given.current)


@action(Who.OWNER, undoable=True)
def correct_harm(turn: Turn, given: HarmAt) -> None:
    """Sets the damage total or the state, with no check. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    harm = character.sheet.harm
    was = harm.model_copy(deep=True)
    if given.damage is not None:
        _set_damage(harm, given.damage, Wound(id=turn.new_id(), amount=0, cause=given.cause))
    if given.state and given.state != harm.state:
        harm.state, harm.cause = given.state, "" if given.state == "unhurt" else given.cause or harm.cause
        if was.state != "broken":
            harm.since = turn.table.seq + 1
        else:
            turn.relies_on.append(("state", "conflict", "shared"))  # an undo must put nobody broken in a shared fate
    if _standing(harm) != _standing(was):
        turn.tell("harm_corrected", character, before=_standing(was), after=_standing(harm), cause=given.cause)
        if harm.damage != was.damage:
            follow_damage(turn, character)
        conflict.harm_changed(turn, character, was)
        settling.move_on(turn)


@action(Who.OWNER, undoable=True)
def correct_item(turn: Turn, given: ItemAt) -> None:
    """Rewrites an item's name and note, keeping its bonuses. For the GM, or a trusted table."""
    must_be_trusted(turn)
    character = turn.character(given.character)
    item = carried(character, given.item)
    before, after = (item.name, item.note), (given.name, given.note)
    if before != after:
        item.name, item.note = after
        turn.tell("item_corrected", character, before=before, after=after)


def _standing(harm: Harm) -> dict[str, Any]:
    return {"state": harm.state, "damage": harm.damage}


def _set_damage(harm: Harm, total: int, new: Wound) -> None:
    """More is a wound of its own; less comes off the newest, which is the likeliest mistake."""
    while harm.damage > total:
        harm.wounds[-1].amount -= harm.damage - total
        if harm.wounds[-1].amount <= 0:
            harm.wounds.pop()
    if more := total - harm.damage:
        if not harm.wounds or (harm.wounds[-1].cause != new.cause and len(harm.wounds) < MOST_WOUNDS):
            harm.wounds.append(new)
        harm.wounds[-1].amount += more


def _held(entries: list[EntryT], name: str | None, character: Character) -> EntryT | None:
    if not name:
        return None
    found = [entry for entry in entries if entry.identity == fold(name)]
    found = found[:1] or [entry for entry in entries if entry.id == fold(name)]
    if len(found) != 1:
        message = _("“{entry}” does not match exactly one entry on {name}’s sheet.", name=character.name, entry=name)
        raise Refused("not_held", message, held=[entry.identity for entry in entries])
    return found[0]


def _must_fit(turn: Turn, traits: Traits, step: Correction) -> None:
    """Even the GM gives nothing twice, and no sixth key; but a key that was bought off can come back."""
    rest = traits.after([step.model_copy(update={"secret": None, "key": None})])
    rest.bought_off = []
    fact = (step.secret and advances.against_secret(rest, step.secret)) or (
        step.key and advances.against_key(rest, step.key)
    )
    if fact:
        raise Refused.because(problem(*fact, turn.rules))
