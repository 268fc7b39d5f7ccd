"""Keeps this version's surface and data for every later one to honour: `python -m tests.releases.freeze`."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.releases.surface import command_line, stored_shapes
from tests.source import error_codes, events_told, variables
from tests.yestersheet.shell import Shell
from yestersheet.database import open_database, settle

STEPS = 500
WORDING = {"description", "summary", "title", "message"}


def without_wording(value):
    """Sentences may be reworded at any time."""
    if isinstance(value, dict):
        kept = {name: each for name, each in value.items() if not (name in WORDING and isinstance(each, str))}
        return {name: without_wording(each) for name, each in kept.items()}
    return [without_wording(each) for each in value] if isinstance(value, list) else value


def scripted(cast):
    """What pressing at random seldom reaches."""
    hero = cast.owner.character
    cast.gm.do("start_session")
    cast.owner.do("write", character=hero, field="private", text="비밀 메모", revision=0)
    cast.owner.do("say", text="A whisper", to_gm=True)
    cast.owner.do("say", text="간식 가져올게요", table_talk=True, idempotency_key="kept")
    cast.owner.do("send", text="/r 2d6+3")
    cast.gm.do("write_notes", field="shared", text="The duke owes us", revision=0)
    twin = cast.other.upload(cast.owner.read(f"characters/{hero}/export/file/"))
    cast.other.do("submit", character=twin)
    cast.gm.do("send_back", character=twin, note="Another name, please")
    cast.other.do("submit", character=twin)


def played(slug):
    """A campaign that three people have pressed their way through, and what its GM is then told."""
    from rules.dice import Dice
    from sheets.models import Webhook
    from tests.cast import Cast
    from tests.conformance.wanderer import Wanderer
    from tests.discord.stand_in import URL
    from tests.sheets.test_showing import picture

    cast, chance = Cast(slug), Random(0)
    scripted(cast)
    people = [Wanderer(person, "ko", chance) for person in (cast.gm, cast.owner, cast.other)]
    for wanderer in people[1:]:
        wanderer.view = f"?character={wanderer.person.character}"
    with patch("sheets.perform.Dice", lambda: Dice(chance)):
        for _step in range(STEPS):
            chance.choice(people).step()
    cast.gm.do("set_portrait", character=cast.owner.character, image=picture())  # now, or the walk would remove it
    cast.gm.do("connect_discord", url=URL, language="ko")
    Webhook.objects.update(not_before="9999-01-01T00:00Z")  # a try at posting would change what is kept
    if slug == "skirmish":  # kept in the middle of a fight
        sides = {cast.owner.take_ready(): 1, cast.other.take_ready(): 2}
        cast.gm.act("end_fight"), cast.gm.do("set_up_fight", sides=sides), cast.gm.do("begin_fight")
    table = f"campaigns/{cast.campaign.id}/"
    sheets = [f"characters/{id}/" for id in cast.campaign.characters.values_list("id", flat=True)]
    paths = [table + each for each in ("", "events/", "notes/", "discord/")]
    paths += [sheet + each for sheet in sheets for each in ("", "ledger/")]
    return {
        "id": str(cast.campaign.id),
        "token": cast.gm.token,
        "answers": {each: cast.gm.read(each) for each in paths},
    }


def freeze(folder, home):
    shell = Shell(home)
    subprocess.run([sys.executable, "-m", "tests.releases.lines", home / "lines.json"], check=True)
    os.environ |= shell.env | {"YESTERSHEET_RATE_LIMITS": "off"}
    open_database("en")
    from django.test import Client

    from rules.games import all_games

    documents = {
        "openapi.json": Client().get("/api/v1/schema/").json(),
        "commands.json": command_line(),
        "documents.json": stored_shapes(),
        "events.json": events_told(),
        "names.json": {"error codes": error_codes(), "variables": variables()},
        "campaigns.json": [played(slug) for slug in all_games()],
    }
    shell.last_line("backup", home / "backup.sqlite3")
    settle()
    files = {name: json.dumps(without_wording(each), ensure_ascii=False).encode() for name, each in documents.items()}
    files["lines.json"] = (home / "lines.json").read_bytes()
    files["backup.sqlite3"] = (home / "backup.sqlite3").read_bytes()
    files["yestersheet.sqlite3"] = (home / "data" / "yestersheet.sqlite3").read_bytes()
    folder.mkdir()  # A release that is already kept is never made again.
    for name, data in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    home = Path(tempfile.mkdtemp())
    freeze(Path(__file__).parent / version("yestersheet"), home)
    shutil.rmtree(home)
