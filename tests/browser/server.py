"""A real `yestersheet serve`, which a test can stop and start again."""

import re
import subprocess

from tests.yestersheet.shell import Shell


class Server:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell  # runs the command line on the same data
        shell.env["YESTERSHEET_RATE_LIMITS"] = "off"
        self.errors = shell.home / "errors.txt"
        self.port = 0  # any free one at first, and the same one ever after
        self.process: subprocess.Popen | None = None
        self.stops = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """Returns once it is serving."""
        if self.process:
            return
        command = [*self.shell.program, "serve", "--port", str(self.port)]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command,
                cwd=self.shell.home,
                env=self.shell.env,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        greeting = ""
        while "Ctrl+C" not in greeting and (line := self.process.stdout.readline()):
            greeting += line
        assert "Ctrl+C" in greeting, self.complaints()
        self.port = int(re.search(r"http://\S+:(\d+)", greeting)[1])

    def stop(self) -> None:
        """As a power cut would: with no goodbye to the open pages."""
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None
            self.stops += 1

    def restart(self) -> None:
        self.stop()
        self.start()

    def complaints(self) -> str:
        """What it has logged since the last time of asking."""
        text = self.errors.read_text(encoding="utf-8")
        self.errors.write_bytes(b"")
        return text
