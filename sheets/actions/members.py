"""Who sits at the table, and whether it is open."""

from pydantic import BaseModel, Field

from campaigns import seating
from campaigns.models import Campaign, Event, Knock, Seat, SeatLink, new_invite_code
from rules import table
from rules.actions import GM, AnyTurn, Who, action
from rules.inputs import Flag, Id, Input, Name, Serial
from rules.refusals import Refused
from rules.words import _
from sheets.story.parting import take_characters

#: An archived campaign's story is closed, but who may read it can still change.
WHILE_ARCHIVED = {"archive_campaign", "leave", "remove_member", "set_gm", "answer_knock", "rotate_invite"}
WHILE_ARCHIVED |= {"unshare_sheet", "disconnect_discord"}


class Invite(BaseModel):
    invite_code: str


class OnSeat(Input):
    seat: Id


class SetGm(OnSeat):
    gm: Flag = True


class AnswerKnock(Input):
    knock: Serial
    let_in: Flag = True


class Rename(Input):
    name: Name


class Archive(Input):
    archived: Flag = True


class Left(BaseModel):
    campaigns: list[str] = Field(description="The personal campaigns that now hold your characters.")


@action(Who.GM)
def rotate_invite(turn: AnyTurn, given: Input) -> Invite:
    """Replaces the invite link. Members keep their seats; whoever was asking for one must ask again."""
    code = new_invite_code()
    Campaign.objects.filter(pk=turn.table.id).update(invite_code=code)
    Knock.objects.filter(seat__campaign_id=turn.table.id).delete()
    turn.tell("invite_rotated", audience=(GM,))
    return Invite(invite_code=code)


@action(Who.GM)
def rename_campaign(turn: AnyTurn, given: Rename) -> None:
    """Renames the campaign."""
    Campaign.objects.filter(pk=turn.table.id).update(name=given.name)
    turn.tell("campaign_renamed", title=given.name)


@action(Who.GM)
def archive_campaign(turn: AnyTurn, given: Archive) -> None:
    """Makes the campaign read-only, or opens it again."""
    if turn.table.clock.archived != given.archived:
        turn.table.clock.archived = given.archived
        turn.tell("campaign_archived", archived=given.archived)


@action(Who.MEMBER)
def leave(turn: AnyTurn, given: Input) -> Left:
    """Gives up your seat. Each of your characters moves, whole, to a personal campaign of your own."""
    _keep_a_gm(turn, turn.actor)
    own = [each for each in turn.table.characters.values() if each.owner == turn.actor.id and not each.is_npc]
    for character in own:
        turn.system.character_leaving(turn, character)
    homes = take_characters(Seat.objects.get(pk=turn.actor.id), turn.table)
    for character in own:
        del turn.table.characters[character.id]
    _vacate(turn.actor.id)
    turn.tell("member_left", member=turn.actor.name, names=[character.name for character in own])
    return Left(campaigns=[str(id) for id in homes.values()])


@action(Who.GM)
def remove_member(turn: AnyTurn, given: OnSeat) -> None:
    """Removes a member at once. Their characters stay, for the GM to hand over or delete."""
    seat = turn.seat(given.seat)
    _keep_a_gm(turn, seat)
    _vacate(seat.id)
    turn.tell("member_removed", member=seat.name)


@action(Who.GM)
def set_gm(turn: AnyTurn, given: SetGm) -> None:
    """Names a co-GM, or makes one a player again."""
    seat = turn.seat(given.seat)
    if not given.gm:
        _keep_a_gm(turn, seat)
    Seat.objects.filter(pk=seat.id).update(gm=given.gm)
    _cancel_claims_on(seat.id)
    turn.tell("role_changed", member=seat.name, gm=given.gm)


@action(Who.GM)
def answer_knock(turn: AnyTurn, given: AnswerKnock) -> None:
    """Answers “I already have a character”: moves that seat, never the account, to whoever is asking."""
    knock = Knock.objects.filter(pk=given.knock, seat__campaign_id=turn.table.id).first()
    if not knock:
        raise Refused("no_knock", _("Nobody is waiting for that seat any more."))
    knock.delete()
    if not given.let_in:
        return
    left = seating.move(knock.seat, knock.user)
    # Someone who first joined afresh, and then remembered, ends with one seat and all their characters and whispers.
    if left and not left.gm:
        for character in turn.table.characters.values():
            if character.owner == str(left.pk):
                character.owner = str(knock.seat_id)
        Event.objects.filter(campaign_id=turn.table.id).pass_whispers(left, to=knock.seat)
        _vacate(str(left.pk))
    elif left:
        raise Refused("gm_knock", _("That is a GM asking for a player’s seat. Hand the character over instead."))
    turn.tell("came_back", member=knock.seat.name)


def _keep_a_gm(turn: AnyTurn, leaving: table.Seat) -> None:
    if not any(seat.gm for seat in turn.table.seats.values() if seat.id != leaving.id):
        raise Refused("last_gm", _("A table needs a GM. Name another one first."))


def _vacate(seat_id: str) -> None:
    Seat.objects.filter(pk=seat_id).update(user=None, gm=False, removed=True)
    _cancel_claims_on(seat_id)


def _cancel_claims_on(seat_id: str) -> None:
    Knock.objects.filter(seat_id=seat_id).delete()
    SeatLink.objects.filter(seat_id=seat_id).delete()
