"""`yestersheet serve`: take the port, migrate, say where to go, and serve until stopped."""

import errno
import os
import shlex
import shutil
import socket
import subprocess
import sysconfig
from argparse import Namespace
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from rules.words import _
from yestersheet.console import CommandFailed, show_qr_code
from yestersheet.data import data_dir
from yestersheet.database import open_database
from yestersheet.network import local_url, network_urls


class Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            "yestersheet.asgi:application",
            loop="asyncio",
            http="h11",
            ws="websockets-sansio",
            ws_max_size=4096,  # A page only listens: its changes go by HTTP.
            lifespan="on",
            log_config=None,
            access_log=False,  # Paths hold invite codes and one-time links.
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()


def serve(options: Namespace) -> int:
    # The port comes first, so that a second server stops before it migrates the database under the first.
    with listen(options.host, options.port) as listener:
        host, port = listener.getsockname()[:2]
        urls = network_urls(host, port)
        os.environ["YESTERSHEET_PUBLIC_URL"] = options.public_url or ""
        os.environ["YESTERSHEET_NETWORK_URL"] = urls[0] if urls else ""
        open_database(options.lang)
        Server(lambda: announce(options, host, port, urls)).run([listener])
    return 0


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:  # The last two: a host that cannot be a name, or no IPv6.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            message = _("Port {port} is in use. Stop what is using it, or choose another with --port.", port=str(port))
        else:
            message = _(
                "Cannot listen on {host}, port {port}: {reason}. Check --host and --port.",
                host=host,
                port=str(port),
                reason=getattr(error, "strerror", None) or str(error),
            )
        raise CommandFailed(message) from error
    # asyncio sets this only on sockets that it made. Without it, every reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def announce(options: Namespace, host: str, port: int, urls: list[str]) -> None:
    print(_("Yestersheet is running at {url}", url=local_url(host, port)))
    if options.public_url:
        print(_("Invites will use {url}", url=options.public_url))
    if urls:
        print(_("Phones on the same network can open {url} or scan this code:", url=urls[0]))
        show_qr_code(urls[0])
        if urls[1:]:
            print(_("If that does not open, try: {urls}", urls=", ".join(urls[1:])))
    elif not ip_address(host).is_loopback:
        print(_("No network address was found. Connect to a network and start again."))
    elif not options.public_url:
        print(_("Only this computer can open it. To let phones on your network in, add --host 0.0.0.0"))
    print(_("Data folder: {folder}", folder=str(data_dir())))
    print(_("Locked out of the GM's seat? Run: {command}", command=recovery_command(options, host, port)))
    print(_("Press Ctrl+C to stop."))


def recovery_command(options: Namespace, host: str, port: int) -> str:
    """One that works as printed: scripts/serve installs into an environment that is not on the PATH."""
    program = "yestersheet" if shutil.which("yestersheet") else str(Path(sysconfig.get_path("scripts"), "yestersheet"))
    words = [program, "campaigns", "--recover", "ID"]
    url = options.public_url or local_url(host, port)
    words += ["--port", str(port)] if url == f"http://localhost:{port}" else ["--public-url", url]
    if options.data_dir:
        words += ["--data-dir", str(data_dir())]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
