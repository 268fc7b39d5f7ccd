"""Game sessions, as stretches of the log."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.models import Campaign
from rules.words import Text, _


@dataclass(frozen=True)
class Session:
    """It lasts until the next one starts, so it takes in the advances bought between evenings."""

    number: int  # 0 for what came before the first
    span: tuple[int, int]  # its first and last sequence numbers
    at: datetime
    present: list[str]

    @property
    def title(self) -> Text:
        return _("Session {number}", number=self.number) if self.number else _("Before the first session")


def sessions_of(campaign: Campaign) -> list[Session]:
    starts = list(campaign.events.filter(type="session_started", undone=False, seq__lte=campaign.seq))
    ends = [start.seq - 1 for start in starts] + [campaign.seq]
    return [Session(0, (0, ends[0]), campaign.created_at, [])] + [
        Session(start.facts["number"], (start.seq, end), start.at, start.facts["present"])
        for start, end in zip(starts, ends[1:], strict=True)
    ]
