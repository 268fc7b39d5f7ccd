import os
from random import Random
from unittest.mock import patch

import pytest
from django.db.models import Sum
from markupsafe import escape

from rules.dice import Dice
from sheets.models import Character, Face
from tests.cast import Cast
from tests.conformance.wanderer import Wanderer

# For a longer hunt: WALKS=20 STEPS=600 pytest tests/conformance
WALKS, STEPS = int(os.environ.get("WALKS", 1)), int(os.environ.get("STEPS", 150))
SECRET = "for-the-gm-alone"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_sample_table_opens_from_either_seat(system, language, client, db):
    headers = {"Accept-Language": language}
    start = {"game": system.slug, "once": "00000000-0000-4000-8000-000000000000"}
    player = client.post("/sample/", start, headers=headers, follow=True)
    gm = client.post(player.request["PATH_INFO"] + "switch/", headers=headers, follow=True)
    assert 'id="sheet-' in player.text and 'id="inbox"' in gm.text
    # A table that seems to use real dice waits for the GM to roll its NPCs'.
    assert not Face.objects.filter(typed=True).exists()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_step_of_the_builder_draws_a_blank_sheet(system, language, db):
    cast = Cast(system.slug)
    draft, builder = cast.owner.do("new_character")["character"], Wanderer(cast.owner, language, None)
    for step in system.package.describe.BUILDER_STEPS:
        assert 'id="builder"' in builder.get(f"?character={draft}&step={step}").text


def test_the_home_page_and_the_paper_sheet_credit_the_game(system, client, db):
    for address in ("/", f"/blank-sheet/{system.slug}/"):
        assert escape(system.credit.english) in client.get(address).text


@pytest.mark.parametrize("seed", range(WALKS))
def test_whatever_is_pressed_the_table_holds_and_keeps_its_secrets(system, seed, db):
    cast, chance = Cast(system.slug), Random(seed)
    cast.gm.do("start_session")
    cast.gm.do("award_xp", character=cast.owner.character, amount=30)
    cast.gm.do("new_npc", name="Guard", ready=next(iter(system.ready_characters(system.preset()))), shown=True)
    cast.owner.do("write", character=cast.owner.character, field="private", text=SECRET, revision=0)
    cast.owner.do("say", text=SECRET, to_gm=True)
    gm, owner, other = (
        Wanderer(person, language, chance)
        for person, language in [(cast.gm, "en"), (cast.owner, "ko"), (cast.other, "en")]
    )
    owner.view, other.view = (f"?character={person.character}" for person in (cast.owner, cast.other))

    with patch("sheets.perform.Dice", lambda: Dice(chance)):
        for _step in range(STEPS):
            chance.choice([gm, owner, other]).step()

    own = system.actions.keys()
    assert len((gm.done | owner.done | other.done) & own) >= min(4, len(own) // 2)
    # An action's reply begins with its result, which is data and may repeat what was typed.
    drawn = [text.rpartition('"update": ')[2] for each in (gm, owner, other) for text in each.received]
    assert not any("<b>=1+1" in text for text in drawn if "<div" in text)
    assert not any(SECRET in text for text in other.received)
    for character in Character.objects.annotate(earned=Sum("ledger__xp", default=0)):
        assert character.xp == character.earned
