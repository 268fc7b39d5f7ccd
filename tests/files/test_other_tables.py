import json
import re
import unicodedata
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import translation

from rules.abroad.portrayal import Portrayal, portray
from rules.abroad.shape import Described, Entries, Entry, Gauge, Roll, Value, Values
from rules.files import Notes, open_file, read_envelope, to_file
from rules.games import all_games, game
from rules.table import Character
from sheets.files.formats import FORMATS, palette
from tests import bcdice
from tests.cast import Cast, sample

NAME = "<b>=1+1 @everyone {체력}"


def everyone(system):
    rules = system.preset()
    for sheet in (system.blank_sheet(rules), *(each.sheet for each in system.ready_characters(rules).values())):
        file = to_file(Character(id="1", owner="1", name=NAME, sheet=sheet), system, rules, Notes(), [])
        yield portray(file, sheet, system, rules)


def expanded(commands, numbers):
    assert len(dict(numbers)) == len(numbers), "labels repeat"
    return re.sub("[{｛](.*?)[}｝]", lambda found: str(dict(numbers)[found[1]]), commands).splitlines()


def ccfolia_lines(who):
    data = json.loads(FORMATS["ccfolia"].write(who))["data"]
    assert data["name"] == who.name
    assert all(type(each["value"]) is type(each["max"]) is int for each in data["status"])
    assert all(type(each["value"]) is str for each in data["params"])
    return expanded(data["commands"], [(each["label"], each["value"]) for each in data["status"] + data["params"]])


def xml_in(zipped):
    return ElementTree.fromstring(ZipFile(BytesIO(zipped)).read("data.xml"))


def udonarium_lines(who):
    root = xml_in(FORMATS["udonarium"].write(who))
    assert [each.get("name") for each in root.find("data[@name='character']")] == ["image", "common", "detail"]
    assert root.findtext(".//data[@name='common']/data[@name='name']") == who.name
    assert root.find("chat-palette").get("dicebot") == who.sheet.dice_bot
    numbers = [(each.get("name"), each.get("currentValue", each.text)) for each in root.iter("data")]
    return expanded(root.findtext("chat-palette"), numbers)


@pytest.mark.parametrize("slug", all_games())
def test_bcdice_takes_every_line_and_the_three_palettes_roll_alike(slug):
    alike = set()
    for language in ("en", "ko"):
        with translation.override(language):
            for who in everyone(game(slug)):
                plain = FORMATS["palette"].write(who).splitlines()
                alike |= {*zip(plain, ccfolia_lines(who), udonarium_lines(who), strict=True)}
    lines = sorted({line for three in alike for line in three})
    answers = dict(zip(lines, bcdice.run(who.sheet.dice_bot, [(line, [3, 2, 4, 3]) for line in lines]), strict=True))
    assert lines and [line for line in lines if not answers[line]] == []
    for three in alike:
        assert len({answers[line].text.rpartition("＞")[2] for line in three}) == 1, three


def test_the_samples_rolls():
    system = game("tsoy")
    file = read_envelope(sample())
    with translation.override("ko"):
        who = portray(file, open_file(file, system, system.preset()).sheet, system, system.preset())
        rolls = [line for line in palette.write(who).splitlines() if "영향력" in line]
    totals = [answer.text.split()[-1] for answer in bcdice.run("DiceBot", [(line, [6, 1, 4]) for line in rolls])]
    assert (rolls[0], totals) == ("2D6+3 영향력", ["10", "13", "8"])


def test_a_label_never_expands_repeats_or_takes_udonariums_own():
    names = [NAME, NAME, "｛체력｝", "체력", "name", "Ｓize", "a\ufffe&"]
    values = [Value(name, number) for number, name in enumerate(names)]
    entries = [Entries("common", [Entry(name, [NAME]) for name in names[:-1]])]
    rolls = [Roll("2D6", each.name, each) for each in values]
    who = Portrayal(NAME, "", "", Described([Gauge("체력", 77, 99)], [Values(NAME, values)], entries, rolls), [], [])
    for lines in (ccfolia_lines(who), udonarium_lines(who), palette.write(who).splitlines()):
        assert [line.split()[0] for line in lines] == [f"2D6+{number}" for number in range(len(names))]
        assert lines[0] == "2D6+0 <b>=1+1 @everyone (체력)"


def test_a_name_stays_text_and_the_private_note_stays_home(any_cast):
    owner = any_cast.owner
    file = owner.sheet() | {"name": unicodedata.normalize("NFD", NAME), "notes": {"private": "traitor", "notes": NAME}}
    hero = owner.upload(file)
    written = {to: owner.get(f"characters/{hero}/export/{to}/") for to in FORMATS}
    assert written["text"].text.startswith(NAME + "\n")
    assert written["ccfolia"].json()["data"]["name"] == NAME
    assert written["ccfolia"].json()["data"]["externalUrl"].endswith(f"?character={hero}")
    xml = ElementTree.tostring(xml_in(written["udonarium"].content), "unicode")
    pages = [owner.browser.get(f"/characters/{hero}/{view}/").text for view in ("print", "other-tables")]
    for markup in (xml, *pages):
        assert "&lt;b&gt;=1+1 @everyone {체력}" in markup and "<b>=" not in markup
    assert not any("traitor" in each for each in (xml, *pages, written["text"].text, written["ccfolia"].text))
    assert all(
        re.fullmatch(r"attachment; filename\*=utf-8''[\w%.]+", each["Content-Disposition"]) for each in written.values()
    )


def test_a_draft_prints_no_number_for_a_stat_that_has_none_yet(db):
    owner = Cast("starfarers").owner
    stats = [
        re.findall("<dd>(.*?)</dd>", re.search('class="values.*?</section>', page, re.DOTALL)[0])
        for id in (owner.do("new_character")["character"], owner.character)
        for page in [owner.browser.get(f"/characters/{id}/print/").text]
    ]
    assert stats[0] == [""] * 5
    assert "0" in stats[1] and "" not in stats[1]


def test_a_blank_sheet_needs_no_account_and_holds_no_values(any_cast):
    anyones = Client().get(f"/blank-sheet/{any_cast.campaign.game}/").text
    assert set(re.findall("<dd>(.*?)</dd>", anyones)) == {""}
    ours = f"{any_cast.campaign.get_absolute_url()}blank-sheet/"
    assert any_cast.other.browser.get(ours).text.partition("<main")[2] == anyones.partition("<main")[2]
    assert any_cast.outsider.browser.get(ours).status_code == 404
