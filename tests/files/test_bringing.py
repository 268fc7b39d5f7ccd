import json
import re
import unicodedata
from html import unescape
from pathlib import Path
from uuid import uuid4

import jsonschema
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns import seating
from rules import files
from rules.inputs import LINE_LENGTH, NOTE_LENGTH
from sheets.files.whole import import_file
from sheets.models import Character
from tests.cast import Cast, Person, error_of, sample
from tests.sheets.test_showing import picture, portrait


def exported(person, character=None):
    return person.read(f"characters/{character or person.character}/export/file/")


def elsewhere(person, **house_rules):
    """The same person, as a player at a second table of the same game."""
    campaign = Cast(person.campaign.game, **house_rules).campaign
    seating.join(campaign.invite_code, person.user, "Visitor")
    return Person("Visitor", campaign, person.user)


def page(person):
    return f"{person.campaign.get_absolute_url()}bring/"


def hidden_fields(html):
    form = html.partition('id="preview"')[2].partition("</form>")[0]
    return {name: unescape(value) for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)}


def test_export_import_export_gives_the_same_file(any_cast):
    owner = any_cast.owner
    any_cast.gm.do("award_xp", character=owner.character, amount=7, reason="A <fine> speech")
    owner.do("write", character=owner.character, field="private", revision=0, text="비밀\n둘째 줄")
    field = owner.do("add_field", character=owner.character, label="Debts")["field"]
    owner.do("write", character=owner.character, field=field, revision=0, text="Three crowns")
    file = exported(owner)
    assert "A <fine> speech" in file["ledger"][-1]["reason"] and file["notes"]["private"]
    assert not {"id", "owner", "status", "campaign"} & file.keys()

    visitor = elsewhere(owner, starting_xp=30)
    copy = visitor.upload(file)
    assert exported(visitor, copy) == file
    assert exported(owner, owner.upload(exported(visitor, copy))) == file
    assert (visitor.sheet(copy)["status"], visitor.sheet(copy)["xp"]) == ("draft", 7)
    ledger = visitor.browser.get(f"{visitor.campaign.get_absolute_url()}panel/ledger/", {"character": copy}).text
    assert "The imported ledger" in ledger and "A &lt;fine&gt; speech" in ledger

    schema = Client().get(f"/api/v1/games/{any_cast.campaign.game}/character-schema/").json()
    jsonschema.validate(file, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(file | {"sheet": {"no_such_field": 3}}, schema)


def test_a_character_with_every_text_full_comes_back_by_page_and_by_api(cast):
    full = "🎲" * NOTE_LENGTH
    file = exported(cast.owner) | {
        "notes": dict.fromkeys(files.Notes.model_fields, full) | {"concept": full[:LINE_LENGTH]},
        "fields": [{"label": str(number), "text": full} for number in range(files.MOST_OWN_FIELDS)],
        "ledger": [{"xp": 1, "reason": full[:LINE_LENGTH], "at": "2026-01-02T03:04:05Z"}] * files.LONGEST_LEDGER,
        "xp": files.LONGEST_LEDGER,
    }
    hero = import_file(files.read_envelope(file), cast.owner.seat, None)
    saved = cast.owner.get(f"characters/{hero}/export/file/").content

    shown = cast.other.browser.post(page(cast.other), {"file": SimpleUploadedFile("a.json", saved)})
    by_page = re.search("character=(.*?)&", cast.other.browser.post(page(cast.other), hidden_fields(shown.text)).url)[1]
    by_api = cast.other.post(f"campaigns/{cast.campaign.id}/characters/", saved).json()["id"]
    assert exported(cast.other, by_page) == exported(cast.other, by_api) == file


def test_the_schema_takes_the_hand_written_sample(cast):
    schema = cast.outsider.read("games/tsoy/character-schema/")
    assert list(jsonschema.Draft202012Validator(schema).iter_errors(sample())) == []


def test_a_character_with_no_advance_yet_keeps_its_xp_and_gets_no_second_grant(cast):
    draft = cast.owner.upload()
    cast.gm.do("approve", character=draft, revision=1)
    cast.gm.do("award_xp", character=draft, amount=7)
    assert cast.other.sheet(cast.other.upload(exported(cast.owner, draft)))["xp"] == 57


def test_a_files_ledger_says_what_the_first_points_were_for(cast):
    granted, spent = (line["reason"] for line in exported(cast.owner)["ledger"])
    assert (granted, spent) == ("Starting XP", "Spent on the advances that this ready character came with")


def test_a_ledger_must_add_up(cast):
    response = cast.owner.post(f"campaigns/{cast.campaign.id}/characters/", exported(cast.owner) | {"xp": 999})
    assert error_of(response) == (400, "ledger_mismatch")


def test_the_oldest_lines_of_a_long_ledger_become_one(cast, monkeypatch):
    monkeypatch.setattr(files, "LONGEST_LEDGER", 3)
    for amount in (1, 2, 3):
        cast.gm.do("award_xp", character=cast.owner.character, amount=amount)
    assert [line["xp"] for line in exported(cast.owner)["ledger"]] == [1, 2, 3]
    assert exported(cast.owner)["ledger"][0]["reason"] == "Everything earlier"


def test_a_home_made_skill_travels_with_the_sheet(cast):
    skill = cast.gm.do("add_skill", name="Sailing", category="outdoor", pool="vigor")["id"]
    file = sample()
    file["sheet"]["skills"][skill] = file["sheet"]["skills"].pop("animal_ken")
    file = exported(cast.owner, cast.owner.upload(file))
    assert file["sheet"]["own_skills"][skill]["name"] == "Sailing"
    visitor = elsewhere(cast.owner)
    copy = visitor.upload(file)
    assert exported(visitor, copy) == file
    assert "skill_unknown" in [problem["code"] for problem in visitor.sheet(copy)["problems"]]
    assert "2D6+2 Sailing" in visitor.get(f"characters/{copy}/export/palette/").text


def test_who_may_export_what(cast):
    hero = cast.owner.character
    cast.owner.do("write", character=hero, field="private", revision=0, text="A traitor")
    assert exported(cast.gm, hero)["notes"]["private"] == "A traitor"
    assert exported(cast.other, hero)["notes"]["private"] == ""
    npc = cast.gm.take_ready()
    Character.objects.filter(pk=npc).update(status="npc")
    for person, character in ((cast.outsider, hero), (cast.owner, npc)):
        assert error_of(person.get(f"characters/{character}/export/file/")) == (404, "no_character")
        for view in ("print", "other-tables"):
            assert person.browser.get(f"/characters/{character}/{view}/").status_code == 404
    assert Client().get(f"/characters/{hero}/print/").status_code == 404
    assert error_of(cast.owner.get(f"characters/{hero}/export/pdf/")) == (404, "no_format")
    assert cast.outsider.browser.get(page(cast.owner)).status_code == 404


def test_copying_is_for_ones_own_character_and_ones_own_tables(cast):
    visitor, path = elsewhere(cast.owner), f"characters/{cast.owner.character}/copy/"
    to = {"campaign": str(visitor.campaign.id)}
    first, again = (cast.owner.post(path, to, "once").json() for _tap in range(2))
    assert first["id"] == again["id"] and (first["status"], first["owner"]) == ("draft", visitor.id)
    assert exported(visitor, first["id"]) == exported(cast.owner)
    assert error_of(cast.other.post(path, to)) == (404, "not_found")
    for person in (cast.other, cast.gm):
        assert error_of(person.post(path, {"campaign": str(cast.campaign.id)})) == (403, "not_yours")


def test_a_repeated_copy_gets_the_first_though_the_original_has_changed(cast):
    hero, to = cast.owner.character, {"campaign": str(elsewhere(cast.owner).campaign.id)}
    first = cast.owner.post(f"characters/{hero}/copy/", to, "once").json()
    cast.gm.do("award_xp", character=hero, amount=1)
    assert cast.owner.post(f"characters/{hero}/copy/", to, "once").json() == first
    assert error_of(cast.owner.post(f"characters/{cast.owner.take_ready()}/copy/", to, "once")) == (409, "key_reused")


def test_the_portrait_comes_with_a_copy_and_is_printed(cast):
    hero, visitor = cast.owner.character, elsewhere(cast.owner)
    cast.owner.do("set_portrait", character=hero, image=picture())
    copy = cast.owner.post(f"characters/{hero}/copy/", {"campaign": str(visitor.campaign.id)}).json()["id"]
    address = re.search('<img class="portrait" src="(.*?)"', visitor.browser.get(f"/characters/{copy}/print/").text)[1]
    assert copy in address and visitor.browser.get(address).content == portrait(cast.owner, hero).content


def test_the_sheet_and_the_other_table_both_offer_the_copy(cast):
    hero, visitor = cast.owner.character, elsewhere(cast.owner)
    menu = f"{cast.campaign.get_absolute_url()}panel/character/?character={hero}"
    assert page(visitor) in cast.owner.browser.get(menu).text
    assert page(visitor) not in cast.gm.browser.get(menu).text
    assert hero in visitor.browser.get(page(visitor)).text
    form = {"once": uuid4(), "character": hero}
    assert len({visitor.browser.post(page(visitor), form).url for _tap in range(2)}) == 1
    assert visitor.campaign.characters.count() == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_an_upload_is_previewed_and_then_imported_once(cast, encoding):
    name = "서린" if encoding == "cp949" else unicodedata.normalize("NFD", "서린")
    text = json.dumps(sample() | {"name": name}, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    shown = cast.owner.browser.post(page(cast.owner), {"file": SimpleUploadedFile("a.json", text.encode(encoding))})
    assert "It keeps to the rules." in shown.text and not Character.objects.exists()
    for _tap in range(2):
        assert cast.owner.browser.post(page(cast.owner), hidden_fields(shown.text)).status_code == 302
    assert list(Character.objects.values_list("name", "status", "xp")) == [("서린", "draft", 50)]


def test_a_dead_fighter_is_shown_dead_in_the_preview_and_on_paper(db):
    owner, file = Cast("skirmish").owner, json.loads((Path(__file__).parent / "frozen/skirmish-1.json").read_bytes())
    file["sheet"]["condition"]["dead"] = True
    assert "Dead" in owner.browser.post(page(owner), {"text": json.dumps(file)}).text
    fighter = owner.do("import_character", file=file)["character"]
    assert "Dead" in owner.browser.get(f"/characters/{fighter}/print/").text
    assert "(Dead)" in owner.get(f"characters/{fighter}/export/text/").text


def test_the_preview_names_every_problem(cast):
    found = cast.owner.post(f"campaigns/{cast.campaign.id}/characters/preview/", sample("illegal")).json()
    assert (len(found["problems"]), found["xp"], found["new"]) == (5, 50, True)
    html = cast.owner.browser.post(page(cast.owner), {"text": json.dumps(sample("illegal"))}).text
    assert all(problem["message"] in html for problem in found["problems"])
    assert not Character.objects.exists()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "Choose a file, or paste its text"),
        ('{\n"format" 1}', "line 2, column 10"),
        ("[" * 99, "nested"),
        (json.dumps(sample() | {"version": 2}), "newer"),
        (json.dumps(sample() | {"game": "skirmish"}), "This character is for"),
        (json.dumps(sample() | {"sheet": {"skills": {"sway": "x"}}}), "sheet.skills.sway"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_pasted(cast, text, named):
    response = cast.owner.browser.post(page(cast.owner), {"text": text})
    assert response.status_code in (400, 422) and named in response.text
    assert f">{text}</textarea>" in unescape(response.text)


@pytest.mark.parametrize("address", ["export/udonarium/", "portrait/"])
def test_another_kind_of_file_is_called_what_it_is(cast, address):
    cast.owner.do("set_portrait", character=cast.owner.character, image=picture())
    file = SimpleUploadedFile("a", cast.owner.get(f"characters/{cast.owner.character}/{address}").content)
    response = cast.owner.browser.post(page(cast.owner), {"file": file})
    assert response.status_code == 400 and "This is a picture, a PDF or a zip." in response.text


def test_a_closed_server_does_not_offer_strangers_what_it_would_refuse(db, settings):
    assert 'href="/bring/"' in Client().get("/").text
    settings.CREATION_CODE = "open sesame"
    assert 'href="/bring/"' not in Client().get("/").text


def test_the_invite_leads_straight_to_bringing_a_character(cast):
    invite, browser = f"/join/{cast.campaign.invite_code}/", Client()
    assert 'name="bring"' in browser.get(invite).text
    assert browser.post(invite, {"your_name": "Nari", "bring": "true"}).url == page(cast.owner)


def test_a_file_opens_with_no_campaign(db):
    browser = Client()
    form = hidden_fields(browser.post("/bring/", {"text": json.dumps(sample())}).text)
    assert "서린 Zoë" in browser.post("/bring/", form, follow=True).text
    browser.post("/bring/", form)
    assert Character.objects.get().campaign.kind == "personal"
