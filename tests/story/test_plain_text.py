import pytest
from django.utils import translation

from campaigns.models import Event, Seat
from sheets.drawing import Lines
from sheets.screen import Screen
from sheets.snapshot import Snapshot


def last_line(cast, seat, language="en"):
    with translation.override(language):
        return Lines(Screen(Snapshot.load(cast.campaign.id), seat, {})).text(Event.objects.last())


def test_a_roll_reads_in_each_language_with_its_dice_as_digits(cast):
    cast.owner.do("roll", dice=[6, 2, 5], character=cast.owner.character, skill="melee", bonus=1)
    assert "Melee" in last_line(cast, cast.other.seat)
    assert last_line(cast, cast.other.seat).endswith("[6] (2) [5] + 5 = 16 · Amazing 4 · Circumstances +1 die")
    assert "Melee" not in last_line(cast, cast.other.seat, "ko")


def test_what_a_person_wrote_stays_as_they_wrote_it(cast):
    cast.owner.do("say", text="<b>=1+1 @everyone {체력} &amp;\nand so on")
    assert last_line(cast, cast.gm.seat) == "Olive <b>=1+1 @everyone {체력} &amp;\nand so on"


def test_a_whisper_says_whom_it_is_for(cast):
    cast.owner.do("say", text="psst", to_gm=True)
    assert last_line(cast, cast.gm.seat) == "Whisper · Olive → GM psst"


def test_a_seat_that_was_never_saved_reads_what_is_public(cast):
    cast.owner.do("say", text="Hello")
    assert last_line(cast, Seat(campaign=cast.campaign)) == "Olive Hello"


@pytest.mark.parametrize("damage", [{"type": "forgotten"}, {"facts": {}}])
def test_a_line_that_cannot_be_drawn_leaves_the_table_open(cast, settings, caplog, damage):
    cast.owner.do("say", text="Hello")
    Event.objects.filter(type="said").update(**damage)
    with pytest.raises(Exception, match="forgotten|text"):
        cast.gm.browser.get(cast.campaign.get_absolute_url())
    settings.STRICT_LOG_LINES = False
    assert "This line cannot be shown." in cast.gm.browser.get(cast.campaign.get_absolute_url()).text
    assert "cannot be drawn" in caplog.text
