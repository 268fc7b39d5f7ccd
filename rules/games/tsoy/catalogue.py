"""A campaign's own skills, secrets and keys. Changing them touches no sheet."""

import re
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field

from rules.actions import Who, action
from rules.games.tsoy import picks
from rules.games.tsoy.homebrew import OwnKey, OwnSecret, SkillEdit
from rules.games.tsoy.settings import Settings
from rules.games.tsoy.skills import SKILLS, STAY_UP, Skill, TypedPool, all_skills, find_skill, pool_called, skill_called
from rules.games.tsoy.state import State, Table, Turn
from rules.inputs import NAME_LENGTH, Flag, Folded, Input, Line, Name, Slug, Tidy, fold
from rules.refusals import Refusal, Refused, refuse_if
from rules.words import _

MOST_OWN = 40  # each of skills, secrets and keys

TypedCategory = Annotated[
    Literal["innate", "social", "outdoor", "artistic", "illicit", "fighting", "craft", "priestly"], Folded
]
OwnT = TypeVar("OwnT", OwnSecret, OwnKey)


class Listed(BaseModel):
    id: str


class NewSkill(Input):
    name: Name
    category: TypedCategory
    pool: TypedPool
    about: Line = ""


class OnSkill(Input):
    skill: Slug


class Rename(OnSkill):
    name: Annotated[str, Field(max_length=NAME_LENGTH), Tidy] = Field(
        "", description="Left out, the game's own name returns."
    )
    about: Line = ""


class Hide(OnSkill):
    hidden: Flag = True


class Keep(Input):
    replaces: Slug | None = Field(None, description="The id of the entry that this rewrites.")


class KeepSecret(Keep):
    own_secret: OwnSecret


class KeepKey(Keep):
    own_key: OwnKey


class OnSecret(Input):
    secret: Slug


class OnKey(Input):
    key: Slug


@action(Who.GM, undoable=True)
def add_skill(turn: Turn, given: NewSkill) -> Listed:
    """Adds a skill of the campaign's own."""
    _must_have_room(len(all_skills(turn.rules)) - len(SKILLS))
    # The id is the name, so that a sheet taken to another campaign still reads well.
    id = re.sub(r"\W", "", fold(given.name))[:80] or f"skill_{turn.table.seq}"
    _must_be_readable(given.name)
    for name in (given.name, id):
        _must_be_free(name, None, turn.rules)
    turn.rules.skill_edits[id] = SkillEdit(**dict(given))
    turn.tell("skill_added", skill=id, title=given.name)
    return Listed(id=id)


@action(Who.GM, undoable=True)
def rename_skill(turn: Turn, given: Rename) -> None:
    """Gives a skill the campaign's own name and description. Its old name still finds it."""
    skill = find_skill(given.skill, turn.rules)
    was = _edit_of(skill, turn.rules)
    name = given.name or ("" if skill.id in SKILLS else was.name)
    if name:
        _must_be_readable(name)
        _must_be_free(name, skill, turn.rules)
    if _edit(skill, turn.rules, name=name, about=given.about):
        turn.tell("skill_renamed", skill=skill.id, before=was.name, after=name)


@action(Who.GM, undoable=True)
def hide_skill(turn: Turn, given: Hide) -> None:
    """Stops offering a skill, or offers it again. A sheet with points in it keeps them."""
    skill = find_skill(given.skill, turn.rules)
    if given.hidden:
        refuse_if(why_not_hide(skill))
    if _edit(skill, turn.rules, hidden=given.hidden):
        turn.tell("skill_hidden", skill=skill.id, hidden=given.hidden)


@action(Who.GM, undoable=True)
def remove_skill(turn: Turn, given: OnSkill) -> None:
    """Deletes one of the campaign's own skills, if nothing uses it."""
    skill = find_skill(given.skill, turn.rules)
    refuse_if(why_not_remove(turn.table, skill))
    del turn.rules.skill_edits[skill.id]
    turn.tell("skill_removed", skill=skill.id, title=str(skill.name))


@action(Who.GM, undoable=True)
def keep_secret(turn: Turn, given: KeepSecret) -> Listed:
    """Adds a secret to the campaign's catalogue, or rewrites one. A sheet keeps the copy that it took."""
    if given.own_secret.skill:
        find_skill(given.own_secret.skill, turn.rules)
    return _keep(turn, "secret", turn.rules.own_secrets, picks.completed(given.own_secret, turn.rules), given.replaces)


@action(Who.GM, undoable=True)
def keep_key(turn: Turn, given: KeepKey) -> Listed:
    """Adds a key to the campaign's catalogue, or rewrites one. A sheet keeps the copy that it took."""
    return _keep(turn, "key", turn.rules.own_keys, given.own_key, given.replaces)


@action(Who.GM, undoable=True)
def withdraw_secret(turn: Turn, given: OnSecret) -> None:
    """Takes a secret out of the campaign's catalogue. Sheets that have it keep it."""
    turn.tell("entry_withdrawn", what="secret", title=_take(turn.rules.own_secrets, given.secret).name)


@action(Who.GM, undoable=True)
def withdraw_key(turn: Turn, given: OnKey) -> None:
    """Takes a key out of the campaign's catalogue. Sheets that have it keep it."""
    turn.tell("entry_withdrawn", what="key", title=_take(turn.rules.own_keys, given.key).name)


def why_not_hide(skill: Skill) -> Refusal | None:
    message = _("Damage and healing checks roll {skill}, so it cannot be hidden.", skill=skill.name)
    return Refusal("skill_needed", message) if skill.id == STAY_UP else None


def why_not_remove(table: Table, skill: Skill) -> Refusal | None:
    if skill.id in SKILLS:
        return Refusal("skill_of_the_game", _("One of the game’s own skills can be hidden, but not deleted."))
    users = [own.name for own in table.settings.own_secrets.values() if own.skill == skill.id]
    making = _making_gear_for(table.state, skill.id)
    users += [each.name for each in table.characters.values() if each.sheet.uses(skill.id) or each.id in making]
    message = _("{skill} is in use ({names}). Hide it instead.", skill=skill.name, names=users)
    return Refusal("skill_in_use", message) if users else None


def _making_gear_for(state: State, skill: str) -> list[str]:
    """Those whose Imbuement or Quality Construction, still under way, would tie an item to this skill."""
    asking = [each.character for each in state.requests if each.bonus and each.bonus.skill == skill]
    sides = [side for check in state.open_checks for side in check.sides]
    return asking + [side.character for side in sides if side.use and side.use.for_skill == skill]


def _edit_of(skill: Skill, rules: Settings) -> SkillEdit:
    return rules.skill_edits.get(skill.id, SkillEdit())


def _edit(skill: Skill, rules: Settings, **changes: object) -> bool:
    """Whether this changed anything."""
    was = _edit_of(skill, rules)
    rules.skill_edits[skill.id] = edit = was.model_copy(update=changes)
    if edit == SkillEdit():
        del rules.skill_edits[skill.id]
    return edit != was


def _must_be_free(name: str, owner: Skill | None, rules: Settings) -> None:
    if (other := skill_called(name, rules)) and other != owner:
        raise Refused("skill_exists", _("“{name}” already means the skill {skill}.", name=name, skill=other.name))


def _must_be_readable(name: str) -> None:
    if pool_called(name) or any(map(str.isdigit, name)):
        message = _("A skill’s name cannot be a pool’s or hold a digit: typed rolls and NPC lines would misread it.")
        raise Refused("skill_name", message)


def _must_have_room(count: int) -> None:
    if count >= MOST_OWN:
        raise Refused("catalogue_full", _("A campaign keeps at most {most} of these.", most=MOST_OWN))


def _keep(turn: Turn, what: str, shelf: dict[str, OwnT], own: OwnT, replaces: str | None) -> Listed:
    if replaces:
        _take(shelf, replaces)
    id = picks.own_id(own.name)
    if id in shelf:
        raise Refused("entry_exists", _("The campaign already has one called “{name}”.", name=own.name))
    _must_have_room(len(shelf))
    shelf[id] = own
    turn.tell("entry_kept", what=what, title=own.name, rewritten=bool(replaces))
    return Listed(id=id)


def _take(shelf: dict[str, OwnT], id: str) -> OwnT:
    if id not in shelf:
        raise Refused("no_entry", _("The campaign’s catalogue has no “{name}”.", name=id))
    return shelf.pop(id)
