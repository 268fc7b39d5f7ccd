"""Running the command line as a host would: in a process of its own, with a home folder of its own."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "samples"
PATIENCE = 120  # Seconds before a hung process is killed, so that it fails its test and not the whole run.


@dataclass
class Server:
    process: subprocess.Popen
    greeting: str
    errors: Path

    @property
    def log(self) -> str:
        return self.errors.read_text(encoding="utf-8")

    @property
    def port(self) -> int:
        return int(re.search(r"http://\S+:(\d+)", self.greeting)[1])

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


class Shell:
    def __init__(self, home: Path, program=(sys.executable, "-m", "yestersheet")):
        self.home, self.program = home, program
        unwanted = ("YESTERSHEET_", "DJANGO_", "LC_", "LANG", "XDG_", "PYTHON")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
        self.env |= {"HOME": str(home), "LANG": "en_US.UTF-8", "PYTHONIOENCODING": "utf-8"}
        self.env["YESTERSHEET_DATA_DIR"] = str(home / "data")
        self.env["YESTERSHEET_DISCORD_ORIGIN"] = ""
        if program[0] == sys.executable:
            self.env["PYTHONPATH"] = str(ROOT)  # this checkout, whichever one is installed

    def run(self, *arguments, **env) -> subprocess.CompletedProcess:
        env = self.env | env
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            cwd=self.home,
            env=env,
            capture_output=True,
            encoding=env["PYTHONIOENCODING"],
            timeout=PATIENCE,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def last_line(self, *arguments, **env) -> str:
        done = self.run(*arguments, **env)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    @contextmanager
    def serving(self, *arguments, by=None, quiet=True) -> Iterator[Server]:
        command = [*(by or [*self.program, "serve"]), "--port", "0", *map(str, arguments)]
        with (
            tempfile.NamedTemporaryFile("w+", encoding="utf-8", dir=self.home, delete=False) as errors,
            subprocess.Popen(
                command, cwd=self.home, env=self.env, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
            ) as process,
        ):
            watchdog = threading.Timer(3 * PATIENCE, process.kill)
            watchdog.start()
            try:
                greeting = ""
                while "Ctrl+C" not in greeting and (line := process.stdout.readline()):
                    greeting += line
                if "Ctrl+C" in greeting:
                    yield Server(process, greeting, Path(errors.name))
            finally:
                process.terminate()
                process.wait()
                watchdog.cancel()
            errors.seek(0)
            complaints = errors.read()
            assert "Ctrl+C" in greeting and "Traceback" not in complaints, complaints
            assert by or not quiet or not complaints, complaints  # an installer has things of its own to say
