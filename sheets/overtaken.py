"""The actions that play has moved on from, so that a page offers no Undo that would be refused."""

from functools import cached_property

from accounts import rows
from campaigns.models import Campaign, Event, Seat
from rules.system import AnyTable, Document
from rules.table import document_of
from rules.undo import Path, Receipt

FOLLOWED = 200  # the Undo on an older line is judged when the line is drawn, and not again

_RECEIPTS = (
    f"SELECT seq, actor_id, receipt FROM {Event._meta.db_table} "
    "WHERE campaign_id = %s AND seq > %s AND seq <= %s AND receipt IS NOT NULL AND NOT undone ORDER BY seq DESC"
)


class Overtaken:
    def __init__(self, campaign: Campaign, table: AnyTable) -> None:
        self.after = campaign.seq - FOLLOWED
        self._system, self._table, self._moved = campaign.system, table, set[Path]()
        self._actors: dict[int, int] = {}  # by the action's last line
        for seq, actor_id, stored in rows.fetch(_RECEIPTS, campaign.id, self.after, campaign.seq):
            receipt = Receipt.model_validate_json(stored)
            if self._bars(receipt):
                self._actors[seq] = actor_id
            self._moved |= receipt.moved

    def __contains__(self, event: Event) -> bool:
        if event.seq > self.after:
            return event.seq in self._actors
        return self._bars(Receipt.model_validate(event.receipt))

    def lines_of(self, seat: Seat) -> list[int]:
        """Those among the followed lines on which this seat would have an Undo."""
        return [seq for seq, actor_id in self._actors.items() if seat.gm or actor_id == seat.pk]

    def _bars(self, receipt: Receipt) -> bool:
        return receipt.upgrades != self._system.upgrades or bool(receipt.changed_since(self._document, self._moved))

    @cached_property
    def _document(self) -> Document:
        return document_of(self._table)
