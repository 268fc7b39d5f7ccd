import os
import re
import signal
import socket
from argparse import ArgumentTypeError, Namespace

import httpx
import pytest
import segno

from yestersheet.cli import public_url
from yestersheet.hosting.greeting import announce
from yestersheet.hosting.serve import listen


def test_it_answers_once_it_has_said_where(shell):
    with shell.serving() as server:
        assert httpx.get(f"{server.url}/healthz").status_code == 200
    assert f"http://localhost:{server.port}\n" in server.greeting
    assert "Only this computer" in server.greeting
    assert f"campaigns --recover ID --port {server.port}\n" in server.greeting


def test_beyond_this_machine_it_shows_the_home_address_and_its_code(capsys):
    options = Namespace(public_url=None, data_dir=None, share=False)
    announce(options, "0.0.0.0", 8000, ["http://192.168.0.5:8000", "http://10.0.0.7:8000"])
    greeting = capsys.readouterr().out
    segno.make_qr("http://192.168.0.5:8000").terminal(compact=True, border=2)
    assert capsys.readouterr().out in greeting
    assert re.findall(r"http://([\w.]+)", greeting) == ["localhost", "192.168.0.5", "10.0.0.7"]


def test_a_restart_keeps_the_secret_key_and_gets_the_same_port(shell):
    key = shell.home / "elsewhere" / "secret_key"
    with httpx.Client() as browser, shell.serving("--data-dir", "elsewhere") as server:
        browser.get(f"{server.url}/healthz")
        first = key.read_bytes()
    with shell.serving("--data-dir", "elsewhere", "--port", server.port):
        assert key.read_bytes() == first
    assert not (shell.home / "data").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_stops_it_quietly(shell):
    with shell.serving() as server:
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
    assert server.process.returncode in (0, 130)


def test_replies_are_not_held_back_for_an_acknowledgement():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_port_in_use_stops_it_before_it_touches_the_data(shell):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = shell.run("serve", "--port", port)
    assert done.returncode == 1
    assert f"Port {port} is in use" in done.stderr
    assert not (shell.home / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "complaint"),
    [
        (["--port", "70000"], 2, "A port is a number"),
        (["--public-url", "table.example.com"], 2, "Give an address such as"),
        (["--workers", "0"], 2, "from 1 to 64"),
        (["--workers", "2"], 1, "SQLite takes one writer"),
        (["--trusted-proxies", "*"], 2, "Give addresses or networks"),
        (["--share", "--public-url", "https://a.example"], 1, "Leave out --public-url"),
        (["--port", "0", "--host", "http://localhost"], 1, "Cannot listen on http://localhost"),
        (["--port", "0", "--data-dir", "file/data"], 1, "Cannot use the data folder"),
        (["--port", "0", "--data-dir", "."], 1, "not a database"),
    ],
)
def test_a_mistake_gets_a_sentence(shell, arguments, code, complaint):
    for name in ("file", "yestersheet.sqlite3"):
        (shell.home / name).write_text("Only some text. " * 100, encoding="ascii")
    done = shell.run("serve", *arguments)
    assert done.returncode == code
    assert complaint in done.stderr


@pytest.mark.parametrize(
    "url", ["postgres://gm:hunter2@/table?host={folder}", "postgress://gm:hunter2@/table", "table", "sqlite:///table"]
)
def test_a_database_that_cannot_be_reached(shell, url):
    done = shell.run("serve", "--port", "0", YESTERSHEET_DATABASE_URL=url.format(folder=shell.home))
    assert done.returncode == 1
    assert "YESTERSHEET_DATABASE_URL" in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Table.Example.com:443/", "https://table.example.com"),
        ("http://192.168.0.5:8000", "http://192.168.0.5:8000"),
        ("http://[fd00::5]:443", "http://[fd00::5]:443"),
        ("https://한국.example", "https://xn--3e0b707e.example"),
    ],
)
def test_a_public_url_is_spelled_as_an_origin(typed, origin):
    assert public_url(typed) == origin


@pytest.mark.parametrize(
    "typed",
    ["", "https://", "ftp://a.example", "https://a.example/sheet", "https://a.example?x=1", "https://gm@a.example"]
    + ["https://a.example:port", "https://a b.example", "https://a..example", "http://[::1"],
)
def test_a_public_url_that_invites_could_not_use(typed):
    with pytest.raises(ArgumentTypeError):
        public_url(typed)
