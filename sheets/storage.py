"""From rows to the rules' `Table`, and back."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from accounts.rows import fetch, insert, select, update
from campaigns.lock import rows_for
from campaigns.models import Campaign, Seat
from rules.play import Outcome
from rules.system import AnyCharacter, AnySystem, AnyTable
from rules.table import document_of
from sheets.models import Character, LedgerEntry, Portrait, Submission
from sheets.story import faces

_COLUMNS = ("name", "status", "revision", "xp", "returned", "hidden")
_PORTRAITS = (
    f"SELECT character_id, digest FROM {Portrait._meta.db_table} "
    f"WHERE character_id IN (SELECT id FROM {Character._meta.db_table} WHERE campaign_id = %s)"
)


def load_seats(campaign: Campaign) -> list[Seat]:
    """Removed ones too."""
    seats = select(Seat, "campaign_id = %s ORDER BY id", campaign.id)
    for seat in seats:
        Seat.campaign.field.set_cached_value(seat, campaign)
    return seats


def load_table(campaign: Campaign, seats: Iterable[Seat]) -> AnyTable:
    system = campaign.system
    portraits = {str(UUID(str(id))): digest for id, digest in fetch(_PORTRAITS, campaign.id)}
    characters = {
        str(row.id): {
            "id": str(row.id),
            "owner": str(row.owner_id),
            "portrait": portraits.get(str(row.id), ""),
            "sheet": system.upgraded("sheet", row.sheet_version, row.sheet),
            **{column: getattr(row, column) for column in _COLUMNS},
        }
        for row in select(Character, "campaign_id = %s ORDER BY created_at, id", campaign.id)
    }
    return system.table.model_validate(
        {
            "id": str(campaign.id),
            "seq": campaign.seq,
            "seats": {str(seat.pk): seat.at_table for seat in seats},
            "characters": characters,
            "clock": campaign.clock,
            "settings": system.upgraded("settings", campaign.settings_version, campaign.settings),
            "state": system.upgraded("state", campaign.state_version, campaign.state),
        }
    )


def save(campaign: Campaign, actor: Seat, before: AnyTable, outcome: Outcome) -> None:
    system, after = campaign.system, outcome.table
    for id, character in after.characters.items():
        _save_character(campaign, before.characters.get(id), character)
    if gone := before.characters.keys() - after.characters.keys():
        Character.objects.filter(campaign=campaign, pk__in=gone).delete()  # one that was taken away is not here

    rows = rows_for(campaign, actor, outcome.events)
    for row in rows:
        row.rolled = outcome.rolled
    if outcome.undo:
        rows[-1].receipt = outcome.undo.model_dump(mode="json")
    insert(rows)
    faces.record(outcome.dice, rows)
    paid = [(row, id, xp) for row, event in zip(rows, outcome.events, strict=True) for id, xp in event.xp.items() if xp]
    insert([LedgerEntry(character_id=id, event=row, xp=xp) for row, id, xp in paid])

    changed: dict[str, Any] = {"seq": after.seq, "clock": after.clock.model_dump()}
    for document in ("settings", "state"):
        if getattr(before, document) != getattr(after, document):
            changed |= _stored(system, document, getattr(after, document))
    update(Campaign, campaign.id, **changed)


def _save_character(campaign: Campaign, was: AnyCharacter | None, character: AnyCharacter) -> None:
    if character == was:
        return
    sheet = _stored(campaign.system, "sheet", character.sheet)
    columns = {"owner_id": int(character.owner), **sheet, **{name: getattr(character, name) for name in _COLUMNS}}
    if not was:
        Character.objects.create(id=character.id, campaign=campaign, **columns)
        return
    update(Character, UUID(character.id), **columns)
    submissions = Submission.objects.filter(character_id=character.id)
    if character.status == "submitted" != was.status:
        Submission.objects.create(character_id=character.id, revision=character.revision, **sheet)
    elif character.returned and not was.returned:
        submissions.filter(revision=character.revision).update(returned=character.returned)


def _stored(system: AnySystem, document: str, value: Any) -> dict[str, Any]:
    return {document: document_of(value), f"{document}_version": system.version(document)}
