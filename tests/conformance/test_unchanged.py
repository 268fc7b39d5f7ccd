from random import Random
from unittest.mock import patch

from django.utils import translation

from campaigns.hub import Room, hub
from rules.dice import Dice
from sheets.drawing import draw
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from sheets.updates import REGIONS, update_for
from tests.cast import Cast
from tests.conformance.wanderer import Wanderer


def test_a_page_that_follows_updates_shows_what_a_fresh_drawing_would(
    system, db, monkeypatch, django_capture_on_commit_callbacks
):
    cast, chance = Cast(system.slug), Random(2)
    hero = {"character": cast.owner.character}
    cast.gm.do("start_session")
    cast.gm.do("award_xp", amount=30, **hero)
    gm, owner = Wanderer(cast.gm, "en", chance), Wanderer(cast.owner, "ko", chance)
    owner.view = f"?character={cast.owner.character}"
    pages = [(cast.gm, {}, "en", {}, {}), (cast.owner, hero, "ko", {}, {}), (cast.other, hero, "en", {}, {})]

    monkeypatch.setattr(hub, "_rooms", {cast.campaign.id: Room()})
    since = cast.gm.seq

    def alone():
        return Snapshot.load(cast.campaign.id, hero.values())

    for _step in range(25):
        with (
            patch("sheets.perform.Dice", lambda: Dice(chance)),
            patch.object(hub, "wake"),
            django_capture_on_commit_callbacks(execute=True),
        ):
            chance.choice([gm, owner]).step()
        snapshot = Snapshot.for_delivery(cast.campaign.id, hero.values())
        for person, query, language, digests, shown in pages:
            if seat := snapshot.seat_of(person.user.pk):
                with translation.override(language):
                    update = update_for(snapshot, seat, query, since, digests)
                    assert update["log"] == update_for(alone(), seat, query, since, digests)["log"]
                    screen = Screen(alone(), seat, query)
                    fresh = {name: draw(screen, f"table/{name}.html") for name in REGIONS}
                digests |= update["digests"]
                shown |= update["regions"]
                assert shown == fresh
        since = snapshot.campaign.seq
