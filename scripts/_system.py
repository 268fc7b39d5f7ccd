"""Programs that the tests need and pip cannot bring: Chromium, Korean fonts, Node.js and PostgreSQL."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from _environment import ROOT, VENV

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def apt_install(*packages: str) -> bool:
    """Whether the packages could be installed, which they cannot be off Debian and its relatives."""
    sudo = [] if IS_ROOT else ["sudo"]
    if not all(map(shutil.which, [*sudo, "apt-get"])):
        return False
    print(f"Installing {', '.join(packages)} ...", flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
    subprocess.call([*apt, "update"])
    return subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages]) == 0


def install_browser() -> None:
    missing = [] if any(map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])) else ["chromium"]
    if sys.platform == "linux" and not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ko"])):
        missing += ["fontconfig", "fonts-noto-cjk"]
    if missing and not apt_install(*missing):
        sys.exit(f"Install {', '.join(missing)}, or use --quick.")


def install_npm_packages() -> None:
    """Install tests/package.json inside the virtual environment, unless this very list was installed there before."""
    path = os.pathsep.join([os.environ.get("PATH", ""), str(VENV / "node" / "bin")])
    if not shutil.which("npm", path=path) and not apt_install("nodejs", "npm") and shutil.which("micromamba"):
        subprocess.call(["micromamba", "create", "-y", "-p", VENV / "node", "-c", "conda-forge", "nodejs"])
    npm = shutil.which("npm", path=path) or sys.exit("Install Node.js and put npm on the PATH.")
    folder, wanted = VENV / "npm", (ROOT / "tests" / "package.json").read_bytes()
    stamp = folder / "installed"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    folder.mkdir(exist_ok=True)
    (folder / "package.json").write_bytes(wanted)
    # A lock file would name whichever registry this machine uses.
    command = [npm, "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    if subprocess.call(command, cwd=folder, env=os.environ | {"PATH": path}):
        sys.exit("The npm packages could not be installed; npm's reason is above.")
    stamp.write_bytes(wanted)


def _find_postgres() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    found = [*debian, shutil.which("initdb"), shutil.which("initdb", path=VENV / "postgres" / "bin")]
    return next((Path(initdb).parent for initdb in found if initdb), None)


def _install_postgres() -> Path:
    """The folder of PostgreSQL's programs."""
    if not _find_postgres() and not apt_install("postgresql") and shutil.which("micromamba"):
        subprocess.call(["micromamba", "create", "-y", "-p", VENV / "postgres", "-c", "conda-forge", "postgresql"])
    return _find_postgres() or sys.exit("Install PostgreSQL and put initdb on the PATH, or use --quick.")


@contextmanager
def throwaway_postgres() -> Iterator[str]:
    """Run a new cluster, reachable only through a socket in a private folder, and give its URL."""
    programs = _install_postgres()
    owner = "nobody" if IS_ROOT else None  # initdb refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="yestersheet-pg-") as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=owner, stdout=subprocess.DEVNULL, check=True)

        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "start", "--wait", "--log=log", "-o", f"-k '{folder}' -c listen_addresses= -c fsync=off")
        try:
            yield f"postgres://postgres@{quote(folder, safe='')}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
