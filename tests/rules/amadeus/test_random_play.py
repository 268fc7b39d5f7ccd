"""Seeded random play, by anyone and in any order, must keep the rules' invariants."""

from contextlib import suppress
from random import Random

import pytest

from rules.games.amadeus import checks, turns
from rules.games.amadeus.abilities import ABILITIES
from rules.games.amadeus.colours import COLOURS
from rules.games.amadeus.settings import MOST_INGA
from rules.refusals import Refused


def some_action(table, chance):
    one = chance.choice
    on = {"character": one(list(table.table.characters))}
    gift = {"gift": one(["g1", "g2", "g3"])}
    check = {"check": one([each.id for each in table.state.open_checks] or list(table.state.checks) or ["0-0"])}
    pick = ("pick", check | {"action": one(range(2)), "mood": one(range(3)), "colour": one([None, None, "red"])})
    return one(
        [
            *[("roll", on | {"ability": one(list(ABILITIES))} | one([{}, {}, gift])), pick] * 4,
            *[("lose_vitality", on | {"amount": one([1, 6, 20])}), ("roll_fatal_wound", on)] * 2,
            *[("regain_vitality", on | {"amount": 9}), ("revive", on)] * 2,
            ("destroy_weapon", on | {"item": one(["i1", "i2"])}),
            ("main_action", on | {"kind": one(list(turns.DEEDS))}),
            ("use_gift", on | gift),
            ("place_token", on | {"area": one(range(1, 7))}),
            ("turn_wheel", {"colour": one(list(COLOURS)), "by": one([-1, 1, 10])}),
            ("void", check),
            (one(["roll_vigour", "give_turn", "void_fatal_wound", "support_action"]), on),
            (one(["start_scene", "next_cycle", "next_round", "end_combat", "start_session"]), {}),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_the_invariants(table, harin, sena, seed):
    chance = table.chance = Random(seed)
    table.ready(table.owner, "medium")
    for _step in range(500):
        before, (name, given) = table.table, some_action(table, chance)
        seat = chance.choice([table.gm, table.gm, table.owner, table.other])
        with suppress(Refused):
            table.do(seat, name, **given)
            if table.receipt and chance.random() < 0.15:
                table.undo(seat)
                assert (table.state, table.table.characters) == (before.state, before.characters)

        assert all(0 <= inga <= MOST_INGA for inga in table.state.wheel.values())
        assert len(table.state.checks) <= checks.RECENT_CHECKS + 1 + 3
        assert len({check.character for check in table.state.open_checks}) == len(table.state.open_checks)
        if name not in ("pick", "turn_wheel", "void", "roll_fatal_wound", "void_fatal_wound", "start_session"):
            assert table.state.wheel == before.state.wheel
        for id, character in table.table.characters.items():
            sheet, was = character.sheet, before.characters[id].sheet
            assert 0 <= sheet.vitality <= sheet.most
            assert not sheet.wound_open or sheet.health == "incapacitated"
            assert not (was.dead and not sheet.dead) or name in ("revive", "void_fatal_wound")
            assert not (was.done and not sheet.done) or name in ("next_cycle", "next_round", "start_session")
    assert table.told("picked") and table.told("wound_rolled") and table.told("acted")
