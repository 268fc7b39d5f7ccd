"""Clearing away what nobody will come back for. Nothing that a person made in a real campaign is touched."""

import logging
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from typing import Any

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import OneTimeLink, User
from campaigns.models import Campaign, Event, Reply
from campaigns.rounds import repeating

logger = logging.getLogger(__name__)

KEPT = timedelta(days=7)
FIRST, EVERY = 60, 60 * 60  # seconds: a laptop's server may never be up for an hour


def running() -> AbstractContextManager[None]:
    return repeating("clearing", _make_round, FIRST, EVERY)


def clear() -> None:
    now = timezone.now()
    for model in apps.get_models():
        if issubclass(model, OneTimeLink):
            model.forget_expired()
    counts = (
        _delete(_abandoned_samples(now - KEPT), 5),
        _delete(_ownerless_guests(now - KEPT), 200),
        _delete(Reply.objects.filter(at__lt=now - KEPT), 500),
        _delete(Session.objects.filter(expire_date__lt=now), 500),
    )
    if any(counts):
        logger.info("Cleared %d sample tables, %d guests, %d idempotency keys and %d logins", *counts)


def empty_journal() -> None:
    """SQLite's write-ahead log holds deleted text until it is cut, whatever `secure_delete` says."""
    if connection.vendor == "sqlite":
        # Waiting for a long reader would hold up every writer, so a busy log is left for the next round.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=0")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()


def _abandoned_samples(before: datetime) -> QuerySet[Campaign]:
    played = Event.objects.filter(campaign=OuterRef("pk"), at__gte=before)
    return Campaign.objects.filter(~Exists(played), kind=Campaign.Kind.SAMPLE, created_at__lt=before)


def _ownerless_guests(before: datetime) -> QuerySet[User]:
    """Those with no sign-in name, to whom no row of any model points."""
    guests = User.objects.filter(username=None, created_at__lt=before)
    for model in apps.get_models(include_auto_created=True):
        for field in model._meta.fields:
            if field.related_model is User:
                guests = guests.filter(~Exists(model._base_manager.filter(**{field.name: OuterRef("pk")})))
    return guests


def _delete(rows: QuerySet[Any], at_a_time: int) -> int:
    """In short transactions, so that play never waits for long."""
    deleted = 0
    while batch := list(rows.values_list("pk", flat=True)[:at_a_time]):
        with transaction.atomic():
            # Asked again once they are locked: someone may just have come back.
            held = list(rows.filter(pk__in=batch).order_by("pk").select_for_update().values_list("pk", flat=True))
            deleted += rows.filter(pk__in=held).delete()[1].get(rows.model._meta.label, 0)
    return deleted


def _make_round() -> None:
    try:
        clear()
        empty_journal()
    finally:
        connection.close()  # rather than hold it idle for an hour
