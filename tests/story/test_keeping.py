import json

import pytest
from django.db.models import Sum

from campaigns import seating
from campaigns.models import Campaign, Event
from sheets.models import Character
from sheets.story.downloads import file_name
from tests.cast import Cast, error_of
from tests.sheets.test_showing import picture, portrait
from tests.story.reading import NAME, replay, story, zipped


def delete(person, name="Two Rivers"):
    return person.post(f"campaigns/{person.campaign.id}/delete/", {"name": name})


def test_the_zip_holds_what_the_gm_may_see(cast):
    for person in (cast.owner, cast.other):
        person.do("new_character", name=NAME)
    cast.gm.do("new_npc", name="../Masked")
    cast.gm.do("write_notes", field="private", text="The twist", revision=0)
    cast.owner.do("say", text="for the GM", to_gm=True)
    cast.owner.do("say", text="for Theo", to=cast.other.id)
    files = zipped(cast.gm)
    assert files.keys() == {
        *("characters/b =1+1 @everyone {체력}.json", "characters/b =1+1 @everyone {체력} 2.json", "npcs/Masked.json"),
        *("campaign.json", "notes/shared.txt", "notes/gm.txt", "log.html", "log.jsonl"),
    }
    listed = json.loads(files["campaign.json"])["characters"]
    assert [json.loads(files[each["file"]])["name"] for each in listed] == [NAME, NAME, "../Masked"]
    assert files["notes/gm.txt"] == "The twist"
    assert [json.loads(line) for line in files["log.jsonl"].splitlines()] == cast.gm.events()
    assert "for the GM" in files["log.html"] and "for Theo" not in str(files)
    assert cast.campaign.invite_code not in str(files)
    assert error_of(story(cast.owner, "campaign.zip")) == (403, "gm_only")


def test_a_portrait_lies_beside_its_character_in_the_zip(cast):
    _namesake, hero = cast.other.character, cast.owner.character
    cast.owner.do("set_portrait", character=hero, image=picture())
    pictures = {name: content for name, content in zipped(cast.gm).items() if name.endswith(".webp")}
    assert pictures == {"characters/Garam 2.webp": portrait(cast.gm, hero).content}


@pytest.mark.parametrize(("name", "saved"), [("a/b\\c", "a b c"), ("..", "_"), ("NUL", "_NUL"), ("나리?", "나리")])
def test_a_file_name_can_be_saved_anywhere(name, saved):
    assert file_name(name) == saved


def test_an_archived_campaign_is_read_only_until_it_is_reopened(cast):
    cast.owner.do("say", text="Farewell")
    assert cast.owner.refused("archive_campaign") == (403, "gm_only")
    cast.gm.do("archive_campaign")
    assert cast.owner.refused("say", text="Hello?") == cast.gm.refused("start_session") == (422, "archived")
    assert error_of(cast.outsider.post(f"invites/{cast.campaign.invite_code}/join/")) == (422, "archived")
    assert cast.owner.table()["clock"]["archived"] and "Farewell" in replay(cast.owner)
    assert 'id="archived"' in cast.owner.browser.get(cast.campaign.get_absolute_url()).text
    assert "Two Rivers" in cast.owner.browser.get("/").text.partition('id="archives"')[2]
    cast.other.do("leave")
    cast.gm.do("archive_campaign", archived=False)
    cast.owner.do("say", text="Hello again")


def test_the_invite_of_an_archived_campaign_says_so_before_asking_for_anything(cast):
    cast.gm.do("archive_campaign")
    page = cast.outsider.browser.get(f"/join/{cast.campaign.invite_code}/").text
    assert "Nobody new can join" in page and "I already have a character" in page and "your_name" not in page


def test_a_characters_own_log_offers_no_recap_of_the_table_that_it_left(cast):
    cast.gm.do("start_session")
    cast.gm.do("end_session", awards={cast.owner.character: 2})
    assert "recap-link" in cast.gm.browser.get(cast.campaign.get_absolute_url()).text
    (home,) = cast.owner.do("leave")["campaigns"]
    page = cast.owner.browser.get(f"/c/{home}/", follow=True).text
    assert "Session 1 has ended" in page and "recap-link" not in page


def test_a_player_leaves_with_their_characters_whole_even_after_the_campaign_has_gone(cast):
    hero, draft = cast.owner.character, cast.owner.upload()
    cast.owner.do("write", character=hero, field="private", text="A secret", revision=0)
    cast.gm.do("award_xp", character="all", amount=20, reason="The ford")
    cast.owner.do("advance", character=hero, pool="reason")
    cast.owner.do("roll", character=hero, skill="melee")

    def whole(id):
        ledger = cast.owner.read(f"characters/{id}/ledger/")["results"]
        for entry in ledger:
            entry["event"]["actor"] = entry["event"]["actor"]["name"]
        return cast.owner.sheet(id) | {"campaign": None, "owner": None, "ledger": ledger}

    before = [whole(hero), whole(draft)]
    homes = cast.owner.do("leave")["campaigns"]
    assert error_of(cast.owner.get(f"campaigns/{cast.campaign.id}/")) == (404, "not_found")
    assert cast.gm.table()["characters"] == [] and hero not in str(cast.gm.table()["state"].get("checks"))
    assert cast.gm.get(f"characters/{hero}/").status_code == 404
    assert delete(cast.gm).status_code == 204
    assert [whole(hero), whole(draft)] == before
    assert [Campaign.objects.get(pk=id).kind for id in homes] == ["personal"] * 2
    for character in Character.objects.annotate(earned=Sum("ledger__xp", default=0)):
        assert character.xp == character.earned
    assert "came here from Two Rivers" in cast.owner.browser.get(f"/c/{homes[0]}/", follow=True).text


def test_the_last_gm_cannot_leave_and_a_co_gm_leaves_the_npcs(cast):
    assert cast.gm.refused("leave") == (422, "last_gm")
    cast.gm.do("new_npc", name="Masked")
    cast.gm.do("set_gm", seat=cast.owner.id)
    assert cast.gm.do("leave") == {"campaigns": []}
    assert [each["name"] for each in cast.owner.table()["characters"]] == ["Masked"]


def test_the_page_offers_a_gm_to_leave_only_once_there_is_another(cast):
    page = f"/c/{cast.campaign.id}/keep/"
    alone = cast.gm.browser.get(page).text
    assert "You are its only GM" in alone and "Leave for good" not in alone
    cast.gm.do("set_gm", seat=cast.owner.id)
    assert "Leave for good" in cast.gm.browser.get(page).text


def test_only_the_gm_deletes_and_only_by_name_and_the_players_keep_their_characters(cast):
    hero, own = cast.owner.character, cast.gm.character
    cast.gm.do("say", text="Erased")
    assert error_of(delete(cast.outsider)) == (404, "not_found")
    assert error_of(delete(cast.owner)) == (403, "gm_only")
    assert error_of(delete(cast.gm, "Three Rivers")) == (422, "wrong_name")
    assert delete(cast.gm, " two  RIVERS").status_code == 204
    assert not Campaign.objects.filter(pk=cast.campaign.id) and not Event.objects.filter(type="said")
    assert cast.owner.sheet(hero)["name"] == "Garam" and not Character.objects.filter(pk=own)


def test_the_page_does_the_same(cast):
    page = f"/c/{cast.campaign.id}/keep/"
    assert cast.owner.browser.post(page, {"do": "delete", "name": "Two Rivers"}).status_code == 403
    assert cast.owner.browser.post(page, {"do": "leave"}).url == "/"
    assert "Reopen the campaign" in cast.gm.browser.post(page, {"archived": "true"}, follow=True).text
    refused = cast.gm.browser.post(page, {"do": "delete", "name": "Typo"})
    assert refused.status_code == 422 and 'value="Typo"' in refused.text
    beside = refused.text.partition('value="Typo"')[2]
    assert "autofocus" in beside and "nothing was deleted" in beside
    assert cast.gm.browser.post(page, {"do": "delete", "name": "Two Rivers"}).url == "/"
    assert cast.other.browser.get(page).status_code == 404


def test_a_sheet_offers_no_copy_to_an_archived_campaign(cast):
    old = Cast()
    seating.join(old.campaign.invite_code, cast.owner.user, "Liv")
    menu = f"{cast.campaign.get_absolute_url()}panel/character/?character={cast.owner.character}"
    for archived in (True, False):
        old.gm.do("archive_campaign", archived=archived)
        assert ("Copy to" in cast.owner.browser.get(menu).text) is not archived


def test_an_archived_table_invites_no_new_character_or_player(cast):
    table = cast.campaign.get_absolute_url()
    cast.owner.do("retire", character=cast.owner.character)
    for archived in (True, False):
        cast.gm.do("archive_campaign", archived=archived)
        assert ("?choose" in cast.owner.browser.get(table, follow=True).text) is not archived
        assert ("Bring a character" in cast.other.browser.get(table).text) is not archived
        assert ("Nobody new can join" in cast.gm.browser.get(f"{table}panel/invite/").text) is archived


def test_an_archived_character_of_ones_own_keeps_its_name_on_the_home_page(cast):
    name = cast.owner.sheet()["name"]
    (home,) = cast.owner.do("leave")["campaigns"]
    cast.owner.browser.post(f"/c/{home}/keep/", {"archived": "true"})
    assert name in cast.owner.browser.get("/").text.partition('id="archives"')[2]
