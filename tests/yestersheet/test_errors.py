"""An address that is used wrongly gets a page that says so, or leads to the right one."""

from tests.cast import error_of


def test_opening_an_address_that_only_takes_forms_is_explained(client):
    page = client.get("/sample/")
    assert (page.status_code, page["Allow"]) == (405, "POST") and "Go to the home page" in page.text
    assert error_of(client.get("/sample/", headers={"HX-Request": "true"})) == (405, "method_not_allowed")


def test_an_invite_without_its_last_slash_still_opens(cast, client):
    invite = f"/join/{cast.campaign.invite_code}"
    assert client.get(f"{invite}?from=chat").url == f"{invite}/?from=chat"
    # A redirect would lose what was posted.
    assert client.post(invite).status_code == client.get("/nowhere").status_code == 404
