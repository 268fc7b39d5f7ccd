"""What the channel is told next. It is all drawn for a seat that nobody holds, which sees only what everyone does."""

import re
from dataclasses import dataclass

from django.utils import translation

from campaigns.models import Event, Seat
from rules.actions import GM
from rules.common.talk import SAID
from rules.words import _
from sheets import markup
from sheets.drawing import Lines
from sheets.models import Webhook
from sheets.screen import Screen
from sheets.snapshot import NOT_STORY, Snapshot, awaited_at

# Of Discord's 2,000 characters; the line that says whose turn it is always has room.
FOR_LINES, FOR_TURN = 1_600, 390
AT_ONCE = 100  # events read for one message

# Mentions, links and emoji need `@`, `<`, `]` or `:`; a numbered list needs its dot.
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#@:-]|(?<=\d)\.(?= )")
# The log already marks what the table wants to notice: a card, a milestone, or dice.
_NOTICED = {"news", "milestone", "die"}


@dataclass(frozen=True)
class Message:
    content: str  # empty if there is nothing to tell
    cursor: int  # where the webhook stands once this has arrived
    awaited: list[str]


def next_message(webhook: Webhook) -> Message:
    snapshot = Snapshot.load(webhook.campaign_id)
    screen = Screen(snapshot, Seat(campaign=snapshot.campaign), {})
    with translation.override(webhook.language):
        if webhook.testing:
            hello = _("{campaign} is connected. Public rolls, awards and turns will appear here.", campaign=screen.name)
            return Message(escape(str(hello)), webhook.cursor, webhook.awaited)
        content, cursor = _lines(screen, snapshot, webhook.cursor)
        if cursor < screen.seq:
            return Message(content, cursor, webhook.awaited)
        awaited = sorted(awaited_at(screen.game, screen.table))
        turn = _turn(screen, [seat for seat in awaited if seat not in webhook.awaited])
        return Message(f"{content}\n{turn}".strip(), cursor, awaited)


def escape(text: str, most: int = FOR_LINES) -> str:
    """One line that Discord shows as it is written, cut to `most` characters."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
    if _length(escaped) <= most:
        return escaped
    return escaped.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _lines(screen: Screen, snapshot: Snapshot, cursor: int) -> tuple[str, int]:
    """As many lines after `cursor` as one message holds, and the sequence number that they reach."""
    public = snapshot.campaign.events.filter(audience="", seq__gt=cursor, seq__lte=screen.seq)
    events, lines, content = list(public.exclude(type__in=(SAID, *NOT_STORY))[:AT_ONCE]), Lines(screen), ""
    for event in events:
        if _is_told(lines, event):
            longer = f"{content}\n{escape(lines.text(event))}".strip()
            if _length(longer) > FOR_LINES:
                return content, event.seq - 1
            content = longer
    return content, events[-1].seq if len(events) == AT_ONCE else screen.seq


def _is_told(lines: Lines, event: Event) -> bool:
    """What was told and then taken back is told again, so that the channel is never left believing it."""
    if event.rolled or event.type.endswith("voided"):
        return True
    if event.type == "undone":
        last = Event.objects.get(campaign_id=event.campaign_id, seq=event.facts["undoes"])
        return any(_is_told(lines, each) for each in last.lines_of_action().filter(audience=""))
    return not _NOTICED.isdisjoint(markup.read(lines(event.type, event.facts, event)).all_classes())


def _turn(screen: Screen, awaited: list[str]) -> str:
    names = [seat.name for seat in screen.table.seats.values() if seat.id in awaited or (seat.gm and GM in awaited)]
    return f"**{escape(str(_('It is your turn: {names}', names=names)), FOR_TURN)}**" if names else ""


def _length(text: str) -> int:
    """Counting an emoji as two, in case Discord does."""
    return len(text.encode("utf-16-le")) // 2
