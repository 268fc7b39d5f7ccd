"""What play costs the database is fixed, however many are at the table."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.hub import Listener, Room, hub
from sheets.snapshot import Snapshot
from sheets.updates import for_listeners


@pytest.fixture(params=[2, 20], ids="{} players".format)
def players(request, cast):
    players = [cast.owner, cast.other, *(cast.join(f"Player {n}") for n in range(request.param - 2))]
    cast.gm.do("start_session")
    for player in players:
        roll(player)
    return players


def roll(player, key=""):
    player.do("roll", dice=[3, 4], idempotency_key=key, character=player.character, skill="melee")


def queries(work):
    """Leaves out what begins and ends a transaction, which differs between the databases."""
    with CaptureQueriesContext(connection) as captured:
        work()
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


def test_a_roll(players):
    assert queries(lambda: roll(players[0], key="once")) == 10


def test_the_table_page(cast, players):
    address, player, gm = cast.campaign.get_absolute_url(), cast.owner.browser, cast.gm.browser
    assert queries(lambda: player.get(address, {"character": cast.owner.character})) == 10
    assert queries(lambda: gm.get(address)) == 9


def test_a_roll_reaching_everyone(cast, players):
    listeners = [Listener(each.user.pk, {"character": each.character}, 0) for each in players]
    listeners.append(Listener(cast.gm.user.pk, {}, 0))
    for_listeners(cast.campaign.id, listeners)
    roll(players[0])
    assert queries(lambda: for_listeners(cast.campaign.id, listeners)) == 7


def test_a_table_that_was_passed_on_is_not_read_again_unless_it_is_old(
    cast, players, monkeypatch, django_capture_on_commit_callbacks
):
    def roll_while_someone_listens():
        with django_capture_on_commit_callbacks(execute=True):
            roll(players[0])

    monkeypatch.setattr(hub, "_rooms", {cast.campaign.id: Room()})
    monkeypatch.setattr(hub, "wake", lambda campaign_id: None)
    roll_while_someone_listens()
    assert queries(lambda: Snapshot.for_delivery(cast.campaign.id, [])) == 2

    roll_while_someone_listens()
    cast.gm.do("award_xp", character=players[0].character, amount=1)
    assert Snapshot.for_delivery(cast.campaign.id, []).table.seq == cast.gm.seq
