"""The GM's controls for Discord. None of them calls it: the courier does, afterwards."""

from typing import Annotated, Literal

from django.db.models.functions import Now
from pydantic import Field

from rules.actions import AnyTurn, Who, action
from rules.inputs import Folded, Input, Line, Tidy
from rules.refusals import Refused
from rules.words import _
from sheets.discord.address import read_address, read_thread
from sheets.discord.troubles import STOPPING, Trouble
from sheets.models import Webhook


class Connect(Input):
    url: Annotated[str, Field(max_length=500), Tidy] = Field("", description="Leave it out to keep the present one.")
    thread: Line = Field("", description="A thread's id or link. A forum channel needs one.")
    language: Annotated[Literal["ko", "en"], Folded] = "en"


@action(Who.GM)
def connect_discord(turn: AnyTurn, given: Connect) -> None:
    """Posts public play to a Discord webhook from now on, or changes where and in what language. It sends a test."""
    webhook = Webhook.objects.filter(campaign_id=turn.table.id).first()
    if webhook and not given.url and webhook.trouble != Trouble.GONE:
        webhook.thread = read_thread(given.thread)
    else:
        if not webhook:
            webhook = Webhook(campaign_id=turn.table.id, cursor=turn.table.seq)
            turn.tell("discord_connected")
        webhook.number, webhook.token, webhook.thread = read_address(given.url, given.thread)
    webhook.language = given.language
    _test(webhook)


@action(Who.GM)
def test_discord(turn: AnyTurn, given: Input) -> None:
    """Sends a test message. If posting had stopped, it starts again where it left off."""
    webhook = Webhook.objects.filter(campaign_id=turn.table.id).first()
    if not webhook:
        raise Refused("no_webhook", _("This campaign is not connected to Discord."))
    if webhook.trouble == Trouble.GONE:
        raise Refused("webhook_gone", Trouble.GONE.message)
    _test(webhook)


@action(Who.GM)
def disconnect_discord(turn: AnyTurn, given: Input) -> None:
    """Forgets the webhook. What was waiting is never posted."""
    if Webhook.objects.filter(campaign_id=turn.table.id).delete()[0]:
        turn.tell("discord_disconnected")


def _test(webhook: Webhook) -> None:
    webhook.testing, webhook.failures = True, 0
    if webhook.trouble in (*STOPPING, Trouble.UNREACHABLE):
        webhook.trouble = ""
    if webhook._state.adding:
        webhook.save()
        return
    # The courier takes its lease without the campaign's lock, so its two fields are never written from this copy.
    webhook.save(update_fields=["number", "token", "thread", "language", "testing", "failures", "trouble"])
    Webhook.objects.filter(pk=webhook.pk, lease=None).exclude(trouble=Trouble.BUSY).update(not_before=Now())
