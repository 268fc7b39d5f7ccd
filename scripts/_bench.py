"""Measure speed, memory and size against servers of its own, and print each figure beside its target."""

import argparse
import asyncio
import json
import os
import platform
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from _bench_client import Member
from _bench_measures import CLIENTS, Bench, Figure
from _environment import ROOT
from _system import throwaway_postgres

MEASURES = ("throughput", "delivery", "long_log", "first_load", "crowd")
DATABASES = ("SQLite", "PostgreSQL")
PATIENCE = 900  # seconds for any one step


@contextmanager
def serving(database: str, options: argparse.Namespace) -> Iterator[Bench]:
    with ExitStack() as stack:
        env = {name: value for name, value in os.environ.items() if not name.startswith(("YESTERSHEET_", "DJANGO_"))}
        env["YESTERSHEET_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="yestersheet-bench-"))
        env["YESTERSHEET_RATE_LIMITS"] = "off"
        if database == "PostgreSQL":
            env["YESTERSHEET_DATABASE_URL"] = stack.enter_context(throwaway_postgres(durable=True))
        count = max(CLIENTS, options.tables if "crowd" in options.only else 0)
        seed = [sys.executable, "scripts/_bench_seed.py", str(count + 2), str(options.events)]
        seeded = json.loads(subprocess.check_output(seed, cwd=ROOT, env=env, timeout=PATIENCE))
        old, new, *tables = ([Member(**member) for member in table] for table in seeded)

        serve = [sys.executable, "scripts/_bench_server.py", "--lang", "en", "serve", "--port", "0"]
        server = stack.enter_context(subprocess.Popen(serve, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True))
        stack.callback(server.terminate)
        port = server.stdout and re.search(r":(\d+)$", server.stdout.readline())
        if not port:
            sys.exit("The server did not start.")
        yield Bench(int(port[1]), old, new, tables, options.rounds)


def show(figure: Figure) -> None:
    value, must, aim = (f"{number:.3g}{figure.unit}" for number in (figure.value, figure.must, figure.aim))
    print(f"{figure.name:<47}{value:>9}{must:>9}{aim:>9}  {figure.verdict:<7}{figure.detail}", flush=True)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--rounds", type=positive, default=10, help="more are steadier (default: 10)")
    parser.add_argument("--tables", type=positive, default=200, help="in the crowd (default: 200)")
    parser.add_argument("--events", type=positive, default=100_000, help="in the long log (default: 100000)")
    options, short = parser.parse_args(), False
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers are stopped too
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for database in options.database:
        with serving(database, options) as bench:
            title = f"{database}, at a load of {os.getloadavg()[0]:.1f}"
            print(f"\n{title:<47}{'Measured':>9}{'Must':>9}{'Aim':>9}  Meets", flush=True)
            for measure in options.only:
                for figure in asyncio.run(asyncio.wait_for(getattr(bench, measure)(), PATIENCE)):
                    show(figure)
                    short |= figure.verdict == "SHORT"
    sys.exit("\nA figure falls short of its Must." if short else 0)


if __name__ == "__main__":
    main()
