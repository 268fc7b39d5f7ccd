"""Live delivery, against a real server in a process of its own."""

import json
import os
import re
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from select import select
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts import pace
from campaigns.hub import SEAT_GONE
from rules.reading import MAX_BYTES
from tests.cast import SAMPLES
from tests.yestersheet.hosts import eventually
from tests.yestersheet.shell import PATIENCE, Shell

PUBLIC_URL = "https://table.example"
MEMORY = 512 * 2**20  # all that the server may take, so that holding on to a flood would fail it


class Visitor:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)

    def post(self, path, **body):
        token = self.http.cookies["yestersheet_csrf"]
        return self.http.post(path, headers={"X-CSRFToken": token}, **body)

    def enter(self, path, **form):
        self.http.get(path).raise_for_status()
        self.page = self.post(path, data=form).headers["location"]
        self.api = self.page.replace("/c/", "/api/v1/campaigns/")
        return self

    def table(self):
        return self.http.get(self.api).raise_for_status().json()

    def do(self, name, **given):
        return self.post(f"{self.api}actions/{name}/", json=given).raise_for_status().json()["seq"]

    def listen(self, origin="own", page=None, **query):
        cookies = {"Cookie": "; ".join(map("=".join, self.http.cookies.items()))}
        address = f"ws{self.url.removeprefix('http')}{page or self.page}live/?{urlencode(query)}"
        return connect(
            address,
            origin=self.url if origin == "own" else origin,
            additional_headers=cookies,
            proxy=None,
            max_queue=None,
        )


def updates_until(socket, seq):
    updates = []
    while not updates or updates[-1]["seq"] < seq:
        message = json.loads(socket.recv(PATIENCE) or "{}")
        updates += [message] if "seq" in message else []
    return updates


def said_in(updates):
    return re.findall(r"word-(\w+)", "".join(update["log"] for update in updates))


def found(server):
    gm = Visitor(server.url).enter("/new/", name="Two Rivers", your_name="Gwen", game="tsoy", once=str(uuid4()))
    invite = f"/join/{gm.table()['invite_code']}/"
    return gm, *(Visitor(server.url).enter(invite, your_name=name) for name in ("Olive", "Theo"))


@contextmanager
def host(folder):
    """A shell whose server has a database of its own, of the kind that this test run is on."""
    shell, url = Shell(folder), os.environ.get("YESTERSHEET_DATABASE_URL")
    if not url:
        yield shell
        return
    name = f"test_live_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
        shell.env["YESTERSHEET_DATABASE_URL"] = urlsplit(url)._replace(path=name).geturl()
        try:
            yield shell
        finally:
            database.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with host(tmp_path_factory.mktemp("live")) as shell, shell.serving("--public-url", PUBLIC_URL) as server:
        if sys.platform == "linux":
            import resource

            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        yield server


def test_each_member_is_pushed_what_they_may_read_once_and_in_order(server):
    gm, owner, other = found(server)
    with gm.listen() as gms, owner.listen() as owners, other.listen() as others:
        for socket in (gms, owners, others):
            updates_until(socket, 0)
        assert len(gm.table()["here"]) == 3
        owner.do("say", text="word-one")
        owner.do("say", text="word-xyzzy", to_gm=True)
        seq = gm.do("say", text="word-two")
        assert said_in(updates_until(gms, seq)) == said_in(updates_until(owners, seq)) == ["one", "xyzzy", "two"]
        heard = updates_until(others, seq)
        assert said_in(heard) == ["one", "two"] and "xyzzy" not in str(heard)


def test_only_a_member_on_one_of_our_own_pages_may_listen(server):
    gm, owner, _other = found(server)
    outsider = Visitor(server.url).enter("/new/", name="Mine", your_name="Uma", game="tsoy", once=str(uuid4()))
    for visitor, origin, page in [
        (owner, "https://elsewhere.example", gm.page),
        (owner, "null", gm.page),
        (owner, None, gm.page),
        (owner, "own", f"/c/{uuid4()}/"),
        (owner, "own", "/c/x/"),
        (outsider, "own", gm.page),
        (Visitor(server.url), "own", gm.page),
    ]:
        with pytest.raises(InvalidStatus, match="403"), visitor.listen(origin, page):
            pass
    with owner.listen(PUBLIC_URL, since="junk", drawn="junk", character="junk") as socket:
        assert updates_until(socket, 0)[0]["fresh_log"]


def test_removal_closes_the_socket_before_anything_more_is_said(server):
    gm, owner, _other = found(server)
    with owner.listen() as socket, pytest.raises(ConnectionClosed) as closed:
        updates_until(socket, 0)
        updates_until(socket, gm.do("remove_member", seat=owner.table()["seat"]["id"]))
    assert closed.value.rcvd.code == SEAT_GONE


def test_a_body_over_the_limit_is_refused_even_without_a_length(server):
    gm, _owner, _other = found(server)
    response = gm.post(f"{gm.api}actions/say/", content=iter([b" " * MAX_BYTES, b"{}"]))
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


def test_a_character_file_may_be_larger_than_any_other_body(server):
    gm, _owner, _other = found(server)
    file = b" " * 2 * MAX_BYTES + (SAMPLES / "legal.json").read_bytes()
    assert gm.post(f"{gm.api}characters/", content=file).status_code == 201


def upload(server, length):
    """A request whose headers have gone, and whose body has not."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.putrequest("POST", "/api/v1/campaigns/")
    connection.putheader("Content-Length", length)
    connection.endheaders()
    return closing(connection)


def test_a_huge_body_is_refused_long_before_its_end(server):
    with upload(server, 100 * MEMORY) as connection:
        connection.send(b"[" * (MAX_BYTES + 1))
        assert connection.getresponse().status == 413


def test_one_address_can_keep_only_so_many_bodies_on_their_way(server):
    gm, _owner, _other = found(server)
    with ExitStack() as stack:
        stalled = {}
        for _upload in range(pace.UPLOADS.most + 1):
            connection = stack.enter_context(upload(server, MAX_BYTES))
            connection.send(b" " * (MAX_BYTES - 1))
            stalled[connection.sock] = connection
        (answered,) = select(stalled, [], [], PATIENCE)[0]
        refused = stalled[answered].getresponse()
        assert (refused.status, refused.headers["Retry-After"]) == (429, str(pace.SOON))
        assert json.load(refused)["error"]["code"] == "too_many_uploads"
        assert gm.table()["name"] == "Two Rivers"
    assert eventually(lambda: gm.post(f"{gm.api}actions/say/", json={"text": "Hello"}).status_code == 200)


def test_one_person_can_hold_only_so_many_sockets_and_cannot_flood_one(server):
    gm, owner, _other = found(server)
    with ExitStack() as stack:
        sockets = [stack.enter_context(owner.listen()) for _socket in range(pace.SOCKETS.most)]
        with pytest.raises(InvalidStatus, match="429") as refused, owner.listen():
            pass
        assert json.loads(refused.value.response.body)["error"]["code"] == "too_many_sockets"
        with gm.listen() as socket:
            assert updates_until(socket, 0)
        with pytest.raises(ConnectionClosed):
            for _signal in range(10 * pace.SIGNALS.most):
                sockets[0].send("typing")
            updates_until(sockets[0], 1_000)


def test_a_page_catches_up_on_twenty_events_after_the_server_is_killed(tmp_path):
    with host(tmp_path) as shell:
        with shell.serving() as server:
            gm, owner, _other = found(server)
            with owner.listen() as socket:
                last = updates_until(socket, gm.do("say", text="word-seen"))[-1]
            missed = [gm.do("say", text=f"word-{number}") for number in range(20)]
            server.process.kill()
        page = {"since": last["seq"], "drawn": ",".join(map(":".join, last["digests"].items()))}
        with shell.serving("--port", server.port), owner.listen(**page) as socket:
            pushed = updates_until(socket, missed[-1])
            polled = owner.http.get(f"{owner.page}updates/", params=page).json()
    assert said_in(pushed) == said_in([polled]) == [str(number) for number in range(20)]
    assert not pushed[0]["fresh_log"]
