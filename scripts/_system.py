"""Programs that the tests need and pip cannot bring: Chromium, Korean fonts, Node.js, PostgreSQL and Caddy."""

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
    print(f"Installing {', '.join(packages) or 'the list of packages'} ...", flush=True)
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


class Cluster:
    """A new PostgreSQL, reachable only through a socket in a private folder."""

    def __init__(self, folder: str, durable: bool = False) -> None:
        self.fsync = "on" if durable else "off"
        self.folder, self.programs, self.running = folder, _install_postgres(), False
        self.owner = "nobody" if IS_ROOT else None  # initdb refuses to run as root.
        if self.owner:
            shutil.chown(folder, self.owner)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")

    def url(self, database: str = "postgres") -> str:
        return f"postgres://postgres@{quote(self.folder, safe='')}/{database}"

    def start(self) -> None:
        if not self.running:
            options = f"-k '{self.folder}' -c listen_addresses= -c fsync={self.fsync}"
            self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
            self.running = True

    def stop(self) -> None:
        """As in a crash."""
        if self.running:
            self._run("pg_ctl", "stop", "--mode=immediate")
            self.running = False

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.owner, stdout=subprocess.DEVNULL, check=True)


@contextmanager
def throwaway_cluster(durable: bool = False) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="yestersheet-pg-") as folder:
        cluster = Cluster(folder, durable)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@contextmanager
def throwaway_postgres(durable: bool = False) -> Iterator[str]:
    with throwaway_cluster(durable) as cluster:
        yield cluster.url()


def find_caddy() -> str | None:
    folders = [os.environ.get("PATH", ""), str(VENV / "caddy" / "usr" / "bin"), str(VENV / "caddy" / "bin")]
    return shutil.which("caddy", path=os.pathsep.join(folders))


def install_servers() -> None:
    _install_postgres()
    if not shutil.which("openssl") and not apt_install("openssl"):
        sys.exit("Install openssl, or use --quick.")
    if not find_caddy() and apt_install():
        # Unpacked, since installing Debian's package would start a web server on port 80.
        with tempfile.TemporaryDirectory() as folder:
            subprocess.call(["apt-get", "-qq", "download", "caddy"], cwd=folder)
            for package in Path(folder).glob("*.deb"):
                subprocess.call(["dpkg-deb", "--extract", package, VENV / "caddy"])
    if not find_caddy() and shutil.which("micromamba"):
        subprocess.call(["micromamba", "create", "-y", "-p", VENV / "caddy", "-c", "conda-forge", "caddy"])
    if not find_caddy():
        sys.exit("Install Caddy and put it on the PATH, or use --quick.")
