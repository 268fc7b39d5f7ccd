"""Fills the benchmark's database with tables of a GM and five players, and prints how to sit at each."""

import json
import sys
from dataclasses import asdict
from itertools import cycle

from yestersheet.database import open_database

open_database("en")

from django.conf import settings  # noqa: E402 - these need Django set up
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from _bench_client import Member  # noqa: E402
from _bench_server import floor_models  # noqa: E402
from accounts.models import Token, User  # noqa: E402
from campaigns import seating  # noqa: E402
from campaigns.models import Campaign, Event, Reply, Seat  # noqa: E402
from rules.games import game  # noqa: E402
from sheets.models import Face  # noqa: E402
from sheets.perform import perform  # noqa: E402

NAMES = ("Gwen", "나리", "Jun", "미나", "Theo", "서린")
SYSTEM = game("tsoy")


def new_table() -> list[Member]:
    """In a game session, where every player has a ready character and a roll still open. The GM is first."""
    users = [User.objects.guest(name) for name in NAMES]
    gm = seating.found(users[0], NAMES[0], "Two Rivers", SYSTEM, SYSTEM.preset())
    members = [_member(gm)]
    seats = [seating.join(gm.campaign.invite_code, user, user.name) for user in users[1:]]
    for seat, (id, ready) in zip(seats, cycle(SYSTEM.ready_characters(SYSTEM.preset()).items())):
        character = perform(seat, "take_ready", {"ready": id}).result["character"]
        # With a score of 10, a total of 22 would end the character.
        skill = next(skill for skill, score in ready.sheet.traits.skills.items() if score < 10 and skill != "stay_up")
        members.append(_member(seat, character, skill))
    perform(gm, "start_session", {})
    for seat, member in zip(seats, members[1:], strict=True):
        perform(seat, "roll", {"character": member.character, "skill": member.skill})
    return members


def _member(seat: Seat, character: str = "", skill: str = "") -> Member:
    assert seat.user
    browser = Client()
    browser.force_login(seat.user)
    cookie = f"{settings.SESSION_COOKIE_NAME}={browser.cookies[settings.SESSION_COOKIE_NAME].value}"
    language = "en" if seat.name.isascii() else "ko"
    return Member(str(seat.campaign_id), Token.mint(user=seat.user), cookie, language, character, skill)


def lengthen(campaign_id: str, events: int) -> None:
    """Repeats the last roll, with its faces and its remembered reply, until the log is that long."""
    campaign = Campaign.objects.get(pk=campaign_id)
    roll = campaign.events.filter(type="rolled").latest("seq")
    same = {name: getattr(roll, name) for name in ("campaign_id", "actor_id", "type", "facts", "rolled")}
    for start in range(campaign.seq + 1, events + 1, 5000):
        numbers = range(start, min(start + 5000, events + 1))
        rows = Event.objects.bulk_create(Event(seq=seq, changed=seq, **same) for seq in numbers)
        Face.objects.bulk_create(Face(event=row, sides=6, face=face, typed=False) for row in rows for face in (3, 4))
        Reply.objects.bulk_create(Reply(seat_id=roll.actor_id, key=f"{seq:064}", seq=seq) for seq in numbers)
    Campaign.objects.filter(pk=campaign_id).update(seq=max(events, campaign.seq))


def main(count: int, events: int) -> None:
    counters, entries = floor_models()
    with connection.schema_editor() as editor:
        editor.create_model(counters)
        editor.create_model(entries)
    with transaction.atomic():
        counters.objects.bulk_create(counters(pk=row) for row in range(count))
        tables = [new_table() for _table in range(count)]
        lengthen(tables[0][0].campaign, events)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # or autovacuum would, in the middle of a measurement
    json.dump([[asdict(member) for member in table] for table in tables], sys.stdout)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
