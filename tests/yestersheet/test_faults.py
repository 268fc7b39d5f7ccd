"""A real server on SQLite, with things going wrong around it. PostgreSQL's faults are in test_workers.py."""

import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psycopg
import pytest
from django.db import OperationalError

from tests.campaigns.test_socket import found, updates_until
from tests.yestersheet.hosts import attempt, events, host_on, said, trouble
from tests.yestersheet.shell import PATIENCE, ROOT
from yestersheet.middleware.outages import DISK_FULL, outage


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    shell = host_on(None, tmp_path_factory.mktemp("faults"))
    shell.env["YESTERSHEET_LOCK_SECONDS"] = "1"
    return shell


@pytest.fixture(scope="module")
def server(host):
    with host.serving(quiet=False) as server:
        yield server


@pytest.mark.servers
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_few_kills_lose_nothing(database):
    command = [sys.executable, ROOT / "scripts" / "_faults.py", "--kills", "2", "--only", database]
    assert "each is there once" in subprocess.check_output(command, text=True)


def test_a_locked_database_is_explained_and_can_still_be_read(server, host):
    gm, _owner, _other = found(server)
    with closing(sqlite3.connect(host.home / "data" / "yestersheet.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert trouble(attempt(gm, "say", "k", text="hello")) == (503, "database_busy")
        assert gm.http.get(gm.page).status_code == 200
    assert attempt(gm, "say", "k", text="hello").status_code == 200
    assert said(gm) == ["hello"]
    assert "database is locked" in server.log


def test_a_second_server_on_the_same_file_is_refused(server, host):
    assert "Stop it first" in host.run("serve", "--port", 0).stderr


def test_slow_uploads_hold_up_nobody(server):
    gm, _owner, _other = found(server)
    head = f"POST {gm.api}actions/say/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\n{{"
    with ExitStack() as stack:
        uploads = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(12)]
        for upload in uploads:
            upload.sendall(head.encode())
        gm.do("say", text="hello")
        for upload in uploads:  # all still waiting
            upload.setblocking(False)
            with pytest.raises(BlockingIOError):
                upload.recv(1)


def test_a_page_that_stops_reading_is_dropped_and_holds_up_nobody(server):
    gm, owner, _other = found(server)
    cookies = "; ".join(map("=".join, owner.http.cookies.items()))
    handshake = (
        f"GET {gm.page}live/ HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\nCookie: {cookies}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    with socket.socket() as stuck, gm.listen() as reading:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)  # keeps the system's own buffers small
        stuck.settimeout(PATIENCE)
        stuck.connect(("127.0.0.1", server.port))
        stuck.sendall(handshake.encode())
        assert stuck.recv(12).endswith(b"101")
        here = []
        while here[-2:] != [2, 1]:
            assert len(here) < 300
            assert updates_until(reading, gm.do("say", text="<" * 2000))
            here.append(len(gm.table()["here"]))


def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(tmp_path):
    shell = host_on(None, tmp_path)
    (tmp_path / "data").mkdir()
    small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=8m none data && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.call([*small_disk, "true"], cwd=tmp_path):
        pytest.skip("This system does not let a test mount a small disk of its own.")
    with shell.serving(by=[*small_disk, *shell.program, "serve"]) as server:
        gm, owner, _other = found(server)
        hero = attempt(owner, "take_ready", ready="warrior").json()["result"]["character"]
        xp = lambda: gm.http.get(f"/api/v1/characters/{hero}/").json()["xp"]  # noqa: E731
        before, filler = xp(), Path(f"/proc/{server.process.pid}/cwd/data/filler")
        with suppress(OSError):
            filler.write_bytes(bytes(8 << 20))
        for awarded in range(200):
            reply = attempt(gm, "award_xp", f"k{awarded}", character=hero, amount=1)
            if reply.status_code != 200:
                break
        assert trouble(reply) == (503, "disk_full")
        assert xp() == before + awarded and gm.table()["seq"] == len(events(gm))
        filler.unlink()
        assert attempt(gm, "award_xp", f"k{awarded}", character=hero, amount=1).status_code == 200
        ledger = gm.http.get(f"/api/v1/characters/{hero}/ledger/").json()["results"]
        assert xp() == before + awarded + 1 == sum(line["xp"] for line in ledger)


def test_postgresql_s_full_disk_is_told_apart_from_a_fault_of_ours():
    full, ours = OperationalError(), OperationalError()
    full.__cause__, ours.__cause__ = psycopg.errors.DiskFull(), sqlite3.OperationalError("no such column")
    assert (outage(full), outage(ours), outage(ValueError())) == (DISK_FULL, None, None)
