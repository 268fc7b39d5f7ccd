"""Two workers on one port. A connection is steered to one of them by pausing the other while it opens."""

import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from threading import Barrier

import httpx
import psycopg
import pytest

from tests.campaigns.test_socket import found, said_in, updates_until
from tests.cast import sample
from tests.yestersheet.hosts import attempt, eventually, host_on, next_with, said, trouble
from tests.yestersheet.shell import PATIENCE

pytestmark = [pytest.mark.servers, pytest.mark.skipif(not Path("/proc/self").exists(), reason="It reads /proc.")]


def workers_of(server):
    return [int(pid) for pid in re.findall(r"\[(\d+)\] Serving", server.log)]


def state_of(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except OSError:
        return "Z"


@contextmanager
def only(number, server):
    other = workers_of(server)[1 - number]
    os.kill(other, signal.SIGSTOP)
    try:
        eventually(lambda: state_of(other) == "T")
        yield
    finally:
        os.kill(other, signal.SIGCONT)


def through(number, server, visitor):
    """The same person, on a connection that stays with that worker."""
    pinned = copy(visitor)
    lasting = httpx.Limits(keepalive_expiry=PATIENCE)
    pinned.http = httpx.Client(
        base_url=server.url, cookies=visitor.http.cookies, timeout=PATIENCE, limits=lasting, trust_env=False
    )
    with only(number, server):
        pinned.http.get("/healthz").raise_for_status()
    return pinned


def listening(number, server, visitor):
    with only(number, server):
        return visitor.listen()


@contextmanager
def two_workers(shell):
    arguments = "--workers", 2, "--log", "requests", "--trusted-proxies", "127.0.0.1"
    with shell.serving(*arguments, quiet=False) as server:
        yield server


@pytest.fixture(scope="module")
def host(cluster, tmp_path_factory):
    shell = host_on(cluster, tmp_path_factory.mktemp("workers"))
    shell.env["YESTERSHEET_LOCK_SECONDS"] = "3"
    return shell


@pytest.fixture(scope="module")
def server(host):
    with two_workers(host) as server:
        yield server


def result(visitor, name, **given):
    return attempt(visitor, name, **given).raise_for_status().json()["result"]


def race(*calls):
    """The code that refused each, or None."""
    start = Barrier(len(calls))

    def run(call):
        visitor, name, given = call
        start.wait(PATIENCE)
        error = attempt(visitor, name, **given).json().get("error")
        assert not error or error["message"]
        return error and error["code"]

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def test_a_roll_presence_and_typing_cross_between_workers(server):
    gm, owner, _other = found(server)
    gm = through(0, server, gm)
    hero = result(gm, "take_ready", ready="warrior")["character"]
    with listening(0, server, gm) as gms:
        with listening(1, server, owner) as owners:
            updates_until(owners, 0)
            seq = gm.do("roll", character=hero, skill="battle")
            assert updates_until(owners, seq)[-1]["log"]
            eventually(lambda: len(gm.table()["here"]) == 2)
            owners.send("typing")
            assert next_with("typist", gms) == {"typist": "Olive", "typing": True}
        eventually(lambda: len(gm.table()["here"]) == 1)


def test_the_last_of_anything_goes_to_one_worker(server):
    gm, owner, other = found(server)
    gm, owner, others = through(0, server, gm), through(1, server, owner), [through(n, server, other) for n in (0, 1)]
    on = {"character": result(owner, "take_ready", ready="warrior")["character"]}
    gm.do("start_session")
    gm.do("award_xp", amount=10, **on)
    advance = {"pool": "vigor", **on}
    assert set(race((gm, "advance", advance), (owner, "advance", advance))) == {None, "not_enough_xp"}

    spend = {"pool": "reason", **on}
    owner.do("spend", **spend)
    assert set(race((gm, "spend", spend), (owner, "spend", spend))) == {None, "not_enough_pool"}

    gm.do("deal_gift_dice", seat=other.table()["seat"]["id"], count=1)
    gift = {"check": result(owner, "roll", skill="battle", faces=[2, 3], **on)["id"], "source": "gift"}
    assert set(race(*[(each, "add_die", gift) for each in others])) == {None, "no_gift_dice"}

    for _round in range(3):
        draft = {"character": owner.post(f"{owner.api}characters/", json=sample()).json()["id"]}
        owner.do("submit", **draft)
        draft["revision"] = 1
        codes = race((gm, "approve", draft), (owner, "build", {"pools": {"vigor": 9}, **draft}))
        status = gm.http.get(f"/api/v1/characters/{draft['character']}/").json()["status"]
        assert (codes, status) in [([None, "approved"], "approved"), (["stale", None], "draft")]


def test_when_postgresql_goes_away_it_says_so_and_carries_on_afterwards(server, cluster):
    gm, owner, _other = found(server)
    gm = through(0, server, gm)
    with listening(1, server, owner) as owners:
        updates_until(owners, gm.do("say", text="word-before"))
        cluster.stop()
        try:
            assert trouble(attempt(gm, "say", "k", text="word-after")) == (503, "database_away")
            assert "cannot reach its database" in gm.http.get(gm.page).text
            assert gm.http.get("/healthz").status_code == 503
        finally:
            cluster.start()
        seq = attempt(gm, "say", "k", text="word-after").raise_for_status().json()["seq"]
        assert said_in(updates_until(owners, seq)) == ["after"]
        # Typing is stored nowhere, so only a notification can have brought it.
        with listening(0, server, gm) as gms:
            updates_until(gms, 0)
            gms.send("typing")
            assert next_with("typist", owners)["typist"] == "Gwen"
    assert said(gm) == ["word-before", "word-after"]
    assert "(database_away)" in server.log


def test_a_change_that_no_worker_told_of_still_arrives_and_a_lock_is_explained(server, host):
    gm, owner, _other = found(server)
    with owner.listen() as owners, psycopg.connect(host.env["YESTERSHEET_DATABASE_URL"]) as database:
        seq = updates_until(owners, gm.do("say", text="word-one"))[-1]["seq"]
        database.execute("UPDATE campaigns_campaign SET seq = seq + 1 WHERE id = %s", [gm.table()["id"]])
        assert trouble(attempt(gm, "say", text="word-locked")) == (503, "database_busy")
        database.commit()
        assert updates_until(owners, seq + 1)
    assert said(gm) == ["word-one"]


def test_a_restore_waits_for_every_server_to_stop(server, host):
    copy = host.last_line("backup", host.home)
    assert "Stop it first" in host.run("restore", copy, "--force", "--data-dir", "another-machine").stderr


def test_a_worker_that_dies_is_replaced_and_none_outlives_the_parent(cluster, tmp_path):
    with two_workers(host_on(cluster, tmp_path)) as server:
        os.kill(workers_of(server)[0], signal.SIGKILL)
        eventually(lambda: len(workers_of(server)) == 3)
        assert len(found(server)[0].table()["seats"]) == 3
        server.process.kill()
        eventually(lambda: {state_of(pid) for pid in workers_of(server)} == {"Z"})
    socket.create_server(("127.0.0.1", server.port)).close()
