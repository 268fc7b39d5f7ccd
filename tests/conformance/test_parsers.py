"""Whatever is typed or uploaded, the parsers that we wrote give a result or a refusal.

For a longer hunt: FUZZ=100 pytest tests/conformance/test_parsers.py
"""

import json
import os
import re
from random import Random

import pytest
from django.utils.translation import override
from pydantic_core import to_json

from rules.files import read_file
from rules.inputs import parse
from rules.reading import MAX_BYTES
from rules.refusals import Refused
from sheets.actions.npcs import Restat
from sheets.files.formats import FORMATS
from sheets.files.preview import preview
from tests.cast import Cast
from tests.rules.harness import Harness
from tests.yestersheet.shell import ROOT

FUZZ = int(os.environ.get("FUZZ", 1))

COMMANDS = ["/r 2d6+3 Luck", "/gr d20-1", "3d6>=10", "/w Owner hello", "/as Guard: halt", "/me bows", "/r 4d6kh3"]
COMMANDS += ["/r melee +1 -2", "/r 근접 +1", "/r mettle +2", "/r valour rB >=4 @5", "/r hit +2 -1", "/r damage 1"]
NOTATIONS = {
    "write_weapon": ["Hatchet 8 1d8 10-20", "활 6 + 2d6 (3, 15~20) 원거리 사거리 +4"],
    "paste_gifts": ["Flame / rite, dead / 적적 / any time / Burns one foe", "불꽃\t술식\t적2 청\t\t효과\n둘 | 보조"],
}
SCRAPS = [
    *'0019dDㅇ+-−*/<>=≥@~,;:：·、|｜()[]{}"\\.%_ \t\n\0²①٣１ﷺßİ\u200b\u202e\ud800😀',
    "{0}",
    "1e9",
    "00",
    "d0",
    "0d",
]
SCRAPS += ["9" * 12, "9" * 150, "9" * 4_400, "null", "true", "-1", "1.5", "NaN", "1e999", '"\\ud800"', "[]", "{}"]
# A pattern that backtracks would not finish on one of these.
RUNS = [
    "1",
    " ",
    "1 ",
    "1d",
    "d1+",
    "+1",
    "+ ",
    "1,",
    "1-",
    "a ",
    "/",
    "/*",
    '"',
    '\\"',
    ", ",
    "[]",
    "`",
    "ﷺ",
    "\u0301",
]


def mangled(chance, text):
    parts = re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) or [""]
    for _change in range(chance.randint(1, 3)):
        at = chance.randrange(len(parts))
        scrap = chance.choice(SCRAPS)
        parts[at] = chance.choice(["", scrap, scrap, parts[at] + scrap, parts[at] * 2, chance.choice(parts)])
    return "".join(parts)


def variants(examples, lengths, tries=150):
    chance = Random(0)
    yield from examples
    for _try in range(tries * FUZZ):
        yield mangled(chance, chance.choice(examples))
    for run in RUNS:
        for length in lengths:
            yield examples[0][:3] + run * ((length - 4) // len(run)) + "!"


def taken(read, texts):
    """How many were accepted. Anything but a refusal fails the test, naming its text."""
    count = 0
    for text in texts:
        try:
            to_json(read(text))
            count += 1
        except Refused as refused:
            to_json(refused.refusal.as_json())
        except Exception as error:
            error.add_note(ascii(text[:3_000]))
            raise
    return count


def test_commands_and_notations(system):
    table = Harness(system)
    hero = table.ready(table.owner, next(iter(system.ready_characters(system.preset()))))
    start = table.table
    for name, examples in ({"send": COMMANDS} | NOTATIONS).items():

        def read(text, name=name):
            table.table = start
            return table.do(table.gm, name, character=hero, text=text), table.table

        assert name not in table.actions or taken(read, variants(examples, [200, 2_000])) > 1


@pytest.mark.parametrize("modifier", ["+50 +50", "-50 -50"])
def test_a_modifier_out_of_range_is_refused_in_korean_alone(system, modifier):
    table = Harness(system)
    hero = table.ready(table.owner)
    roll = system.package.commands.rollable(table.table, table.table.characters[hero])[0].name
    with override("ko"):
        message = str(table.refusal(table.owner, "send", text=f"/r {roll} {modifier}").message)
    assert re.search(r"\d", message) and not re.search("[a-z]", message), message


def test_an_npcs_line(system):
    rules = system.preset()

    def read(text):
        sheet = system.npc_sheet(
            parse(Restat, {"character": "x", "stats": text}).stats, system.blank_sheet(rules), rules
        )
        return system.sheet.model_validate(sheet.model_dump(mode="json")), system.npc_stats(sheet, rules)

    assert taken(read, variants([str(system.npc_example)], [1_000])) > 1


def test_a_character_file(system, db):
    cast = Cast(system.slug)
    written = json.dumps(cast.owner.read(f"characters/{cast.owner.character}/export/file/"), ensure_ascii=False)

    def read(text):
        found, who = preview(read_file(text.encode(errors="surrogatepass")), system, system.preset())
        return found, [len(format.write(who)) for format in FORMATS.values()]

    assert taken(read, variants([written], [MAX_BYTES // 64], tries=60)) > 1


def test_whatever_is_asked_of_a_panel(system, db):
    """A panel's address can be stale or edited, and its template reads the query by hand."""
    cast, chance = Cast(system.slug), Random(0)
    cast.gm.do("new_npc", name="Guard", shown=True)
    odd = ["", "0", "1", "99", "-1", "x", "²", "\0", "9" * 5_000, "1-1", "__class__", "vigor", "weapons", "{0}"]
    own, shared = (sorted((ROOT / "templates" / each).rglob("*.html")) for each in (f"games/{system.slug}", "panels"))
    asked = re.findall(
        r'(?:query\.get\("|query\.|s\.number\(")(\w+)', "".join(each.read_text("utf-8") for each in own + shared)
    )
    crashes = {}
    for address in ["updates/"] + [f"panel/{each.stem}/" for each in own + shared if each.parent.name == "panels"]:
        for _try in range(FUZZ):
            query = {name: chance.choice(odd) for name in sorted(set(asked)) if chance.random() < 0.5}
            query["character"] = chance.choice([cast.owner.character] * 3 + ["x"])
            try:
                chance.choice([cast.gm, cast.owner]).browser.get(cast.campaign.get_absolute_url() + address, query)
            except Exception as error:
                crashes[address, repr(error)[:200]] = {name: value[:20] for name, value in query.items()}
    assert not crashes
