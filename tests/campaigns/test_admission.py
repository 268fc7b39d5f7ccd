from uuid import uuid4

import pytest

from accounts.models import User
from campaigns.models import Campaign
from tests.cast import error_of


@pytest.fixture(autouse=True)
def closed(cast, settings):
    settings.CREATION_CODE = "달빛 Tavern 42"


def test_the_form_takes_the_code_as_people_type_it(client):
    form, people = {"name": "Mine", "your_name": "Uma", "game": "tsoy", "once": uuid4()}, User.objects.count()
    assert 'name="creation_code"' in client.get("/new/").text
    for wrong in ({}, {"creation_code": "tavern"}):
        page = client.post("/new/", form | wrong)
        assert page.status_code == 403 and 'value="Mine"' in page.text
    assert (Campaign.objects.count(), User.objects.count()) == (1, people)
    assert client.post("/new/", form | {"creation_code": " 달빛 tavern ４２"}).status_code == 302


def test_the_api_takes_it_too(cast):
    body = {"name": "Mine", "game": "tsoy"}
    assert error_of(cast.outsider.post("campaigns/", body)) == (403, "creation_closed")
    assert cast.outsider.post("campaigns/", body | {"creation_code": "달빛 Tavern 42"}).status_code == 201


def test_a_stranger_may_join_or_try_a_sample_but_only_a_member_builds_alone(cast):
    def start(person, path):
        return person.browser.post(path, {"game": "tsoy", "once": uuid4()}).status_code

    assert (start(cast.outsider, "/sample/"), start(cast.outsider, "/alone/")) == (302, 403)
    assert "/alone/" not in cast.outsider.browser.get("/").text
    member = cast.join("Jun")
    assert start(member, "/alone/") == 302
    member.take_ready()
    assert len(member.do("leave")["campaigns"]) == 1
