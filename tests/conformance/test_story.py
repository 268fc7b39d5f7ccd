import json
from random import Random
from unittest.mock import patch

from campaigns.models import Event
from rules.dice import Dice
from sheets.drawing import log_templates
from sheets.models import Face
from tests.cast import Cast
from tests.conformance.wanderer import Wanderer
from tests.story.reading import NAME, replay, zipped


def test_a_recap_lists_events_that_the_game_tells(system):
    parts = system.package.recap.PARTS if hasattr(system.package, "recap") else []
    assert {type for part in parts for type in part.types} <= log_templates(system.slug).keys()


def test_whatever_was_played_can_be_read_exported_and_taken_away(system, db):
    cast, chance = Cast(system.slug), Random(1)
    hero = cast.owner.character
    cast.gm.do("start_session")
    cast.gm.do("award_xp", character=hero, amount=30, reason=NAME)
    gm, owner = Wanderer(cast.gm, "en", chance), Wanderer(cast.owner, "ko", chance)
    owner.view = f"?character={hero}"
    with patch("sheets.perform.Dice", lambda: Dice(chance)):
        for _step in range(20):
            chance.choice([gm, owner]).step()
    assert {face.event.seq for face in Face.objects.all()} <= {each.seq for each in Event.objects.filter(rolled=True)}

    for person, language in [(cast.gm, "ko"), (cast.other, "en")]:
        for page in ("story/", "story/recap/?session=1", "story/dice/", "story/replay/", "keep/"):
            response = person.browser.get(f"/c/{cast.campaign.id}/{page}", headers={"Accept-Language": language})
            assert response.status_code == 200 and NAME not in response.text
        everything = {"language": language, "table_talk": True, "bookkeeping": True, "whispers": True}
        assert NAME in replay(person, **everything) and NAME not in replay(person, "html", **everything)

    files = zipped(cast.gm)
    for name in (name for name in files if name.startswith("characters/")):
        cast.gm.upload(json.loads(files[name]))

    cast.gm.do("hand_over", character=hero, seat=cast.owner.id)
    before = cast.owner.sheet(hero)
    homes = cast.owner.do("leave")["campaigns"]
    after = cast.owner.sheet(hero)
    assert after["campaign"] in homes and (after["sheet"], after["xp"]) == (before["sheet"], before["xp"])
    assert cast.owner.browser.get(f"/c/{after['campaign']}/", follow=True).status_code == 200
    assert cast.gm.browser.get(cast.campaign.get_absolute_url()).status_code == 200
