"""Delivery. It follows the log from each webhook's cursor on threads of its own, so play never waits for Discord."""

import logging
from contextlib import AbstractContextManager
from datetime import timedelta
from functools import partial
from threading import Semaphore, Thread
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from campaigns.hub import hub
from campaigns.lock import announce, locked
from campaigns.rounds import repeating
from rules.actions import GM, Event
from sheets.discord.messages import Message, next_message
from sheets.discord.posting import Answer, post
from sheets.discord.troubles import STOPPING, Trouble
from sheets.models import Webhook

log = logging.getLogger(__name__)

PAUSE = 1.0  # seconds between looks for something to deliver
AT_ONCE = 4  # campaigns being posted to
LEASE = timedelta(minutes=2)  # far longer than a request can take
LONGEST_BACKOFF = 300


def running() -> AbstractContextManager[None]:
    """Every server process runs a courier; the leases keep them from posting the same thing."""
    return repeating("discord", partial(_make_round, Semaphore(AT_ONCE)), PAUSE, PAUSE)


def due() -> QuerySet[Webhook]:
    """By the database's clock, which every process shares."""
    behind = Q(testing=True) | Q(cursor__lt=F("campaign__seq"))
    return Webhook.objects.filter(behind, not_before__lte=Now()).exclude(trouble__in=STOPPING).order_by("not_before")


def deliver(campaign_id: UUID) -> None:
    """Posts one message, unless another process has the lease or the webhook is waiting."""
    lease, free = uuid4(), Webhook.objects.filter(pk=campaign_id, not_before__lte=Now()).exclude(trouble__in=STOPPING)
    # If this process dies, the lease runs out and another takes up from the same cursor.
    if not free.update(lease=lease, not_before=Now() + LEASE):
        return
    held = Webhook.objects.filter(pk=campaign_id, lease=lease)
    if not (webhook := held.first()):
        return
    message = next_message(webhook)
    answer = post(webhook.address, message.content) if message.content else None
    with transaction.atomic():
        if not (latest := held.select_for_update().first()):
            return
        was_troubled = latest.needs_attention
        _settle(latest, webhook, message, answer)
        latest.save()
    if answer and latest.why and (latest.why in (*STOPPING, Trouble.BLOCKED) or latest.failures == Webhook.PATIENCE):
        _tell_the_gm(campaign_id, latest.why)
    elif was_troubled and not latest.needs_attention:
        hub.wake(campaign_id)


def _tell_the_gm(campaign_id: UUID, trouble: Trouble) -> None:
    with locked(campaign_id) as campaign:
        if gm := campaign.seats.filter(removed=False, gm=True).first():
            announce(campaign, gm, Event("discord_trouble", {"trouble": trouble}, (GM,)))


def _settle(webhook: Webhook, sent_to: Webhook, message: Message, answer: Answer | None) -> None:
    trouble, wait = (answer.trouble, answer.wait) if answer else (None, 0)
    if trouble in (None, Trouble.BLOCKED):
        webhook.cursor, webhook.awaited = message.cursor, message.awaited
    # The GM may have pasted another address meanwhile, and this answer says nothing about that one.
    if answer and webhook.address == sent_to.address:
        webhook.trouble = trouble or ""
        webhook.failures = webhook.failures + 1 if trouble is Trouble.UNREACHABLE else 0
        if webhook.failures:
            wait = min(2 ** min(webhook.failures, 10), LONGEST_BACKOFF)
        if sent_to.testing and trouble not in (Trouble.BUSY, Trouble.UNREACHABLE):
            webhook.testing = False
        if not trouble:
            webhook.delivered_at = Now()
    webhook.lease, webhook.not_before = None, (Now() + timedelta(seconds=wait) if wait else Now())


def _make_round(hands: Semaphore) -> None:
    for campaign_id in due().values_list("pk", flat=True):
        hands.acquire()
        Thread(target=_errand, args=[campaign_id, hands], name="discord", daemon=True).start()


def _errand(campaign_id: UUID, hands: Semaphore) -> None:
    try:
        deliver(campaign_id)
    except Exception:
        log.exception("Could not post to Discord for campaign %s", campaign_id)
    finally:
        hands.release()
        connection.close()
