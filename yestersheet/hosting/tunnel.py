"""`serve --share`: a Cloudflare quick tunnel, run by the host's own copy of cloudflared."""

import re
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException
from threading import Event, Thread
from time import monotonic, sleep
from urllib.request import urlopen

from rules.words import _
from yestersheet.console import CommandFailed
from yestersheet.hosting import workers

PATIENCE = 60  # seconds for the tunnel to open, and as many again for its address to answer
# It frames the address in a box. Its notices and errors name other addresses.
ADDRESS = re.compile(r"\|\s+(https://[\w.:-]+)\s+\|")
CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
INSTALL = {"win32": "winget install --id Cloudflare.cloudflared", "darwin": "brew install cloudflared"}
DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    message = _(
        "--share needs cloudflared, a free program that needs no account. Get it, open a new terminal, "
        "and start again: {how}",
        how=INSTALL.get(sys.platform, DOWNLOADS),
    )
    raise CommandFailed(message)


class Tunnel:
    def __init__(self, program: str, target: str) -> None:
        self.url = ""
        self._farewell = str(_("The tunnel has closed. Stop Yestersheet and start it again to get a new address."))
        self.process = subprocess.Popen(
            [program, "tunnel", "--no-autoupdate", "--url", target],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._opening: deque[str] = deque(maxlen=5)
        self._connected, self._settled, self._closing = Event(), Event(), Event()
        Thread(target=self._read, name="tunnel", daemon=True).start()

    def wait_until_open(self) -> None:
        deadline = monotonic() + PATIENCE
        while not self._settled.wait(0.2) and monotonic() < deadline:
            pass  # in short waits, since on Windows a long one is deaf to Ctrl+C
        if not self._connected.is_set():
            message = _("The tunnel did not open. cloudflared said:\n{output}", output="".join(self._opening).rstrip())
            raise CommandFailed(message)

    def why_silent(self) -> str | None:
        """Waits for this server to answer at the public address. A new name takes some seconds to be known."""
        deadline = monotonic() + PATIENCE
        while True:
            try:
                with urlopen(f"{self.url}/healthz", timeout=10):
                    return None
            except (OSError, HTTPException) as error:
                if monotonic() > deadline or self.process.poll() is not None:
                    return str(error)
            sleep(0.5)

    def close(self) -> None:
        self._closing.set()
        self.process.terminate()
        try:
            self.process.wait(2)
        except subprocess.TimeoutExpired:
            self.process.kill()  # it would wait half a minute for requests that are already over
            self.process.wait()

    def _read(self) -> None:
        """To the end, or it would block on a full pipe. Its later lines hold request paths, and are not kept."""
        for line in self.process.stdout or ():
            if not self._connected.is_set():
                self._opening.append(line)
                if found := ADDRESS.search(line):
                    self.url = found[1]
                if self.url and CONNECTED.search(line):
                    self._connected.set()
                    self._settled.set()
        self._settled.set()
        if self._connected.is_set() and not self._closing.wait(workers.GRACE + 2):  # Ctrl+C reaches it first
            print(self._farewell)


@contextmanager
def opened(program: str, host: str, port: int) -> Iterator[Tunnel]:
    print(_("Opening a tunnel..."))
    try:
        tunnel = Tunnel(program, f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
    except OSError as error:
        raise CommandFailed(_("Cannot run {program}: {reason}", program=program, reason=str(error))) from error
    try:
        tunnel.wait_until_open()
        yield tunnel
    finally:
        tunnel.close()
