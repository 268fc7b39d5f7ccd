"""Actions that need rows as well as the table. They run inside `perform()`'s lock, like any other."""

from functools import cache

from rules.actions import Action, actions_in
from rules.refusals import Kind, Refused
from rules.system import AnySystem
from rules.words import _


@cache
def actions_of(system: AnySystem) -> dict[str, Action]:
    return actions_in("rules.common") | actions_in(__name__) | system.actions


def find_action(system: AnySystem, name: str) -> Action:
    if action := actions_of(system).get(name):
        return action
    raise Refused("no_action", _("This game has no action “{name}”.", name=name), Kind.UNKNOWN)
