"""Chat."""

from rules.actions import GM, AnyTurn, Who, action
from rules.inputs import Flag, Input, Message


class Say(Input):
    text: Message
    to_gm: Flag = False


@action(Who.MEMBER)
def say(turn: AnyTurn, given: Say) -> None:
    """Says something to the table, or whispers it to the GM."""
    turn.tell("said", audience=(GM, turn.actor.id) if given.to_gm else None, text=given.text, to_gm=given.to_gm)
