"""What `yestersheet serve` prints once it is serving: where to go, and how to get back in."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from argparse import Namespace
from ipaddress import ip_address
from pathlib import Path

from rules.words import _
from yestersheet.console import show_qr_code
from yestersheet.data import data_dir
from yestersheet.hosting.network import local_url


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
