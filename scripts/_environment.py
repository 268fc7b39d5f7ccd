"""The checkout's own virtual environment, made and filled on demand. Standard library only."""

import os
import subprocess
import sys
import venv
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def prepare(*, dev: bool = False) -> None:
    """Install the project, unless this very list of requirements was installed here before."""
    if sys.version_info < (3, 11):  # noqa: UP036 (whichever Python the host has runs this)
        sys.exit("Yestersheet needs Python 3.11 or newer: https://www.python.org/downloads/")
    # An editable install names the checkout's path, so a moved checkout is installed again too.
    requirements = [bytes(ROOT), (ROOT / "pyproject.toml").read_bytes(), (ROOT / "constraints.txt").read_bytes()]
    digest = sha256(b"".join(requirements)).hexdigest()
    stamp = VENV / ("installed-dev" if dev else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == digest:
        return

    print(f"Installing into {VENV} ...", file=sys.stderr, flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        _create()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", ".[dev]" if dev else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's reason is above. The first run needs the internet.")
    stamp.write_text(digest, encoding="ascii")


def _create() -> None:
    """Make the environment, finish a half-made one, or replace one whose Python has been uninstalled."""
    try:
        venv.create(VENV, clear=not PYTHON.exists(), with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create {VENV}: {error}\nOn Debian and Ubuntu, install python3-venv first.")


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> int:
    """Run a command to its end, and return its exit code."""
    with subprocess.Popen(command, cwd=cwd, env=env) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:
            process.wait()  # It got the same Ctrl+C: let it finish shutting down.
            sys.exit(130)


def hand_over(*arguments: str | Path) -> None:
    """Become the environment's Python, so that signals reach it. Windows cannot, so there we wait for it."""
    if os.name == "nt":
        sys.exit(run(PYTHON, *arguments))
    os.execv(PYTHON, (PYTHON, *arguments))
