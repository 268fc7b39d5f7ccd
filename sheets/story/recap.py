"""What came of one game session: its scenes, everyone's XP, and the parts that its game adds."""

from dataclasses import dataclass

from pydantic import BaseModel

from rules.recap import Part
from rules.words import Text
from sheets.models import LedgerEntry
from sheets.story.lines import Drawn, Log, in_batches
from sheets.story.sessions import Session

MOST_LISTED = 100
_ENTERS_PLAY = ("submitted", "finished", "approved", "ready_taken")
_REFUNDS = ("advance_taken_back", "surprised")


class Earnings(BaseModel):
    character: str
    name: str
    gained: int = 0
    spent: int = 0


@dataclass
class Listed:
    title: Text
    lines: list[Drawn]
    more: int = 0  # lines left out


@dataclass(frozen=True)
class Recap:
    session: Session
    scenes: list[str]
    xp: list[Earnings]
    parts: list[Listed]


def recap(log: Log, number: int) -> Recap:
    scenes = log.events(number).filter(type="scene_started", undone=False)[:MOST_LISTED]
    own = getattr(log.screen.game.package, "recap", None)
    return Recap(
        log.session(number),
        [scene.facts["title"] for scene in scenes if scene.facts["title"]],
        _earnings(log, number),
        [_listed(log, number, part) for part in (own.PARTS if own else ())],
    )


def _earnings(log: Log, number: int) -> list[Earnings]:
    """What a character was built with does not count, and nor does anything undone."""
    entered: dict[str, int] = {}
    built: dict[str, int] = {}
    for event in log.events().filter(type__in=_ENTERS_PLAY, undone=False):
        entered.setdefault(event.facts["character"], event.seq)
        if event.type != "submitted":
            built.setdefault(event.facts["character"], event.seq)
    earnings = {each.id: Earnings(character=each.id, name=each.name) for each in log.screen.party if each.id in entered}
    standing = log.events(number).filter(undone=False).exclude(type="undone")
    rows = LedgerEntry.objects.filter(character_id__in=earnings, event__in=standing.values("pk"))
    for id, xp, seq, type in rows.values_list("character_id", "xp", "event__seq", "event__type"):
        if seq <= entered[str(id)]:
            continue
        if type in _REFUNDS or (xp < 0 and type != "xp_corrected"):
            earnings[str(id)].spent -= xp if seq > built.get(str(id), seq) else 0
        else:
            earnings[str(id)].gained += xp
    for each in earnings.values():
        each.spent = max(each.spent, 0)  # a refund can be for what an earlier game session bought
    return [each for each in earnings.values() if each.gained or each.spent]


def _listed(log: Log, number: int, part: Part) -> Listed:
    listed = Listed(part.title, [])
    for event in in_batches(log.events(number).filter(type__in=part.types, undone=False)):
        if not part.when(event.facts) or log.is_voided(line := log.draw(event)):
            continue
        listed.lines = [each for each in listed.lines if not each.about & line.about]
        if len(listed.lines) < MOST_LISTED:
            listed.lines.append(line)
        else:
            listed.more += 1
    return listed
