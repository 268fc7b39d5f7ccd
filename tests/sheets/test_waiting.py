import pytest

from rules.actions import GM
from sheets.snapshot import PAGE


def update(person, **query):
    return person.browser.get(f"{person.campaign.get_absolute_url()}updates/", query).json()


def awaited(cast):
    """Who is told so, which the table and the home page must agree on."""
    people = {"gm": cast.gm, "owner": cast.owner, "other": cast.other}
    at_table = {name for name, person in people.items() if update(person)["waiting"]}
    assert at_table == {name for name, person in people.items() if "Waiting for you" in person.browser.get("/").text}
    return at_table


def test_the_inbox_waits_for_the_gm_and_a_returned_build_for_its_player(cast):
    draft = cast.owner.upload()
    assert awaited(cast) == set()
    cast.owner.do("submit", character=draft)
    assert awaited(cast) == {"gm"}
    cast.gm.do("send_back", character=draft, note="Another name, please")
    assert awaited(cast) == {"owner"}


@pytest.mark.parametrize("who", ["gm", "other"])
def test_the_game_says_whom_play_waits_for(cast, monkeypatch, who):
    seat = GM if who == "gm" else cast.other.id
    monkeypatch.setattr(cast.campaign.system, "awaited", lambda table: {seat})
    assert awaited(cast) == {who}


def test_the_gm_is_awaited_in_place_of_a_removed_player(cast):
    cast.gm.do("call_check", characters=[cast.other.character], skill="melee")
    assert not update(cast.gm)["waiting"]
    cast.gm.do("remove_member", seat=cast.other.id)
    assert update(cast.gm)["waiting"]


def test_table_talk_pushes_no_story_off_the_page(cast):
    cast.gm.do("say", text="Once upon a time")
    for number in range(PAGE + 1):
        cast.other.do("say", text=f"chatter {number}.", table_talk=True)
    fresh = update(cast.owner)
    assert "Once upon a time" in fresh["log"] and "chatter" not in fresh["log"]
    assert "chatter 1." in fresh["table_talk"] and "chatter 0." not in fresh["table_talk"]


def test_a_page_that_was_away_is_sent_the_deletion_and_never_the_text(cast):
    cast.other.do("say", text="regrettable")
    seen = update(cast.owner)
    cast.other.do("delete_speech", seq=cast.other.seq)
    log = update(cast.owner, since=seen["seq"], drawn=f"log:{seen['digests']['log']}")["log"]
    assert log.count('class="line') == 1 and f'id="line-{seen["seq"]}"' in log and "regrettable" not in log


def test_a_players_chat_box_knows_nothing_of_an_npc(cast):
    cast.gm.do("new_npc", name="Gaidon", stats="Melee 9")
    [npc] = [each["id"] for each in cast.gm.table()["characters"]]
    assert "Gaidon" not in str(update(cast.owner))
    address = f"{cast.campaign.get_absolute_url()}panel/completions/?character={npc}"
    assert "Melee" in cast.gm.browser.get(address).text and "Melee" not in cast.owner.browser.get(address).text
