"""A region is drawn again whenever anything that it read has changed, and only then."""

from unittest.mock import patch

import pytest
from django.utils import translation
from jinja2 import DictLoader

from campaigns import presence
from campaigns.models import Campaign, Knock, Seat
from sheets import drawing, unchanged
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from sheets.updates import update_for
from yestersheet.templating import environment


def roll(cast):
    cast.owner.do("roll", dice=[3, 4], character=cast.owner.character, skill="melee")


def write(field):
    def writing(cast):
        seen = {each["field"]: each["revision"] for each in cast.owner.sheet()["revisions"]}
        cast.owner.do("write", character=cast.owner.character, field=field, text="new", revision=seen.get(field, 0))

    return writing


CHANGES = {
    "s.seq": roll,
    "s.table.state.checks|length": roll,
    "s.table.state.open_checks|length": roll,
    "s.table.state.open_sides(s.character.id)|length": roll,
    "s.table.model_dump().state.checks|length": roll,
    "s.table.state.model_copy().checks|length": roll,
    "s.ask(g.cards.other_checks)|length": roll,
    "s.character.xp": lambda cast: cast.gm.do("award_xp", character=cast.owner.character, amount=1),
    "s.ledger(s.character)|length": lambda cast: cast.gm.do("award_xp", character=cast.owner.character, amount=1),
    "s.note(s.character, 'concept').text": write("concept"),
    "s.note(s.character, 'private').text": write("private"),
    "s.talk.voices|length": lambda cast: cast.gm.take_ready(),
    "s.name": lambda cast: Campaign.objects.update(name="Renamed"),
    "s.seat_name(s.character.owner)": lambda cast: Seat.objects.filter(gm=False).update(name="Renamed"),
    "s.me.gm": lambda cast: Seat.objects.update(gm=False),
    "s.knocks|length": lambda cast: Knock.objects.create(seat=cast.owner.seat, user=cast.outsider.user),
    "s.is_here(s.character.owner)": lambda cast: presence.polled(cast.campaign.id, cast.owner.user.pk),
    "_('Party')": lambda cast: translation.activate("ko"),
}


@pytest.mark.parametrize("expression", CHANGES)
def test_a_change_to_whatever_was_read_is_drawn(cast, expression):
    jinja, hero = environment(loader=DictLoader({"table/it.html": "{{ " + expression + " }}"})), cast.owner.character

    def redraw(shown):
        snapshot = Snapshot.load(cast.campaign.id, [hero])
        screen = Screen(snapshot, snapshot.seat_of(cast.gm.user.pk), {"character": hero})
        with patch.object(drawing, "_jinja", lambda: jinja):
            return unchanged.Regions(snapshot, screen).draw("it", shown)

    with translation.override("en"):
        digest, before = redraw(None)
        assert redraw(digest) == (digest, None)
        assert redraw("another") == (digest, before)
        CHANGES[expression](cast)
        assert redraw(digest)[1] not in (None, before)


@pytest.mark.parametrize(("who", "region"), [("gm", "briefs"), ("owner", "cards"), ("other", "briefs")])
def test_a_roll_draws_only_the_region_that_shows_it(cast, who, region):
    person, hero = getattr(cast, who), cast.owner.character
    query = {} if who == "gm" else {"character": person.character}

    def update(drawn):
        snapshot = Snapshot.load(cast.campaign.id, [hero, *query.values()])
        return update_for(snapshot, person.seat, query, snapshot.campaign.seq, drawn)

    cast.gm.do("start_session")
    cast.other.do("roll", dice=[2, 2], character=cast.other.character, skill="melee")
    digests = update({})["digests"]
    roll(cast)
    with patch.object(unchanged, "draw", wraps=drawing.draw) as draw:
        update(digests)
    assert [call.args[1] for call in draw.call_args_list] == [f"table/{region}.html"]
