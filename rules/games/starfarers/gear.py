"""Weapons, armour, shield and followers. They are the player's to change, and the log shows each change in play."""

from typing import Annotated, TypeVar

from pydantic import Field

from rules.actions import Who, action
from rules.games.starfarers import creation
from rules.games.starfarers.sheet import Follower, Sheet, Weapon
from rules.games.starfarers.state import Character, Turn
from rules.inputs import Count, Digits, Id, Line, Name, OnCharacter
from rules.refusals import Refused
from rules.words import _

MOST_WEAPONS = 12
MOST_FOLLOWERS = 20

Held = TypeVar("Held", Weapon, Follower)


class NewWeapon(OnCharacter):
    name: Name
    harm: Annotated[int, Field(ge=1, le=10), Digits]


class OnWeapon(OnCharacter):
    weapon: Id


class Protection(OnCharacter):
    """Whatever is left out stays as it is."""

    armour: Count | None = None
    shield: Count | None = None


class NewFollower(OnCharacter):
    name: Name
    note: Line = ""


class OnFollower(OnCharacter):
    follower: Id


@action(Who.OWNER, undoable=True)
def add_weapon(turn: Turn, given: NewWeapon) -> Weapon:
    """Adds a weapon, with the harm that it deals."""
    character, weapon = turn.character(given.character), Weapon(id=turn.new_id(), name=given.name, harm=given.harm)
    must_have_room(len(character.sheet.weapons) + 1)
    creation.must_be_in_range(Sheet(weapons=[weapon]), turn.rules)
    character.sheet.weapons.append(weapon)
    turn.tell("weapon_added", character, weapon=weapon, draft=not character.in_play)
    return weapon


@action(Who.OWNER, undoable=True)
def remove_weapon(turn: Turn, given: OnWeapon) -> None:
    """Takes a weapon off the sheet."""
    character = turn.character(given.character)
    weapon = among(character.sheet.weapons, given.weapon, character)
    character.sheet.weapons.remove(weapon)
    turn.tell("weapon_removed", character, weapon=weapon)


@action(Who.OWNER, undoable=True)
def set_protection(turn: Turn, given: Protection) -> None:
    """Sets armour, shield or both."""
    character = turn.character(given.character)
    sheet, before = character.sheet, (character.sheet.armour, character.sheet.shield)
    creation.must_be_in_range(Sheet(armour=given.armour or 0, shield=given.shield or 0), turn.rules)
    sheet.armour = sheet.armour if given.armour is None else given.armour
    sheet.shield = sheet.shield if given.shield is None else given.shield
    if (sheet.armour, sheet.shield) != before and character.status != "draft":
        turn.tell("protection_set", character, armour=sheet.armour, shield=sheet.shield)


@action(Who.OWNER, undoable=True)
def add_follower(turn: Turn, given: NewFollower) -> Follower:
    """Adds a follower, or a band of them."""
    character, follower = turn.character(given.character), Follower(id=turn.new_id(), name=given.name, note=given.note)
    take_on(character, follower)
    turn.tell("follower_added", character, follower=follower, draft=not character.in_play)
    return follower


@action(Who.OWNER, undoable=True)
def remove_follower(turn: Turn, given: OnFollower) -> None:
    """Takes a follower off the sheet."""
    character = turn.character(given.character)
    follower = among(character.sheet.followers, given.follower, character)
    character.sheet.followers.remove(follower)
    turn.tell("follower_removed", character, follower=follower)


def must_have_room(weapons: int) -> None:
    if weapons > MOST_WEAPONS:
        raise Refused("gear_full", _("A sheet holds {most} weapons at most.", most=MOST_WEAPONS))


def take_on(character: Character, follower: Follower) -> None:
    if len(character.sheet.followers) >= MOST_FOLLOWERS:
        raise Refused("followers_full", _("A sheet holds {most} followers at most.", most=MOST_FOLLOWERS))
    character.sheet.followers.append(follower)


def among(held: list[Held], id: str | None, character: Character) -> Held:
    for each in held:
        if each.id == id:
            return each
    raise Refused("not_held", _("That is no longer on {name}’s sheet.", name=character.name))
