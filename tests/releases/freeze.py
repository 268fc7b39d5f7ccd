"""Keeps this version's surface and data for every later one to honour: `python -m tests.releases.freeze`."""

import gzip
import json
import os
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.releases.surface import command_line
from tests.yestersheet.shell import Shell
from yestersheet.database import open_database, settle

STEPS = 250
WORDING = {"description", "summary", "title", "message"}


def without_wording(value):
    """Sentences may be reworded at any time."""
    if isinstance(value, dict):
        kept = {name: each for name, each in value.items() if not (name in WORDING and isinstance(each, str))}
        return {name: without_wording(each) for name, each in kept.items()}
    return [without_wording(each) for each in value] if isinstance(value, list) else value


def played(slug):
    """A campaign that three people have pressed their way through, and what its GM is then told."""
    from rules.dice import Dice
    from tests.cast import Cast
    from tests.conformance.wanderer import Wanderer

    cast, chance = Cast(slug), Random(0)
    cast.gm.do("start_session")
    cast.owner.do("write", character=cast.owner.character, field="private", text="비밀 메모", revision=0)
    cast.owner.do("say", text="A whisper", to_gm=True)
    people = [Wanderer(person, "ko", chance) for person in (cast.gm, cast.owner, cast.other)]
    for wanderer in people[1:]:
        wanderer.view = f"?character={wanderer.person.character}"
    with patch("sheets.perform.Dice", lambda: Dice(chance)):
        for _step in range(STEPS):
            chance.choice(people).step()
    table = f"campaigns/{cast.campaign.id}/"
    sheets = [f"characters/{id}/" for id in cast.campaign.characters.values_list("id", flat=True)]
    paths = [table, table + "events/", table + "notes/", *sheets, *(sheet + "ledger/" for sheet in sheets)]
    return {
        "id": str(cast.campaign.id),
        "token": cast.gm.token,
        "answers": {each: cast.gm.read(each) for each in paths},
    }


def freeze(folder, home):
    shell = Shell(home)
    os.environ |= shell.env | {"YESTERSHEET_RATE_LIMITS": "off"}
    open_database("en")
    from django.test import Client

    from rules.games import all_games

    documents = {
        "openapi.json": Client().get("/api/v1/schema/").json(),
        "commands.json": command_line(),
        "campaigns.json": [played(slug) for slug in all_games()],
    }
    shell.last_line("backup", home / "backup.sqlite3")
    settle()
    files = {name: json.dumps(without_wording(each), ensure_ascii=False).encode() for name, each in documents.items()}
    files["backup.sqlite3"] = (home / "backup.sqlite3").read_bytes()
    files["yestersheet.sqlite3"] = (home / "data" / "yestersheet.sqlite3").read_bytes()
    folder.mkdir()  # A release that is already kept is never made again.
    for name, data in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    home = Path(tempfile.mkdtemp())
    freeze(Path(__file__).parent / version("yestersheet"), home)
    shutil.rmtree(home)
