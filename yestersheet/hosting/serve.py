"""`yestersheet serve`: take the port, migrate, say where to go, and serve until stopped."""

import errno
import os
import signal
import socket
import sys
from argparse import Namespace
from contextlib import ExitStack
from ipaddress import ip_address, ip_network
from threading import Thread

from django.utils import translation

from rules.words import _
from yestersheet.console import CommandFailed
from yestersheet.database import on_postgresql, open_database, settle, sole_use
from yestersheet.hosting import tunnel, workers
from yestersheet.hosting.greeting import announce
from yestersheet.hosting.network import network_urls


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
