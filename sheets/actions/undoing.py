"""Taking an action back."""

from campaigns.models import Event, Seat
from rules.actions import AnyTurn, Who, action
from rules.inputs import Input, Serial
from rules.refusals import Kind, Refused
from rules.undo import Receipt, restore
from rules.words import _

LOOKS_ON = 500  # lines after an action that are read, under the lock, for a change to its fields


class Undo(Input):
    seq: Serial


@action(Who.MEMBER)
def undo(turn: AnyTurn, given: Undo) -> None:
    """Takes back your own action, XP included; the GM can take back anyone's. A roll always stands."""
    event = heard_event(turn, given.seq)
    if not event:
        raise Refused("not_undoable", _("That cannot be undone."))
    if not turn.actor.gm and str(event.actor_id) != turn.actor.id:
        raise Refused("not_yours", _("Only the person who did it, or the GM, can undo it."), Kind.FORBIDDEN)
    if event.rolled:
        raise Refused("dice_stand", _("Dice were rolled, so it stands. The GM can void a check or an attack."))
    if event.undone:
        raise Refused("undone", _("That has already been undone."))
    if not event.receipt:
        raise Refused("not_undoable", _("That cannot be undone."))
    told = turn.tell("undone", audience=event.hearers, undoes=event.seq, was={"type": event.type, "facts": event.facts})
    receipt = Receipt.model_validate(event.receipt)
    log = Event.objects.filter(campaign_id=event.campaign_id)
    later = log.filter(seq__range=(event.seq + 1, event.seq + LOOKS_ON), receipt__isnull=False, undone=False)
    restore(turn, receipt, told, map(Receipt.model_validate, later.values_list("receipt", flat=True)))
    event.lines_of_action().update(undone=True, changed=turn.table.seq + 1)


def heard_event(turn: AnyTurn, seq: int) -> Event | None:
    return Event.objects.heard_by(Seat.objects.get(pk=turn.actor.id)).filter(seq=seq).first()
