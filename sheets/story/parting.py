"""Characters outlive a campaign: whoever leaves one, or loses it, keeps theirs."""

from uuid import UUID

from campaigns import seating
from campaigns.lock import announce, locked
from campaigns.models import Campaign, Event, Seat
from rules import actions
from rules.inputs import NAME_LENGTH, Input, Name, squeeze
from rules.refusals import Refused, gm_only
from rules.system import AnyCharacter, AnyTable
from rules.words import _
from sheets.models import Character, LedgerEntry
from sheets.storage import load_table


class Deleting(Input):
    name: Name


def delete_campaign(seat: Seat, given: Deleting) -> None:
    with locked(seat.campaign_id) as campaign:
        actor = Seat.objects.of(seat.user, campaign.id)
        if not actor.gm:
            raise gm_only()
        if squeeze(given.name) != squeeze(campaign.name):
            raise Refused("wrong_name", _("To delete it, type the campaign’s name: {name}", name=campaign.name))
        seats = list(campaign.seats.filter(removed=False))
        if campaign.kind == Campaign.Kind.GROUP:
            table = load_table(campaign, seats)
            for each in seats:
                if each != actor:
                    take_characters(each, table)
        campaign.delete()


def take_characters(seat: Seat, table: AnyTable) -> dict[str, UUID]:
    """Moves each of the seat's characters to a personal campaign of its own, and says which. Call it under the lock."""
    seen = seat.campaign.system.view(table, seat.at_table)
    own = [each for each in seen.characters.values() if each.owner == str(seat.pk) and not each.is_npc]
    return {character.id: _rehouse(seat, seen, character) for character in own if seat.user}


def _rehouse(seat: Seat, table: AnyTable, character: AnyCharacter) -> UUID:
    """The row itself moves, so that everything which hangs on it comes too."""
    assert seat.user
    system = seat.campaign.system
    name = str(system.name)[:NAME_LENGTH]
    new_seat = seating.establish(seat.user, seat.name, name, system, table.settings, Campaign.Kind.PERSONAL)
    home = new_seat.campaign
    # The numbering and the clock carry on, since a sheet's own ids and durations were made from them.
    home.seq = table.seq + 1
    home.clock = table.clock.model_dump() | {"in_session": False, "scene_title": "", "archived": False}
    home.save()
    Character.objects.filter(pk=character.id).update(
        campaign=home,
        owner=new_seat,
        status="approved" if character.status == "submitted" else character.status,
        sheet=character.sheet.model_dump(mode="json"),
        sheet_version=system.version("sheet"),
    )
    _copy_ledger(seat, new_seat, character)
    facts = {"character": character.id, "name": character.name, "campaign": seat.campaign.name}
    announce(home, new_seat, actions.Event("taken_along", facts))
    return home.id


def _copy_ledger(seat: Seat, new_seat: Seat, character: AnyCharacter) -> None:
    """Each entry is explained by an event, which would otherwise go when the old campaign does."""
    home, actors = new_seat.campaign, {seat.pk: new_seat}
    entries = list(LedgerEntry.objects.filter(character_id=character.id).select_related("event__actor"))
    copies: dict[int, Event] = {}
    for event in {entry.event for entry in entries}:
        if event.actor_id not in actors:
            actors[event.actor_id] = Seat.objects.create(campaign=home, name=event.actor.name, removed=True)
        heard = event.is_heard_by(seat)
        copies[event.pk] = Event(
            campaign=home,
            seq=event.seq,
            changed=event.seq,
            actor=actors[event.actor_id],
            type=event.type if heard else "imported",
            facts=event.facts if heard else {"character": character.id, "name": character.name},
            undone=event.undone,
        )
    Event.objects.bulk_create(copies.values())
    for entry in entries:
        copy = copies[entry.event_id]
        copy.at, entry.event = entry.event.at, copy
    Event.objects.bulk_update(copies.values(), ["at"], batch_size=500)
    LedgerEntry.objects.bulk_update(entries, ["event"], batch_size=500)
