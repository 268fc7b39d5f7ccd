"""Changing what one has said. The line itself is rewritten, so the old text is kept nowhere."""

from campaigns.models import Event
from rules.actions import AnyTurn, Who, action
from rules.common.talk import CHATTED, DELETED, EDITED, SAID
from rules.inputs import Input, Message, Serial
from rules.refusals import Kind, Refused
from rules.words import _
from sheets.actions.undoing import heard_event


class OnSpeech(Input):
    seq: Serial


class EditSpeech(OnSpeech):
    text: Message


@action(Who.MEMBER)
def edit_speech(turn: AnyTurn, given: EditSpeech) -> None:
    """Rewrites your own speech. It is marked as edited, and never read as a command."""
    line = _own_speech(turn, given.seq)
    if given.text != line.facts["text"]:
        _rewrite(turn, line, EDITED, text=given.text, edited=True)


@action(Who.MEMBER)
def delete_speech(turn: AnyTurn, given: OnSpeech) -> None:
    """Erases the text of your own speech for good."""
    _rewrite(turn, _own_speech(turn, given.seq), DELETED, text="", deleted=True)


def _own_speech(turn: AnyTurn, seq: int) -> Event:
    line = heard_event(turn, seq)
    if not line or line.type not in (SAID, CHATTED):
        raise Refused("not_speech", _("Only speech can be edited or deleted. Rolls always stand."))
    if str(line.actor_id) != turn.actor.id:
        raise Refused("not_yours", _("Only the person who wrote it can change it."), Kind.FORBIDDEN)
    if line.facts.get("deleted"):
        raise Refused("deleted", _("That message has been deleted."))
    return line


def _rewrite(turn: AnyTurn, line: Event, notice: str, **facts: object) -> None:
    Event.objects.filter(pk=line.pk).update(facts=line.facts | facts, changed=turn.table.seq + 1)
    # Pages redraw the line itself; this tells a program that follows the log to read it again.
    turn.tell(notice, audience=line.hearers, line=line.seq)
