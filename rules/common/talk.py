"""Speech, whispers and table talk."""

from typing import Any

from pydantic import Field

from rules.actions import GM, AnyTurn, Who, action
from rules.inputs import Flag, Id, Input, Message, Name
from rules.refusals import Kind, Refused
from rules.words import _

SAID = "said"
CHATTED = "chatted"  # table talk, which has a view of its own
EDITED, DELETED = "speech_edited", "speech_deleted"  # for programs that follow the log; a page draws neither


class Speaking(Input):
    character: Id | None = Field(None, description="Who speaks or rolls. Without it, you do; the GM narrates.")
    show_name: Flag = Field(False, description="Needed for a hidden NPC. The table learns its name and nothing else.")


class Say(Speaking):
    text: Message
    name: Name | None = Field(None, description="For the GM: speak as someone who has no sheet.")
    emote: Flag = Field(False, description="What the speaker does, rather than says.")
    to_gm: Flag = Field(False, description="A whisper to the GM.")
    to: Id | None = Field(None, description="A whisper to this seat, which not even the GM reads.")
    table_talk: Flag = Field(False, description="Out of character, and apart from the story.")


@action(Who.MEMBER)
def say(turn: AnyTurn, given: Say) -> None:
    """Says something to the table, or whispers it. The text is posted as it is; `send` reads commands."""
    if given.to and given.to_gm:
        raise Refused("two_hearers", _("Whisper to the GM or to one member, not both."), Kind.MALFORMED)
    if given.table_talk and not (given.to or given.to_gm):
        turn.tell(CHATTED, text=given.text, emote=given.emote)
        return
    facts = {"text": given.text, "emote": given.emote, "to_gm": given.to_gm} | speaker(turn, given)
    audience = (GM, turn.actor.id) if given.to_gm else None
    if given.name:
        turn.must_be_gm()
        facts |= {"character": None, "name": given.name}
    if given.to:
        hearer = turn.seat(given.to)
        facts |= {"to": hearer.id, "to_name": hearer.name}
        audience = (hearer.id, turn.actor.id)
    turn.tell(SAID, audience=audience, **facts)


def speaker(turn: AnyTurn, given: Speaking) -> dict[str, Any]:
    """The facts that say whose line it is. With no name, it is the member's own."""
    if not given.character:
        return {}
    character = turn.character(given.character)
    turn.must_run(character)
    if not character.hidden:
        return {"character": character.id, "name": character.name}
    if not given.show_name:
        message = _("{name} is hidden. To show the table that name, set show_name.", name=character.name)
        raise Refused("hidden_speaker", message)
    return {"character": None, "name": character.name}
