"""Every state that random play reaches can be drawn, with its log lines and panels, for the GM and for a player."""

import pytest
from django.utils import translation

from campaigns.models import Campaign, Event, Seat
from rules.refusals import Refused
from sheets.actions.npcs import restat_npc
from sheets.drawing import Lines, draw
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from tests.rules.tsoy.scene import Scene
from tests.rules.tsoy.wander import HIDDEN, Wanderer


def screen(t, seat, **query):
    seats = {int(id): Seat(pk=int(id), name=each.name, gm=each.gm) for id, each in t.table.seats.items()}
    snapshot = Snapshot(Campaign(name="Two Rivers", game=t.system.slug), seats, t.table)
    return Screen(snapshot, seats[int(seat.id)], query)


def panels(t, seat):
    yield from ((name, {}) for name in ("recent", "join", "gifts", "call", "number"))
    for check in t.state.checks[-3:]:
        yield "oppose", {"check": check.id}
        yield from (("check", {"check": check.id, "side": side.character}) for side in check.sides[:3])
    character = t.pick.choice(list(t.table.characters.values()))
    secret, item = (
        t.pick.choice(character.sheet.traits.secrets or [None]),
        t.pick.choice(character.sheet.gear or [None]),
    )
    about = {
        "character": character.id,
        "secret": secret and secret.identity,
        "item": item and item.id,
        "skill": "melee",
    }
    yield from ((name, about) for name in ("secret", "item", "heal", "divide", "epilogue", "roll", "damage"))


def everything(t, seat):
    s = screen(t, seat)
    yield draw(s, "games/tsoy/checks.html")
    yield draw(s, "games/tsoy/briefs.html")
    if seat.gm:
        yield draw(s, "games/tsoy/desk.html") + draw(s, "games/tsoy/inbox.html")
    c = t.pick.choice(s.table.party or [None])
    yield draw(s, "games/tsoy/sheet.html", c=c, runs=s.runs(c)) if c else ""
    for name, query in panels(t, seat):
        try:
            yield draw(screen(t, seat, **query), f"games/tsoy/panels/{name}.html")
        except Refused as refused:
            yield str(refused.refusal.message)


@pytest.mark.parametrize(("seed", "language"), [(1, "en"), (2, "ko")])
def test_random_play_can_be_drawn(seed, language):
    t = Wanderer(seed)
    with translation.override(language):
        for step in range(600):
            if t.step() and step % 12 == 0:
                assert "".join(everything(t, t.gm))
                assert HIDDEN not in "".join(everything(t, t.owner))
        for seat in (t.gm, t.owner):
            line = Lines(screen(t, seat))
            for event in t.heard_by(seat):
                assert event.type == "undone" or line(event.type, event.facts, Event(seq=1, actor_id=1)).strip()


@pytest.mark.parametrize(("dice", "hint"), [((1, 5), "One more die: 33% to hold."), ((1, 1), "cannot reach 12.")])
def test_a_listener_is_told_what_one_more_die_could_do_against_a_lullaby(dice, hint):
    t = Scene()
    singer, listener = t.pc(t.other, "Music 4", "dreamless_sleep"), t.pc(t.owner, "Resist 2")
    check = t.by(singer, "use_secret", 4, 4, secret="dreamless_sleep", listeners=[listener])["id"]
    t.by(listener, "throw", *dice, check=check, skill="resist")
    with translation.override("en"):
        assert hint in draw(screen(t, t.owner), "games/tsoy/checks.html")


def test_a_group_of_extras_follows_a_new_number():
    t = Scene()
    t.actions["restat_npc"] = restat_npc
    first, second = t.npc("4"), t.npc("3")
    check = t.call(first, second, skill="melee", kind="group")

    def order():
        return [(side.character, side.score) for side in t.check(check).sides]

    t.do(t.gm, "restat_npc", character=second, stats="6")
    assert order() == [(second, 6), (first, 4)]
    t.undo(t.gm)
    assert order() == [(first, 4), (second, 3)]
