"""A host can keep strangers from starting campaigns, by setting a code and telling it to the GMs."""

from django.conf import settings
from django.utils.crypto import constant_time_compare

from accounts import pace
from accounts.models import User
from campaigns.models import Campaign
from rules.inputs import fold
from rules.refusals import Kind, Refused
from rules.words import _


def is_closed() -> bool:
    return bool(settings.CREATION_CODE)


def require_code(given: str) -> None:
    if not is_closed():
        return
    pace.GUESSES.spend()
    if not constant_time_compare(fold(given), fold(settings.CREATION_CODE)):
        message = _("Starting a campaign on this server takes its creation code. Ask whoever runs it.")
        raise Refused("creation_closed", message, Kind.FORBIDDEN, field="creation_code")
    pace.GUESSES.give_back()


def may_build_alone(user: User | None) -> bool:
    """A character built alone is kept for good, so a closed server takes them only from its own players."""
    return not is_closed() or bool(user and user.seats.filter(campaign__kind=Campaign.Kind.GROUP).exists())


def require_member(user: User | None) -> None:
    if not may_build_alone(user):
        message = _("This server keeps characters only for its own groups. Join one by its invite link first.")
        raise Refused("creation_closed", message, Kind.FORBIDDEN)
