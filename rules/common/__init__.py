"""The actions that every game has."""

from rules.actions import actions_in
from rules.common import approval, awards, clock, talk

ACTIONS = actions_in(approval, awards, clock, talk)
