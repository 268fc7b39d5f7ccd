"""Actions that need rows as well as the table. They run inside `perform()`'s lock, like any other."""

from rules import common
from rules.actions import Action, actions_in
from rules.refusals import Kind, Refused
from rules.system import AnySystem
from rules.words import _
from sheets.actions import characters, members, notes, undoing

SHARED = common.ACTIONS | actions_in(characters, members, notes, undoing)


def actions_of(system: AnySystem) -> dict[str, Action]:
    return SHARED | dict(system.actions)


def find_action(system: AnySystem, name: str) -> Action:
    if action := system.actions.get(name) or SHARED.get(name):
        return action
    raise Refused("no_action", _("This game has no action “{name}”.", name=name), Kind.UNKNOWN)
