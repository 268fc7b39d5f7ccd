import unicodedata

import pytest
from django.utils import translation

from rules.games import all_games, game
from rules.games.tsoy.key_list import KEYS
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.skills import SKILLS
from sheets.reference import look_up
from tests.cast import error_of


def entries(system, preset=None, query=""):
    return look_up(system.package.reference.sections(system.preset(preset)), query)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("운동신경", "athletics"),
        ("야외생존술", "woodscraft"),
        (unicodedata.normalize("NFD", "영향"), "sway"),
        ("ＳＷＡＹ", "sway"),
        ("aim", "aim"),
        ("  stay-UP ", "stay_up"),
        ("본때", "pain"),
        ("선물 주사위", "gift_dice"),
        ("무장 해제", "disarm"),
        ("vow key", "vow"),
        ("pockets locks", "theft"),
    ],
)
def test_search_is_forgiving_in_either_language(language, typed, first):
    with translation.override(language):
        assert first in [entry.id for entry in entries(game("tsoy"), query=typed)[:1]]


@pytest.mark.parametrize("system", all_games().values(), ids=all_games())
def test_entries_have_their_own_ids_and_name_real_settings(system):
    for preset in system.presets:
        found = entries(system, preset)
        assert len({entry.id for entry in found}) == len(found)
        assert {name for entry in found for name in entry.settings} <= system.preset().declared().keys()


def test_it_has_every_skill_secret_and_key():
    assert {*SKILLS, *SECRETS, *KEYS} <= {entry.id for entry in entries(game("tsoy"))}


def test_it_follows_the_campaign(cast):
    def found(query):
        return cast.owner.read(f"campaigns/{cast.campaign.id}/reference/", q=query)["results"]

    assert [row[0] for row in found("checks")[0]["rows"]] == [
        *("≤ 7", "8–10", "11–13", "14–15", "16–17", "18–19", "20–21", "22")
    ]
    assert not found("gunnery")
    cast.gm.do("set_house_rules", preset="english", settings={"xp_per_advance": 7})
    cast.gm.do("rename_skill", skill="aim", name="Gunnery")
    cast.gm.do("keep_key", own_key={"name": "Key of Home", "shape": "motivation", "buyoff": "Leave for good"})
    assert found("checks")[0]["rows"][1] == ["9–10", "1 · Mediocre"]
    assert found("advances")[0]["text"][0].startswith("For 7 XP")
    assert [each["id"] for each in found("gunnery")] == ["aim"]
    assert found("key of home")[0]["rows"][-1] == ["Buyoff", "Leave for good"]


def test_members_read_the_house_rules_and_outsiders_nothing(cast):
    cast.gm.do("set_house_rules", settings={"starting_xp": 20})
    listed = cast.other.read(f"campaigns/{cast.campaign.id}/house-rules/")
    assert {"name": "starting_xp", "value": 20, "least": 0, "most": 1000}.items() <= listed["results"][0].items()
    assert len(listed["presets"]["english"]) == 7
    for path in ("house-rules", "reference"):
        assert error_of(cast.outsider.get(f"campaigns/{cast.campaign.id}/{path}/"))[0] == 404


def test_starting_xp_is_for_new_characters_only(cast):
    old = cast.owner.upload()
    cast.gm.do("set_house_rules", settings={"starting_xp": 20})
    assert [cast.owner.sheet(id)["xp"] for id in (old, cast.owner.upload())] == [50, 20]


@pytest.mark.parametrize(("language", "typed", "found"), [("ko", "pockets", "도둑질"), ("en", "운동신경", "Athletics")])
def test_the_page_searches_the_other_language_too(cast, language, typed, found):
    address = f"{cast.campaign.get_absolute_url()}panel/reference/"
    assert (
        f"<b>{found}</b>" in cast.owner.browser.get(address, {"q": typed}, headers={"Accept-Language": language}).text
    )


@pytest.mark.parametrize(
    ("slug", "typed", "term"),
    [("starfarers", "워프", "초광속"), ("skirmish", "크리티컬", "치명타"), ("amadeus", "HP", "vitality")],
)
def test_an_everyday_word_finds_what_the_rules_own_does(slug, typed, term):
    own = {entry.id for entry in entries(game(slug), query=term)}
    assert own and own <= {entry.id for entry in entries(game(slug), query=typed)}
