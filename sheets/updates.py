"""What a member has not seen since sequence number N. The socket, polling and every action's reply all use this."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.utils import translation
from markupsafe import Markup
from pydantic_core import to_json

from campaigns.hub import Listener
from campaigns.models import Event, Seat
from rules.common.talk import CHATTED
from rules.refusals import Refused
from sheets.drawing import draw
from sheets.language import one_language
from sheets.screen import Screen
from sheets.snapshot import NOT_STORY, PAGE, Snapshot
from sheets.unchanged import Regions

REGIONS = ("bar", "party", "main", "cards", "briefs", "speaker", "tabs")
STANDING = ("since", "drawn", "polling", "language")  # in a query: where the page is up to, not what it shows


def draw_log(screen: Screen, events: Sequence[Event], page: bool = False) -> Markup:
    return draw(screen, "table/log.html", events=events, more=page and len(events) >= PAGE) if events else Markup()


def update_for(
    snapshot: Snapshot, seat: Seat, query: Mapping[str, str], since: int, drawn: Mapping[str, str]
) -> dict[str, Any]:
    """Each region comes with a digest, and with its HTML only if the page has not `drawn` that already."""
    screen = Screen(snapshot, seat, {name: value for name, value in query.items() if name not in STANDING})
    regions, digests, html = Regions(snapshot, screen), {}, {}
    for region in REGIONS:
        digests[region], html[region] = regions.draw(region, drawn.get(region))
    # What someone may read depends on their seat and role, so a change in either starts the log afresh.
    digests["log"] = f"{seat.pk}{'g' if seat.gm else 'p'}"
    changes = snapshot.changes_since(since) if drawn.get("log") == digests["log"] else None
    if changes is None:
        story, table_talk = snapshot.page_of_log(seat, table_talk=False), snapshot.page_of_log(seat, table_talk=True)
    else:
        heard = [each for each in changes if each.is_heard_by(seat)]
        story = [each for each in heard if each.type not in NOT_STORY]
        table_talk = [each for each in heard if each.type == CHATTED]
    return {
        "seq": screen.seq,
        "digests": digests,
        "regions": {region: text for region, text in html.items() if text is not None},
        "log": draw_log(screen, story, page=changes is None),
        "table_talk": draw_log(screen, table_talk, page=changes is None),
        "fresh_log": changes is None,
        "read": {"story": seat.story_read, "table_talk": seat.table_talk_read},
        "waiting": screen.is_awaited,
        "overtaken": {"after": snapshot.overtaken.after, "lines": snapshot.overtaken.lines_of(seat)},
    }


def drawn_in(query: Mapping[str, str]) -> dict[str, str]:
    """The digests that a page says it is showing, as `bar:1f2e,party:9a0b`."""
    return dict(pair.partition(":")[::2] for pair in query.get("drawn", "").split(","))


def for_listeners(campaign_id: UUID, listeners: Sequence[Listener]) -> list[str | None]:
    try:
        snapshot = Snapshot.for_delivery(campaign_id, [each.query.get("character", "") for each in listeners])
    except Refused:
        return [None] * len(listeners)
    updates: dict[Listener, str | None] = {}
    for language in {_language_of(listener) for listener in listeners}:
        with translation.override(language), one_language():
            updates |= {each: _for_listener(snapshot, each) for each in listeners if _language_of(each) == language}
    return [updates[listener] for listener in listeners]


def _language_of(listener: Listener) -> str:
    return "ko" if listener.query.get("language") == "ko" else "en"


def _for_listener(snapshot: Snapshot, listener: Listener) -> str | None:
    if not (seat := snapshot.seat_of(listener.user_id)):
        return None
    update = update_for(snapshot, seat, listener.query, listener.since, listener.drawn or drawn_in(listener.query))
    listener.since, listener.drawn, listener.name = update["seq"], update["digests"], seat.name
    return to_json(update).decode()
