"""Game sessions and adventures, which the GM starts."""

from pydantic import Field

from rules.actions import AnyTurn, Who, action
from rules.inputs import Id, Input


class StartSession(Input):
    present: list[Id] | None = Field(None, max_length=50, description="The players' seats; by default, all of them.")


@action(Who.GM, undoable=True)
def start_session(turn: AnyTurn, given: StartSession) -> None:
    """Starts the next game session."""
    seats = turn.table.seats if given.present is None else dict.fromkeys(given.present)
    present = [seat for seat in map(turn.seat, seats) if not seat.gm]
    turn.table.clock.session += 1
    turn.system.session_started(turn, present)
    turn.tell("session_started", number=turn.table.clock.session, present=[seat.name for seat in present])


@action(Who.GM, undoable=True)
def start_adventure(turn: AnyTurn, given: Input) -> None:
    """Starts the next adventure, which can span several game sessions."""
    turn.table.clock.adventure += 1
    turn.system.adventure_started(turn)
    turn.tell("adventure_started", number=turn.table.clock.adventure)
