"""With a real server: the courier, and the example bot."""

import os
import subprocess
import sys

import httpx
import pytest

from sheets.api import example_bot
from tests.browser.server import Server
from tests.discord.stand_in import URL, StandIn
from tests.yestersheet.shell import Shell

PATIENCE = 90


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    server = Server(Shell(tmp_path_factory.mktemp("served")))
    with StandIn() as discord:
        server.shell.env["YESTERSHEET_DISCORD_ORIGIN"] = discord.origin
        token = server.shell.last_line("token", "Gwen")
        server.start()
        headers = {"Authorization": f"Bearer {token}"}
        try:
            with httpx.Client(base_url=f"{server.url}/api/v1/", headers=headers, timeout=60, trust_env=False) as api:
                yield server, discord, api, token
        finally:
            server.stop()
    assert server.complaints() == ""


def new_table(api):
    id = api.post("campaigns/", json={"name": "Two Rivers", "game": "tsoy"}).json()["id"]
    return id, lambda name, **given: api.post(f"campaigns/{id}/actions/{name}/", json=given).raise_for_status()


def test_what_is_undelivered_survives_a_power_cut(served):
    server, discord, api, _token = served
    id, do = new_table(api)
    discord.answers = [(429, {"retry_after": 2})]
    do("connect_discord", url=URL)
    do("roll_dice", dice="1d6", label="kept")
    while not (standing := api.get(f"campaigns/{id}/discord/").json())["trouble"]:
        assert not standing["delivered_at"]
    server.restart()
    assert "is connected" in discord.arrived.get(timeout=PATIENCE)
    assert "kept" in discord.arrived.get(timeout=PATIENCE)


def test_the_example_bot_answers(served):
    server, _discord, api, token = served
    id, do = new_table(api)
    command, env = [sys.executable, "-P", example_bot.__file__, server.url, id], {"TOKEN": token, "no_proxy": "*"}
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, text=True) as bot:
        try:
            assert "Listening" in bot.stdout.readline()
            do("send", text="luck?")
            said = bot.stdout.readline()
        finally:
            bot.kill()
    roll = api.get(f"campaigns/{id}/events/").json()["results"][-1]
    assert (roll["type"], roll["label"], said) == ("dice_rolled", "Gwen", f"Rolled {roll['total']}\n")
