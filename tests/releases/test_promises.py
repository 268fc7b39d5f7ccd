"""Programs written against a release keep working, and what it stored opens whole."""

import gzip
import json
from copy import deepcopy
from pathlib import Path

import httpx
import pytest
from django.test import Client
from django.utils import translation

from campaigns.models import Event
from sheets.drawing import Lines
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from tests.cast import Cast
from tests.releases.surface import api_breaks, command_breaks, command_line, event_breaks, stored_breaks, stored_shapes
from tests.source import error_codes, events_told, variables
from tests.yestersheet.shell import Shell

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/openapi.json.gz"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def kept(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


def lost(was, now, place=""):
    """A later version may add fields, and nothing else."""
    if isinstance(was, dict) and isinstance(now, dict):
        return [each for name in was for each in lost(was[name], now.get(name, "<gone>"), f"{place}.{name}")]
    if isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        return [each for one, other in zip(was, now, strict=True) for each in lost(one, other, f"{place}[]")]
    if place.endswith(".ledger[].reason"):  # a log line put into words, which may be reworded
        was, now = bool(was), now not in ("", "<gone>")
    return [] if was == now else [f"{place}: {was!r} became {now!r}"]


@every_release
def test_the_api_and_the_command_line_break_no_program(release):
    assert [*api_breaks(json.loads(kept(release, "openapi.json")), Client().get("/api/v1/schema/").json())] == []
    assert [*command_breaks(json.loads(kept(release, "commands.json")), command_line())] == []


@every_release
def test_a_stored_document_changes_shape_only_with_an_upgrader(release):
    assert [*stored_breaks(json.loads(kept(release, "documents.json")), stored_shapes())] == []


@every_release
def test_an_event_keeps_its_type_and_its_fields(release):
    assert [*event_breaks(json.loads(kept(release, "events.json")), events_told())] == []


@every_release
@pytest.mark.parametrize("language", ["en", "ko"])
def test_an_old_line_of_every_type_can_be_put_into_words(db, release, language):
    lines = json.loads(kept(release, "lines.json"))
    assert json.loads(kept(release, "events.json")).keys() - {line["type"] for line in lines} == set()
    for slug in {line["game"] for line in lines}:
        cast = Cast(slug)
        words = Lines(Screen(Snapshot.load(cast.campaign.id), cast.gm.seat, {})).words
        event = Event(campaign=cast.campaign, seq=1, actor=cast.gm.seat)
        with translation.override(language):
            assert [
                line for line in lines if line["game"] == slug and not words(line["type"], line["facts"], event)
            ] == []


@every_release
@pytest.mark.parametrize(("kind", "names"), [("error codes", error_codes), ("variables", variables)])
def test_a_public_name_stays(release, kind, names):
    was = set(json.loads(kept(release, "names.json"))[kind])
    assert was and was - set(names()) == set()


@every_release
@pytest.mark.parametrize("stored", ["yestersheet.sqlite3", "backup.sqlite3"])
def test_what_was_stored_opens_whole(release, stored, tmp_path):
    shell = Shell(tmp_path)
    (tmp_path / "data").mkdir()
    if stored == "backup.sqlite3":
        (tmp_path / stored).write_bytes(kept(release, stored))
        shell.last_line("restore", stored)
    else:
        (tmp_path / "data" / stored).write_bytes(kept(release, stored))

    with shell.serving(quiet=False) as server:
        for campaign in json.loads(kept(release, "campaigns.json")):
            headers = {"Authorization": f"Bearer {campaign['token']}"}
            with httpx.Client(base_url=f"{server.url}/api/v1/", headers=headers, timeout=60, trust_env=False) as gm:
                for path, answer in campaign["answers"].items():
                    now = gm.get(path).json()
                    assert lost({**answer, "next": None}, {**now, "next": None}, path) == []
                # Every old line can still be put into words, and play goes on.
                replay = gm.get(f"campaigns/{campaign['id']}/replay.html?whispers=true&bookkeeping=true").text
                assert "A whisper" in replay and "cannot be shown" not in replay
                assert gm.post(f"campaigns/{campaign['id']}/actions/start_scene/", json={}).status_code == 200


def schema_of(part):
    return part["content"]["application/json"]["schema"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda say: say.clear(), "gone"),
        (lambda say: schema_of(say["post"]["requestBody"])["properties"].pop("to_gm"), "to_gm: gone"),
        (lambda say: schema_of(say["post"]["requestBody"])["required"].append("to_gm"), "now required"),
        (lambda say: schema_of(say["post"]["requestBody"])["properties"]["text"].update(maxLength=9), "tighter"),
        (lambda say: schema_of(say["post"]["responses"]["200"])["properties"]["seq"].update(type="string"), "integer"),
        (lambda say: schema_of(say["post"]["requestBody"])["properties"]["to_gm"].update(default=True), "default"),
        (lambda say: schema_of(say["post"]["requestBody"])["properties"]["text"].update(pattern="a"), "pattern"),
        (lambda say: schema_of(say["post"]["requestBody"])["properties"].update(loud={"type": "boolean"}), None),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(change, complaint):
    path, old = "/api/v1/campaigns/{campaign_id}/actions/say/", json.loads(kept(RELEASES[0], "openapi.json"))
    old["paths"] = {path: old["paths"][path]}
    new = deepcopy(old)
    change(new["paths"][path])
    found = [*api_breaks(old, new)]
    assert [complaint in each for each in found] == [True] if complaint else found == []


def test_a_dropped_flag_is_a_break():
    fewer = command_line()
    del fewer["serve"]["properties"]["--port"]
    assert [*command_breaks(command_line(), fewer)] == ["serve --port: gone"]


def test_another_default_for_a_flag_is_a_break():
    moved = command_line()
    moved["serve"]["properties"]["--port"]["default"] = 8080
    assert [*command_breaks(command_line(), moved)] == ["serve --port: has another default"]


def test_an_events_fields_are_read_from_keywords_and_from_a_dictionary():
    source = 'turn.tell("spent", hero, pool=pool, **more); Event("knocked", {"member": name}, audience=(GM,))'
    assert events_told([source]) == {"knocked": ["member"], "spent": ["pool"]}


def test_a_stored_field_is_dropped_only_with_a_new_version():
    new = deepcopy(stored_shapes())
    del new["skirmish state"]["schema"]["properties"]["fight"]
    assert [*stored_breaks(stored_shapes(), new)] == ["skirmish state fight: gone"]
    new["skirmish state"]["version"] += 1
    assert [*stored_breaks(stored_shapes(), new)] == []


def test_a_file_keeps_its_fields_and_their_defaults():
    new = deepcopy(stored_shapes())
    fields = new["tsoy file"]["schema"]["properties"]
    del fields["imbued"]
    fields["gear"]["items"]["properties"]["broken"]["default"] = True
    found = [*stored_breaks(stored_shapes(), new)]
    assert found == ["tsoy file gear[] broken: has another default", "tsoy file imbued: gone"]
