"""Prophecy cards. A truth never goes into an event, so the card is the only place to hide it."""

from pydantic import BaseModel, Field

from rules.actions import GM, Who, action
from rules.games.amadeus.gift_lines import Effect
from rules.games.amadeus.state import Prophecy, Table, Turn
from rules.inputs import Flag, Id, Input, Phrase, Serial
from rules.refusals import Kind, Refused
from rules.table import Seat
from rules.words import _

MOST_PROPHECIES = 30


class Card(Input):
    face: Phrase = Field(description="What everyone reads.")
    truth: Effect = ""
    holder: Id | None = Field(None, description="The seat that it is dealt to; without one, it is spare.")


class OnProphecy(Input):
    prophecy: Id


class Rewrite(OnProphecy, Card):
    revision: Serial


class ShowTruth(OnProphecy):
    seat: Id | None = Field(None, description="Without one, everyone.")
    shown: Flag = True


class Laid(BaseModel):
    prophecy: str


def as_seen_by(card: Prophecy, viewer: Seat) -> Prophecy:
    shown_to = [seat for seat in card.shown_to if seat == viewer.id]
    truth = card.truth if shown_to or card.shown_to_all else ""
    return card.model_copy(update={"truth": truth, "shown_to": shown_to, "revision": 1})


@action(Who.GM, undoable=True)
def add_prophecy(turn: Turn, given: Card) -> Laid:
    """Lays out a prophecy card, with its truth hidden."""
    if len(turn.state.prophecies) >= MOST_PROPHECIES:
        raise Refused("too_many_prophecies", _("A table holds {most} prophecies at most.", most=MOST_PROPHECIES))
    holder = turn.seat(given.holder).id if given.holder else None
    card = Prophecy(id=turn.new_id(), face=given.face, truth=given.truth, holder=holder)
    turn.state.prophecies[card.id] = card
    turn.tell("prophecy_added", face=card.face)
    return Laid(prophecy=card.id)


@action(Who.GM, undoable=True)
def rewrite_prophecy(turn: Turn, given: Rewrite) -> None:
    """Overwrites a card, or deals it to someone else. Whoever was shown its truth still sees it."""
    card = find(turn.state.prophecies, given.prophecy)
    if given.revision != card.revision:
        raise Refused("stale", _("Someone else changed this text after you last saw it."), Kind.STALE)
    card.face, card.truth, card.revision = given.face, given.truth, card.revision + 1
    card.holder = turn.seat(given.holder).id if given.holder else None
    turn.tell("prophecy_rewritten", audience=(GM,), face=card.face)


@action(Who.GM, undoable=True)
def show_truth(turn: Turn, given: ShowTruth) -> None:
    """Shows a card's truth to one player or to all, or hides it again."""
    card = find(turn.state.prophecies, given.prophecy)
    seat = turn.seat(given.seat) if given.seat else None
    if seat and card.shown_to_all and not given.shown:
        card.shown_to_all, card.shown_to = False, [each.id for each in turn.table.seats.values() if not each.gm]
    if seat:
        card.shown_to = [id for id in card.shown_to if id != seat.id] + [seat.id] * given.shown
    else:
        card.shown_to_all, card.shown_to = given.shown, []
    audience = (GM, seat.id) if seat else None
    turn.tell(
        "truth_shown", audience=audience, prophecy=card.id, face=card.face, to=seat and seat.name, shown=given.shown
    )


@action(Who.GM, undoable=True)
def remove_prophecy(turn: Turn, given: OnProphecy) -> None:
    """Takes a card off the table."""
    card = find(turn.state.prophecies, given.prophecy)
    del turn.state.prophecies[card.id]
    turn.tell("prophecy_removed", face=card.face)


def holders(table: Table, card: Prophecy | None) -> list[Seat]:
    """Whom to offer a card to: the players, a GM who plays too, and whoever holds it now."""
    playing = {each.owner for each in table.party}
    return [
        seat for seat in table.seats.values() if not seat.gm or seat.id in playing or (card and card.holder == seat.id)
    ]


def find(prophecies: dict[str, Prophecy], id: str) -> Prophecy:
    if id not in prophecies:
        raise Refused("no_prophecy", _("That prophecy is no longer on the table."), Kind.UNKNOWN)
    return prophecies[id]
