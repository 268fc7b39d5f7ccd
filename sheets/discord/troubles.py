"""Why a message did not arrive, in words for the GM."""

from enum import StrEnum, auto

from rules.words import Text, _


class Trouble(StrEnum):
    BUSY = auto()
    UNREACHABLE = auto()
    BLOCKED = auto()
    GONE = auto()
    FORUM = auto()
    NO_THREAD = auto()
    REFUSED = auto()

    @property
    def message(self) -> Text:
        return _MESSAGES[self]


#: These need the GM; the rest pass by themselves.
STOPPING = (Trouble.GONE, Trouble.FORUM, Trouble.NO_THREAD, Trouble.REFUSED)

_MESSAGES = {
    Trouble.BUSY: _("Discord asked for a pause. Posting goes on after it."),
    Trouble.UNREACHABLE: _("Discord is not answering. Nothing is lost, and the server keeps trying."),
    Trouble.BLOCKED: _("Discord’s moderation blocked a message, so it was left out."),
    Trouble.GONE: _("Posting to Discord has stopped: the webhook was deleted, or its URL is wrong. Paste a new one."),
    Trouble.FORUM: _("Posting to Discord has stopped: the channel is a forum. Give the link of the post to write in."),
    Trouble.NO_THREAD: _("Posting to Discord has stopped: the thread is locked, deleted, or in another channel."),
    Trouble.REFUSED: _("Posting to Discord has stopped: Discord refused it. Check the webhook, then send a test."),
}
