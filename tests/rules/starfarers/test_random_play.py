"""Random play keeps every number in range and every document small, and the GM can always clear the table."""

from contextlib import suppress
from random import Random

import pytest

from rules.actions import GM
from rules.games.starfarers.moves import MOVES, POSTS
from rules.games.starfarers.ship import fuel_of
from rules.games.starfarers.stats import STATS
from rules.refusals import Refused
from tests.rules.harness import Harness
from tests.rules.starfarers.crew import GAME


def any_action(table, chance):
    pick = chance.choice
    c, other = (pick(list(table.table.characters.values())) for _each in range(2))
    checks = table.state.in_order
    check = pick([each for each in checks if each.waiting] or checks or [None])
    me, stat, move = {"character": c.id}, pick(list(STATS)), pick(list(MOVES))
    actions = [
        *[("roll", me | {"move": move, "stat": stat if move == "face_trouble" else None})] * 3,
        ("take_harm", me | {"amount": chance.randint(1, 4)}),
        ("recover", me | {"medic": True}),
        ("start_clash", me | {"against": other.id}),
        ("start_jump", {"emergency": pick([None, *POSTS])}),
        ("refuel", {"amount": pick([-1, 1])}),
        ("award_xp", me | {"amount": 3}),
        ("advance", me | {"stat": stat}),
        (pick(["retire", "bring_back", "bring_back", "bring_back", "start_scene"]), me),
    ]
    actions += [("use_modifier", me | {"modifier": each.id}) for each in other.sheet.modifiers[:1]]
    if check:
        on, choice = {"check": check.id}, check.choice
        side = {"character": pick(check.sides).character} if check.sides else me
        picks = chance.sample(choice.options, choice.count) if choice else []
        actions += [
            *[("choose", on | {"picks": picks, "name": "Pip", "foe": other.id if other.is_npc else None})] * 4,
            *[("throw", on | side), ("name_stat", on | side | {"stat": stat})] * 3,
            *[("take_post", on | me | {"post": pick(list(POSTS))})] * 2,
            ("strike_back", on | {"amount": chance.randint(0, 4)}),
            ("finish_jump", on),
            ("void", {"check": pick(checks).id}),
        ]
    return pick(actions)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_the_invariants(seed):
    table, chance, receipts = Harness(GAME), Random(seed), []
    seats = [table.owner, table.other, table.owner]
    for seat, ready in zip(seats, ("captain", "marine", "drifter"), strict=True):
        table.ready(seat, ready)
    table.ready(table.gm, "engineer", "npc")
    for _step in range(500):
        name, given = any_action(table, chance)
        with suppress(Refused):
            if receipts and chance.random() < 0.1:
                table.undo(table.gm, receipts.pop())
            else:
                table.do(chance.choice([table.gm, table.gm, *seats]), name, **given)
                receipts += filter(None, [table.receipt])
        sheets = [each.sheet for each in table.table.characters.values()]
        assert all(GAME.problems(sheet, table.rules) == [] and sheet.harm >= 0 for sheet in sheets)
        waiting = [each.id for sheet in sheets for each in sheet.modifiers]
        assert len(waiting) == len(set(waiting))
        assert fuel_of(table.table) >= 0 and not (table.state.ship.adrift and fuel_of(table.table))
        assert len(table.state.checks) <= 45
        assert GAME.awaited(table.table) <= {GM, *table.table.seats}
        assert bool(GAME.awaited(table.table)) == any(check.waiting for check in table.state.in_order)

    assert {"rolled", "chose", "harmed", "jumped", "voided", "undone"} <= {event.type for event in table.log}
    while table.state.checks:
        table.do(table.gm, "void", check=table.state.in_order[-1].id)
    assert GAME.awaited(table.table) == set()
