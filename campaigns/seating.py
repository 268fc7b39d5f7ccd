"""Founding a campaign, joining it, and getting a seat back."""

from uuid import UUID, uuid4

from django.db import transaction
from django.urls import reverse

from accounts import pace
from accounts.models import User
from campaigns import admission
from campaigns.lock import announce, locked
from campaigns.models import Campaign, Knock, Seat, SeatLink
from rules.actions import GM, Event
from rules.inputs import NAME_LENGTH, fold
from rules.refusals import Kind, Refused
from rules.settings import HouseRules
from rules.system import AnySystem
from rules.words import _

MOST_SEATS = 50
MOST_KNOCKS = 20


@transaction.atomic
def found(
    user: User,
    gm_name: str,
    name: str,
    system: AnySystem,
    rules: HouseRules,
    kind: str = Campaign.Kind.GROUP,
    id: UUID | None = None,
) -> Seat:
    """The GM's seat at a new campaign. Sent twice with one `id`, it founds one."""
    if kind == Campaign.Kind.PERSONAL:
        admission.require_member(user)
    pace.CAMPAIGNS.spend()
    return establish(user, gm_name, name, system, rules, kind, id)


def found_alone(user: User, system: AnySystem, id: UUID) -> Seat:
    """A seat at a table for one, to keep a character that has no group."""
    name = str(system.name)[:NAME_LENGTH]
    return found(user, user.name or str(_("Player")), name, system, system.preset(), Campaign.Kind.PERSONAL, id)


def establish(
    user: User, gm_name: str, name: str, system: AnySystem, rules: HouseRules, kind: str, id: UUID | None = None
) -> Seat:
    """Founds without asking. A character whose player leaves a table must have a home, whatever the limits."""
    fields = {
        "name": name,
        "game": system.slug,
        "kind": kind,
        "settings": rules.model_dump(mode="json"),
        "settings_version": system.version("settings"),
        "state_version": system.version("state"),
    }
    campaign, created = Campaign.objects.get_or_create(id=id or uuid4(), defaults=fields)
    if not created:
        if seat := campaign.seats.filter(user=user).first():
            return seat
        campaign = Campaign.objects.create(**fields)
    return Seat.objects.create(campaign=campaign, user=user, name=gm_name, gm=True)


def invited_to(code: str, kind: str = Campaign.Kind.GROUP) -> Campaign:
    campaign = Campaign.objects.filter(invite_code=code.lower(), kind=kind).first()
    if not campaign:
        message = _("This link no longer works. Tables that you have joined are on the home page; to join, ask the GM.")
        if kind == Campaign.Kind.PERSONAL:
            message = _("This private link no longer works. It was replaced, or its character was deleted.")
        raise Refused("no_invite", message, Kind.UNKNOWN)
    return campaign


def must_be_open(campaign: Campaign) -> None:
    if campaign.archived:
        raise Refused("archived", _("This campaign is archived, so it can only be read. The GM can reopen it."))


def name_taken(campaign: Campaign, name: str) -> bool:
    return any(fold(seat.name) == fold(name) for seat in campaign.seats.current())


def join(code: str, user: User, name: str) -> Seat:
    """The user's seat: a player's, unless they already had one."""
    with locked(invited_to(code).id) as campaign:
        invited_to(code)  # the link may have been replaced while we waited for the lock
        if seat := campaign.seats.filter(user=user).first():
            return seat
        must_be_open(campaign)
        if name_taken(campaign, name):
            message = _(
                "{name} is already at this table. If that is you, choose “I already have a character”.", name=name
            )
            raise Refused("name_taken", message)
        if campaign.seats.current().count() >= MOST_SEATS:
            raise Refused("table_full", _("A table seats {most} people at most.", most=MOST_SEATS))
        seat = Seat.objects.create(campaign=campaign, user=user, name=name)
        Knock.objects.filter(seat__campaign=campaign, user=user).delete()
        announce(campaign, seat, Event("joined", {}))
        return seat


def knock(campaign_id: UUID, user: User, seat_id: int) -> None:
    """Asks the GM for a player's seat. An invite never leads to a GM's."""
    with locked(campaign_id) as campaign:
        seat = campaign.seats.current().filter(pk=seat_id, gm=False).first()
        if not seat:
            raise Refused("no_seat", _("There is no such member at this table."), Kind.UNKNOWN)
        knocks = Knock.objects.filter(seat__campaign=campaign)
        if seat.user_id == user.pk or knocks.filter(seat=seat, user=user).exists():
            return
        knocks.filter(user=user).delete()
        if knocks.count() >= MOST_KNOCKS:
            raise Refused("too_many_knocks", _("Too many people are waiting for the GM. Try again in a while."))
        Knock.objects.create(seat=seat, user=user)
        announce(campaign, seat, Event("knocked", {"member": seat.name}, audience=(GM,)))


def move(seat: Seat, user: User) -> Seat | None:
    """Seats `user` here, under the lock. Any other seat of theirs at this table is left empty, and returned."""
    left = Seat.objects.filter(campaign_id=seat.campaign_id, user=user).exclude(pk=seat.pk).first()
    if left:
        Seat.objects.filter(pk=left.pk).update(user=None)
    Seat.objects.filter(pk=seat.pk).update(user=user)
    Knock.objects.filter(seat__campaign_id=seat.campaign_id, user=user).delete()
    return left


def recovery_path(campaign: Campaign) -> str:
    """A one-time link to the first GM's seat."""
    seat = campaign.seats.current().filter(gm=True).first()
    return reverse("seat-link", args=[SeatLink.mint(seat=seat)])
