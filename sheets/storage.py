"""From rows to the rules' `Table`, and back."""

from collections.abc import Iterable
from uuid import UUID

from accounts.rows import fetch, insert, select, update
from campaigns.lock import rows_for
from campaigns.models import Campaign, Seat
from rules.play import Outcome
from rules.system import AnySystem, AnyTable, Document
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
    """For looking at, so with its portraits."""
    stored = load_stored(campaign, seats)
    for id, digest in fetch(_PORTRAITS, campaign.id):
        if character := stored["characters"].get(str(UUID(str(id)))):
            character["portrait"] = digest
    return campaign.system.table.model_validate(stored)


def load_stored(campaign: Campaign, seats: Iterable[Seat]) -> Document:
    system = campaign.system
    characters = {
        str(row.id): {
            "id": str(row.id),
            "owner": str(row.owner_id),
            "portrait": "",
            "sheet": system.upgraded("sheet", row.sheet_version, row.sheet),
            **{column: getattr(row, column) for column in _COLUMNS},
        }
        for row in select(Character, "campaign_id = %s ORDER BY created_at, id", campaign.id)
    }
    return {
        "id": str(campaign.id),
        "seq": campaign.seq,
        "seats": {str(seat.pk): {"id": str(seat.pk), "name": seat.name, "gm": seat.gm} for seat in seats},
        "characters": characters,
        "clock": campaign.clock,
        "settings": system.upgraded("settings", campaign.settings_version, campaign.settings),
        "state": system.upgraded("state", campaign.state_version, campaign.state),
    }


def save(campaign: Campaign, actor: Seat, before: Document, outcome: Outcome) -> None:
    system, after = campaign.system, outcome.stored
    for id, character in after["characters"].items():
        _save_character(campaign, before["characters"].get(id), character)
    if gone := before["characters"].keys() - after["characters"].keys():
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

    changed = {"seq": after["seq"], "clock": after["clock"]}
    for document in ("settings", "state"):
        if before[document] != after[document]:
            changed |= _versioned(system, document, after)
    update(Campaign, campaign.id, **changed)


def _save_character(campaign: Campaign, was: Document | None, now: Document) -> None:
    if now == was:
        return
    id, sheet = UUID(now["id"]), _versioned(campaign.system, "sheet", now)
    columns = {"owner_id": int(now["owner"]), **sheet, **{name: now[name] for name in _COLUMNS}}
    if not was:
        Character.objects.create(id=id, campaign=campaign, **columns)
        return
    update(Character, id, **columns)
    if now["status"] == "submitted" != was["status"]:
        Submission.objects.create(character_id=id, revision=now["revision"], **sheet)
    elif now["returned"] and not was["returned"]:
        Submission.objects.filter(character_id=id, revision=now["revision"]).update(returned=now["returned"])


def _versioned(system: AnySystem, document: str, within: Document) -> Document:
    return {document: within[document], f"{document}_version": system.version(document)}
