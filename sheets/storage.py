"""From rows to the rules' `Table`, and back."""

from collections.abc import Iterable
from uuid import UUID

from pydantic_core import from_json

from accounts.rows import fetch, insert, select, update
from campaigns.lock import rows_for
from campaigns.models import Campaign, Event, Seat
from rules.play import Outcome
from rules.system import AnySystem, AnyTable, Document
from sheets.models import Character, LedgerEntry, Portrait, Submission
from sheets.story import faces

_COLUMNS = ("name", "status", "revision", "xp", "returned", "hidden")
_CHARACTERS = (
    f"SELECT id, owner_id, digest, sheet_version, sheet, {', '.join(_COLUMNS)} FROM {Character._meta.db_table} "
    f"LEFT JOIN {Portrait._meta.db_table} ON character_id = id WHERE campaign_id = %s ORDER BY created_at, id"
)


def load_seats(campaign: Campaign) -> list[Seat]:
    """Removed ones too."""
    seats = select(Seat, "campaign_id = %s ORDER BY id", campaign.id)
    for seat in seats:
        Seat.campaign.field.set_cached_value(seat, campaign)
    return seats


def load_table(campaign: Campaign, seats: Iterable[Seat]) -> AnyTable:
    return campaign.system.table.model_validate(load_stored(campaign, seats))


def load_stored(campaign: Campaign, seats: Iterable[Seat]) -> Document:
    system = campaign.system
    characters = [
        {
            "id": str(UUID(str(id))),  # SQLite keeps it without hyphens
            "owner": str(owner),
            "portrait": digest or "",
            "sheet": system.upgraded("sheet", version, from_json(sheet)),
            **dict(zip(_COLUMNS, columns, strict=True)),
        }
        for id, owner, digest, version, sheet, *columns in fetch(_CHARACTERS, campaign.id)
    ]
    return {
        "id": str(campaign.id),
        "seq": campaign.seq,
        "seats": {str(seat.pk): {"id": str(seat.pk), "name": seat.name, "gm": seat.gm} for seat in seats},
        "characters": {each["id"]: each for each in characters},
        "clock": campaign.clock,
        "settings": system.upgraded("settings", campaign.settings_version, campaign.settings),
        "state": system.upgraded("state", campaign.state_version, campaign.state),
    }


def save(campaign: Campaign, actor: Seat, before: Document, outcome: Outcome) -> list[Event]:
    """Returns the new lines of the log."""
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
    vars(campaign).update(changed)
    return rows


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
    elif (was["status"], now["status"]) == ("approved", "draft"):
        Submission.objects.create(character_id=id, revision=now["revision"], reopened=True, **sheet)
    elif now["returned"] and not was["returned"]:
        Submission.objects.filter(character_id=id, revision=now["revision"]).update(returned=now["returned"])


def _versioned(system: AnySystem, document: str, within: Document) -> Document:
    return {document: within[document], f"{document}_version": system.version(document)}
