"""Kill a server of its own again and again while clients write, and check that nothing is lost or doubled."""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from threading import Event, Semaphore
from typing import Any
from uuid import uuid4

import httpx

from _environment import ROOT
from _system import throwaway_postgres

CAMPAIGNS, CLIENTS_EACH = 2, 2
PATIENCE = 120  # seconds


class Server:
    def __init__(self, folder: str, database_url: str) -> None:
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("YESTERSHEET_")}
        self.env |= {
            "YESTERSHEET_DATA_DIR": folder,
            "YESTERSHEET_DATABASE_URL": database_url,
            "YESTERSHEET_RATE_LIMITS": "off",
            "YESTERSHEET_DISCORD_ORIGIN": "",
        }
        self.program, self.port = [sys.executable, "-m", "yestersheet", "--lang", "en"], "0"
        self.token = (
            subprocess.check_output([*self.program, "token", "gm"], cwd=ROOT, env=self.env).split()[-1].decode()
        )
        self.start()

    def start(self) -> None:
        command = [*self.program, "serve", "--port", self.port]
        self.process = subprocess.Popen(command, cwd=ROOT, env=self.env, stdout=subprocess.PIPE, encoding="utf-8")
        found = self.process.stdout and re.search(r":(\d+)$", self.process.stdout.readline())
        if not found:
            self.kill()
            sys.exit("The server did not start.")
        self.port = found[1]

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def client(self) -> httpx.Client:
        url, headers = f"http://127.0.0.1:{self.port}/api/v1/", {"Authorization": f"Bearer {self.token}"}
        return httpx.Client(base_url=url, headers=headers, timeout=PATIENCE, trust_env=False)


@dataclass
class Acknowledged:
    name: str
    given: dict[str, Any]
    seq: int
    result: Any
    cut_at: float | None  # when a kill first cut it off


class Table:
    def __init__(self, api: httpx.Client) -> None:
        self.api, self.done = api, list[Acknowledged]()
        self.path = f"campaigns/{self._post('campaigns/', name='Faults', game='tsoy')['id']}/"
        self.hero = self._post(f"{self.path}actions/take_ready/", ready="warrior")["result"]["character"]
        self.first_seq, self.first_xp = self._get(self.path)["seq"], self._get(f"characters/{self.hero}/")["xp"]

    def play(self, api: httpx.Client, stop: Event, progress: Semaphore) -> None:
        """Never gives up on an action, so at the end every action sent has been acknowledged."""
        while not stop.is_set():
            key, cut_at = uuid4().hex, None
            choices: dict[str, dict[str, Any]] = {
                "award_xp": {"character": self.hero, "amount": random.randint(1, 3), "reason": key},
                "roll": {"character": self.hero, "skill": "battle"},
                "say": {"text": key},
            }
            name, deadline = random.choice(list(choices)), time.monotonic() + PATIENCE
            while True:
                try:
                    reply = api.post(
                        f"{self.path}actions/{name}/", json=choices[name], headers={"Idempotency-Key": key}
                    )
                    break
                except httpx.TransportError as error:
                    if time.monotonic() > deadline:
                        raise
                    cut_at = cut_at or (None if isinstance(error, httpx.ConnectError) else time.time())
                    time.sleep(0.1)
            if reply.status_code != 422:  # The rules refuse a roll after a total of 22, until it is settled.
                answer = reply.raise_for_status().json()
                self.done.append(Acknowledged(name, choices[name], answer["seq"], answer["result"], cut_at))
                progress.release()

    def audit(self) -> tuple[list[str], int]:
        """What is wrong; and how many actions were committed, went unanswered, and were then sent again."""
        events, url = list[dict[str, Any]](), f"{self.path}events/?after={self.first_seq}"
        while url:
            page = self._get(url)
            events, url = events + page["results"], page["next"]
        by_seq = {event["seq"]: event for event in events}
        marks = Counter(event.get("reason") or event.get("text") for event in events)
        sent = [each.given.get("reason") or each.given["text"] for each in self.done if each.name != "roll"]
        rolls = [each.result["id"] for each in self.done if each.name == "roll"]
        ledger = sum(line["xp"] for line in self._get(f"characters/{self.hero}/ledger/")["results"])
        awarded = self.first_xp + sum(each.given.get("amount", 0) for each in self.done)
        checks = {
            "the log has a gap": list(by_seq) == list(range(self.first_seq + 1, self._get(self.path)["seq"] + 1)),
            "two actions share a number": len({each.seq for each in self.done} & by_seq.keys()) == len(self.done),
            "a message or award is lost or doubled": all(marks[mark] == 1 for mark in sent),
            "a roll is lost or doubled": len(rolls) == len(set(rolls)) == sum(e["type"] == "rolled" for e in events),
            "the XP does not add up": awarded == ledger == self._get(f"characters/{self.hero}/")["xp"],
        }
        stored = {seq: datetime.fromisoformat(event["at"]).timestamp() for seq, event in by_seq.items()}
        replayed = sum(0 < stored.get(each.seq, 0) < (each.cut_at or 0) for each in self.done)
        return [problem for problem, right in checks.items() if not right], replayed

    def _get(self, path: str) -> Any:
        return self.api.get(path).raise_for_status().json()

    def _post(self, path: str, **body: str) -> Any:
        return self.api.post(path, json=body).raise_for_status().json()


def survives(database: str, kills: int) -> bool:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="yestersheet-faults-"))
        server = Server(folder, stack.enter_context(throwaway_postgres()) if database == "postgresql" else "")
        stack.callback(server.kill)
        tables = [Table(stack.enter_context(server.client())) for _campaign in range(CAMPAIGNS)]
        stop, progress = Event(), Semaphore(0)
        threads = stack.enter_context(ThreadPoolExecutor(CAMPAIGNS * CLIENTS_EACH))
        stack.callback(stop.set)
        playing = [threads.submit(table.play, server.client(), stop, progress) for table in tables * CLIENTS_EACH]
        for _kill in range(kills):
            for _action in range(random.randint(10, 30)):
                if not progress.acquire(timeout=PATIENCE):
                    sys.exit("The server stopped answering.")
            time.sleep(random.uniform(0, 0.05))
            server.kill()
            while progress.acquire(blocking=False):
                pass
            server.start()
        stop.set()
        for client in playing:
            client.result()
        audits = [table.audit() for table in tables]
    done = [each for table in tables for each in table.done]
    problems = sorted({problem for found, _replayed in audits for problem in found})
    retried = sum(bool(each.cut_at) for each in done)
    print(
        f"{database}: {kills} kills, {len(done)} actions, {retried} cut off and retried "
        f"({sum(replayed for _found, replayed in audits)} already committed): "
        + ("; ".join(problems) or "each is there once, and the ledgers add up")
    )
    return not problems


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="on each database (default: 50)")
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    options = parser.parse_args()
    databases = [options.only] if options.only else ["sqlite", "postgresql"]
    results = [survives(database, options.kills) for database in databases]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
