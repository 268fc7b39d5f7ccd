"""What the tests of a running server share."""

import json
import time
from uuid import uuid4

import psycopg

from tests.yestersheet.shell import PATIENCE, Shell


def host_on(cluster, folder):
    """A shell with data of its own: in a new database of the cluster, or with no cluster in SQLite."""
    folder.mkdir(exist_ok=True)
    shell = Shell(folder)
    shell.env["YESTERSHEET_RATE_LIMITS"] = "off"
    if cluster:
        name = f"host_{uuid4().hex}"
        with psycopg.connect(cluster.url(), autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name}")
        shell.env["YESTERSHEET_DATABASE_URL"] = cluster.url(name)
    return shell


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def next_with(field, socket):
    deadline = time.monotonic() + PATIENCE
    while field not in (message := json.loads(socket.recv(deadline - time.monotonic()) or "{}")):
        pass
    return message


def attempt(visitor, name, key="", **given):
    headers = {"X-CSRFToken": visitor.http.cookies["yestersheet_csrf"]} | ({"Idempotency-Key": key} if key else {})
    return visitor.http.post(f"{visitor.api}actions/{name}/", json=given, headers=headers)


def trouble(response):
    return response.status_code, response.json().get("error", {}).get("code")


def events(visitor):
    return visitor.http.get(f"{visitor.api}events/").raise_for_status().json()["results"]


def said(visitor):
    return [event["text"] for event in events(visitor) if event["type"] == "said"]
