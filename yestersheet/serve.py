"""`yestersheet serve`: take the port, migrate, say where to go, and serve until stopped."""

import errno
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
from argparse import Namespace
from contextlib import ExitStack
from ipaddress import ip_address, ip_network
from pathlib import Path
from threading import Thread

from django.utils import translation

from rules.words import _
from yestersheet import tunnel, workers
from yestersheet.console import CommandFailed, show_qr_code
from yestersheet.data import data_dir
from yestersheet.database import on_postgresql, open_database, settle, sole_use
from yestersheet.network import local_url, network_urls


def serve(options: Namespace) -> int:
    refuse_mismatches(options)
    cloudflared = options.share and tunnel.find_program()
    # uvicorn raises the signal again once it has stopped. As an exception, it lets the rest be closed too.
    signal.signal(signal.SIGTERM, lambda *signalled: sys.exit(0))
    with ExitStack() as stack:
        # The port and the lock come first, so that a second server stops before it migrates under the first.
        listener = stack.enter_context(listen(options.host, options.port))
        stack.enter_context(sole_use())
        host, port = listener.getsockname()[:2]
        urls, proxies, shared = network_urls(host, port), options.trusted_proxies, None
        if cloudflared:
            inside = "127.0.0.1" if ip_address(host).is_unspecified else host
            shared = stack.enter_context(tunnel.opened(cloudflared, inside, port))
            options.public_url, proxies = shared.url, [inside]
        os.environ["YESTERSHEET_PUBLIC_URL"] = options.public_url or ""
        os.environ["YESTERSHEET_NETWORK_URL"] = urls[0] if urls else ""
        os.environ["YESTERSHEET_TRUSTED_PROXIES"] = ",".join(options.trusted_proxies)
        os.environ["YESTERSHEET_LOG"] = options.log
        open_database(options.lang)
        stack.callback(settle)

        def greet() -> None:
            translation.activate(options.lang)
            if silence := shared and shared.why_silent():
                print(_("The tunnel's address does not answer from this computer yet: {reason}", reason=silence))
            announce(options, host, port, urls)

        greeter = Thread(target=greet, daemon=True)  # The server must be free to answer the tunnel's first call.
        workers.run(listener, with_mapped(proxies), options.workers, greeter.start)
    return 0


def refuse_mismatches(options: Namespace) -> None:
    if options.workers > 1 and not on_postgresql():
        message = _(
            "--workers needs PostgreSQL (YESTERSHEET_DATABASE_URL). SQLite takes one writer at a time, "
            "and cannot tell one worker of a roll made through another."
        )
        raise CommandFailed(message)
    if options.share and (options.public_url or options.trusted_proxies):
        raise CommandFailed(
            _("--share brings its own address and proxy. Leave out --public-url and --trusted-proxies.")
        )


def with_mapped(proxies: list[str]) -> list[str]:
    """A socket that listens on :: sees 10.0.0.1 as ::ffff:10.0.0.1."""
    old = [network for network in map(ip_network, proxies) if network.version == 4]
    return proxies + [f"::ffff:{network.network_address}/{96 + network.prefixlen}" for network in old]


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
    if options.share:
        show_qr_code(options.public_url)
        print(_("Anyone with that address can reach this server. It changes each time you start."))
    elif urls:
        print(_("Phones on the same network can open {url} or scan this code:", url=urls[0]))
        show_qr_code(urls[0])
        if urls[1:]:
            print(_("If that does not open, try: {urls}", urls=", ".join(urls[1:])))
    elif not ip_address(host).is_loopback:
        print(_("No network address was found. Connect to a network and start again."))
    elif not options.public_url:
        print(_("Only this computer can open it. To let phones on your network in, add --host 0.0.0.0"))
        print(_("To let players in from anywhere, add --share"))
    print(_("Data folder: {folder}", folder=str(data_dir())))
    print(_("Locked out of the GM's seat? Run: {command}", command=recovery_command(options, host, port)))
    print(_("Press Ctrl+C to stop."))


def recovery_command(options: Namespace, host: str, port: int) -> str:
    """One that works as printed: scripts/serve installs into an environment that is not on the PATH."""
    program = "yestersheet" if shutil.which("yestersheet") else str(Path(sysconfig.get_path("scripts"), "yestersheet"))
    words = [program, "campaigns", "--recover", "ID"]
    url = local_url(host, port) if options.share or not options.public_url else options.public_url
    words += ["--port", str(port)] if url == f"http://localhost:{port}" else ["--public-url", url]
    if options.data_dir:
        words += ["--data-dir", str(data_dir())]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
