"""One member's view of the table. Templates get this and nothing else, so it holds only what they may see."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.http import HttpRequest
from django.urls import reverse
from markupsafe import Markup

from accounts.addresses import SharedLink
from campaigns.models import Campaign, CampaignNote, Event, Knock, Seat
from rules.actions import GM
from rules.common.talk import CHATTED, SAID
from rules.inputs import whole_number
from rules.refusals import Refusal, gm_only, no_such_character
from rules.system import AnyCharacter, AnyTable, Ready
from rules.table import Seat as SeatAtTable
from sheets import ready
from sheets.alike import Macro
from sheets.models import LedgerEntry, Note, SheetLink, Webhook
from sheets.snapshot import Snapshot
from sheets.talk import Talk

T = TypeVar("T")


@dataclass(frozen=True)
class Comparison:
    note: str  # what the GM asked for
    changes: list[tuple[str, str, str]]  # label, before, after


class Screen:
    def __init__(self, snapshot: Snapshot, seat: Seat, query: Mapping[str, str]) -> None:
        campaign = snapshot.campaign
        self._snapshot, self._seat = snapshot, seat
        self._answers: dict[object, object] = {}
        self.query = query
        self.name, self.kind = campaign.name, campaign.kind
        self.game = campaign.system
        self.me = seat.at_table
        self.table = self.game.view(snapshot.table, self.me)
        self.rules = self.table.settings
        asked = self.table.characters.get(query.get("character", ""))
        self.character = None if asked and self._name_only(asked) else asked

    @property
    def seq(self) -> int:
        return self.table.seq

    @property
    def talk(self) -> Talk:
        return Talk(self.game, self.table, self.me)

    def ask(self, rule: Callable[[AnyTable, SeatAtTable], T]) -> T:
        """What a rule picks out of the table for this member. A region is then drawn again only if that changes."""
        if rule not in self._answers:
            self._answers[rule] = rule(self.table, self.me)
        return cast(T, self._answers[rule])

    def alike(self, macro: Macro, *values: object) -> Markup:
        """Draws a macro that reads only `values` and the house rules, once for all who read the same language."""
        return self._snapshot.alike(macro, *values)

    def _name_only(self, character: AnyCharacter) -> bool:
        return character.is_npc and not self.me.gm

    def number(self, name: str, most: int) -> int:
        return min(whole_number(self.query.get(name)), most)

    def must_be_gm(self) -> str:
        if not self.me.gm:
            raise gm_only()
        return ""

    def needs_character(self) -> AnyCharacter:
        if not self.character:
            raise no_such_character()
        return self.character

    @property
    def alone(self) -> bool:
        return self.kind == Campaign.Kind.PERSONAL

    @property
    def party(self) -> list[AnyCharacter]:
        return [character for character in self.table.characters.values() if not character.is_npc]

    @property
    def mine(self) -> list[AnyCharacter]:
        return [character for character in self.party if character.owner == self.me.id]

    @property
    def other_tables(self) -> list[Campaign]:
        """The other groups in which this member plays the same game, and which can still take a character."""
        groups = Campaign.objects.filter(game=self.game.slug, kind=Campaign.Kind.GROUP).exclude(pk=self.table.id)
        joined = groups.filter(seats__user=self._seat.user_id).order_by("-created_at") if self._seat.user_id else ()
        return [campaign for campaign in joined if not campaign.archived]

    def runs(self, character: AnyCharacter) -> bool:
        return character.run_by(self.me)

    def is_mine(self, character: AnyCharacter) -> bool:
        """An NPC is every GM's, whoever made it."""
        return self.me.gm if character.is_npc else character.owner == self.me.id

    def is_here(self, seat_id: str) -> bool:
        return seat_id == self.me.id or seat_id in self._snapshot.here

    def seat_name(self, seat_id: int | str) -> str:
        return self._snapshot.seat_names[int(seat_id)]

    def notes(self, character: AnyCharacter) -> dict[str, Note]:
        notes = {} if self._name_only(character) else self._snapshot.notes.get(character.id, {})
        return {field: note for field, note in notes.items() if field != Note.PRIVATE or self.runs(character)}

    def note(self, character: AnyCharacter, field: str) -> Note:
        return self.notes(character).get(field) or Note(field=field)

    @property
    def campaign_notes(self) -> dict[str, CampaignNote]:
        return CampaignNote.read_by(self._seat)

    def problems(self, character: AnyCharacter) -> list[Refusal]:
        return self.game.problems(character.sheet, self.rules)

    def ready_taken(self) -> set[str]:
        return ready.taken(self.game, self.table)

    def ready_characters(self) -> Mapping[str, Ready[Any]]:
        return self.game.ready_characters(self.rules)

    @property
    def submitted(self) -> list[AnyCharacter]:
        return [character for character in self.party if character.status == "submitted"] if self.me.gm else []

    @property
    def knocks(self) -> list[Knock]:
        return self._snapshot.knocks if self.me.gm else []

    @property
    def inbox_count(self) -> int:
        own = getattr(self.game.package, "inbox", None) if self.me.gm else None
        return len(self.submitted) + len(self.knocks) + (own.count(self.table) if own else 0)

    @property
    def is_awaited(self) -> bool:
        """Whether the table is waiting for this member: for a decision, the inbox, or a build that came back."""
        awaited = self._snapshot.awaited
        if self.me.id in awaited or (self.me.gm and GM in awaited) or self.inbox_count:
            return not self.alone
        return any(character.status == "draft" and character.returned for character in self.mine)

    def comparison(self, character: AnyCharacter) -> Comparison | None:
        """What has changed since the GM last sent the build back or reopened it, or else since the last submission."""
        earlier = self._snapshot.submissions.get(character.id, [])[:-1] if character in self.submitted else []
        if not earlier:
            return None
        last = next((each for each in reversed(earlier) if each.returned or each.reopened), earlier[-1])
        sheet = self.game.sheet.model_validate(self.game.upgraded("sheet", last.sheet_version, last.sheet))
        before, after = self.game.summary(sheet, self.rules), self.game.summary(character.sheet, self.rules)
        pairs = [(label, before.get(label, ""), after.get(label, "")) for label in after | before]
        changes = [(label, *_differences(old, new)) for label, old, new in pairs if old != new]
        return Comparison(last.returned, changes)

    def ledger(self, character: AnyCharacter) -> list[LedgerEntry]:
        return list(
            LedgerEntry.objects.filter(character_id=character.id).select_related("event__actor").order_by("-id")
        )

    def may_undo(self, event: Event) -> bool:
        if not event.receipt or event.undone:
            return False
        character = self.table.characters.get(event.receipt["character"])
        own = event.actor_id == self._seat.pk and not event.receipt["gm_only"]
        return self.me.gm or (own and (not character or self.runs(character)))

    def is_overtaken(self, event: Event) -> bool:
        return event in self._snapshot.overtaken

    def may_edit(self, event: Event) -> bool:
        return event.type in (SAID, CHATTED) and event.actor_id == self._seat.pk and "deleted" not in event.facts

    def link(self, request: HttpRequest) -> SharedLink:
        """The invite; for a character built alone, the private way back."""
        self.must_be_gm()
        path = reverse("private-link" if self.alone else "invite", args=[self._snapshot.campaign.invite_code])
        return SharedLink.to(path, request)

    def sheet_link(self, character: AnyCharacter, request: HttpRequest) -> SharedLink | None:
        link = SheetLink.objects.filter(character_id=character.id).first() if self.runs(character) else None
        return SharedLink.to(link.get_absolute_url(), request) if link else None

    @property
    def webhook(self) -> Webhook | None:
        return self._snapshot.webhook if self.me.gm else None


def _differences(old: str, new: str) -> tuple[str, str]:
    """A list has an entry to a line, and those that were kept are no news."""
    before, after = old.split("\n"), new.split("\n")
    gone, gained = [each for each in before if each not in after], [each for each in after if each not in before]
    return (", ".join(gone), ", ".join(gained)) if gone or gained else (", ".join(before), ", ".join(after))
