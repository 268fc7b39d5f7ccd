"""From outside: through a reverse proxy with TLS, and through a stand-in for the tunnel."""

import os
import re
import shlex
import ssl
import subprocess
import sys
from contextlib import suppress
from uuid import uuid4

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from _system import find_caddy
from tests.campaigns.test_socket import Visitor, said_in, updates_until
from tests.yestersheet import proxy
from tests.yestersheet.hosts import eventually
from tests.yestersheet.shell import PATIENCE, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Its visitors come from 127.0.0.2.")
CLAIMS = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}


def client(url, certificate=None):
    tls = ssl.create_default_context(cafile=certificate)
    transport = httpx.HTTPTransport(verify=tls, local_address="127.0.0.2")
    return httpx.Client(base_url=url, transport=transport, headers={"Origin": url}, timeout=PATIENCE, trust_env=False)


def start_a_campaign(url, certificate=None):
    gm = Visitor(url)
    gm.http = client(url, certificate)
    return gm.enter("/new/", name="Two Rivers", your_name="Gwen", game="tsoy", once=str(uuid4()))


def play_over_tls(url, certificate):
    """A GM invites a player by the link on the page, and hears them over the socket."""
    gm, player = start_a_campaign(url, certificate), Visitor(url)
    invite = f"{url}/join/{gm.table()['invite_code']}/"
    assert invite in gm.http.get(f"{gm.page}panel/invite/").text
    player.http = client(url, certificate)
    player.enter(invite, your_name="Olive")
    assert {cookie.secure for cookie in player.http.cookies.jar} == {True}
    cookies = {"Cookie": "; ".join(map("=".join, gm.http.cookies.items()))}
    tls = ssl.create_default_context(cafile=certificate)
    address = f"wss{url.removeprefix('https')}{gm.page}live/"
    with connect(address, ssl=tls, origin=url, additional_headers=cookies, proxy=None, open_timeout=PATIENCE) as socket:
        assert said_in(updates_until(socket, player.do("say", text="word-hello"))) == ["hello"]
    return gm


def answers(visitor):
    with suppress(httpx.TransportError):
        return visitor.get("/healthz").is_success


def install_cloudflared(shell, script):
    """Alone on the PATH, so that a real one is never found."""
    program = shell.home / "cloudflared"
    program.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
    program.chmod(0o755)
    shell.env["PATH"] = str(shell.home)


@pytest.mark.servers
def test_behind_caddy_it_knows_the_scheme_the_host_and_the_visitor(shell):
    port, certificate = proxy.free_port(), proxy.certify(shell.home)
    url = f"https://localhost:{port}"
    shell.env |= {"YESTERSHEET_PUBLIC_URL": url, "YESTERSHEET_TRUSTED_PROXIES": "127.0.0.1"}
    with shell.serving("--log", "requests", quiet=False) as server:
        command = [find_caddy(), *proxy.arguments(shell.home, port, f"127.0.0.1:{server.port}")]
        with subprocess.Popen(command, env=shell.env, stderr=subprocess.DEVNULL) as caddy:
            try:
                eventually(lambda: answers(client(url, certificate)))
                gm = play_over_tls(url, certificate)
                assert "max-age" in gm.http.get("/", headers=CLAIMS).headers["Strict-Transport-Security"]
                assert gm.http.post(f"{gm.api}actions/say/", headers={"Origin": "https://a.example"}).status_code == 403
                assert set(re.findall(r"\] (\S+ https?) ", server.log)) == {"127.0.0.2 https"}
                code = gm.table()["invite_code"]
            finally:
                caddy.terminate()
        direct = client(server.url)
        assert answers(direct)
        assert direct.get("/new/").headers["Location"] == f"{url}/new/"
        assert "TRUSTED_PROXIES" in direct.get("/", headers=CLAIMS).text
        assert direct.get("/", headers={"Host": "other.example"}).status_code == 400
    assert "POST /join/<code>/ 302" in server.log and code not in server.log and "192.0.2.1" not in server.log
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "DEBUG"]
    assert "no issues" in subprocess.check_output(check, env=shell.env, text=True)


def test_unless_told_it_believes_no_proxy_and_says_goodbye_when_stopped(shell):
    with shell.serving("--log", "requests", quiet=False) as server:
        with httpx.Client(trust_env=False, timeout=PATIENCE) as visitor:
            assert "Secure" not in visitor.get(f"{server.url}/new/", headers=CLAIMS).headers["Set-Cookie"]
        with start_a_campaign(server.url).listen() as socket, pytest.raises(ConnectionClosed) as closed:
            updates_until(socket, 0)
            server.process.terminate()
            updates_until(socket, 1)
        assert server.process.wait() == 0
    assert closed.value.rcvd.code == 1012  # "restarting"
    assert "127.0.0.1 http GET /new/ 200" in server.log


@pytest.mark.servers
def test_share_prints_an_address_that_works_and_closes_its_tunnel(shell):
    certificate = proxy.certify(shell.home)
    install_cloudflared(shell, f'exec {shlex.join([sys.executable, proxy.__file__, find_caddy()])} "$@"')
    shell.env |= {"SSL_CERT_FILE": str(certificate), "no_proxy": "*"}
    with shell.serving("--share") as server:
        url = re.search(r"Invites will use (\S+)", server.greeting)[1]
        assert answers(client(url, certificate))
        play_over_tls(url, certificate)
        at_home = start_a_campaign(server.url)
        assert f"{url}/join/" in at_home.http.get(f"{at_home.page}panel/invite/").text
    with pytest.raises(ProcessLookupError):
        os.kill(int((shell.home / "tunnel.pid").read_text()), 0)


def test_share_says_how_to_get_a_tunnel_and_why_one_did_not_open(shell):
    done = shell.run("serve", "--port", 0, "--share", PATH=str(shell.home))
    assert done.returncode == 1 and "cloudflared/releases" in done.stderr
    install_cloudflared(shell, "echo 'failed to request quick Tunnel: Post \"https://api.invalid/tunnel\"' >&2; exit 1")
    done = shell.run("serve", "--port", 0, "--share")
    assert done.returncode == 1 and "failed to request quick Tunnel" in done.stderr
