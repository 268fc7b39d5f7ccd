import pytest
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Token
from accounts.tokens import MOST_TOKENS
from rules.games import all_games
from sheets.actions import actions_of

NEW = "/account/tokens/new/"


def works(secret):
    return Client().get("/api/v1/campaigns/", headers={"Authorization": f"Bearer {secret}"}).status_code == 200


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(cast):
    made = cast.owner.browser.post(NEW, {"name": "<b>Dice bot"})
    secret = LexborHTMLParser(made.text).css_first("#token").attributes["value"]
    account = cast.owner.browser.get("/account/").text
    assert works(secret) and "no-store" in made["Cache-Control"] and "&lt;b&gt;Dice bot" in account
    assert secret not in account + str(Token.objects.values())

    revoke = LexborHTMLParser(account).css_first("#tokens form").attributes["action"]
    cast.other.browser.post(revoke)
    assert works(secret)
    cast.owner.browser.post(revoke)
    assert not works(secret)


def test_a_reload_makes_no_second_token_and_there_is_a_limit(cast):
    def make(name):
        return cast.owner.browser.post(NEW, {"name": name}).status_code

    assert [make("Bot"), make(" bot "), make("")] == [200, 422, 400]
    assert [make(number) for number in range(MOST_TOKENS)][-2:] == [200, 422]


def test_a_token_cannot_make_another(cast):
    assert cast.owner.program.post(NEW, {"name": "More"}).url == "/sign-in/"


@pytest.mark.parametrize("slug", all_games())
def test_the_reference_lists_every_action_with_its_own_fields_and_loads_nothing_from_elsewhere(slug, client, db):
    page = LexborHTMLParser(client.get("/docs/api/", {"game": slug}).text)
    listed = {each.css_first("b").text(): {dt.text() for dt in each.css("dt")} for each in page.css("#actions details")}
    actions = actions_of(all_games()[slug])
    assert listed.keys() == actions.keys()
    assert all(action.input.model_fields.keys() <= listed[name] for name, action in actions.items())
    assert "campaigns/{campaign_id}/events/" in page.css_first("#routes").text()
    addresses = [each.attributes.get("src") or each.attributes["href"] for each in page.css("[src], link")]
    assert all(address.startswith("/static/") for address in addresses)
