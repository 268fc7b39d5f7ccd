"""Seeded random play through checks, conflicts and undo. The harness holds XP to the ledger at every step."""

import json

import pytest

from tests.rules.tsoy.scene import TSOY
from tests.rules.tsoy.wander import HIDDEN, Wanderer


def pools_are_in_range(t):
    for character in t.table.characters.values():
        assert all(0 <= character.sheet.spent[id] <= pool.max for id, pool in character.sheet.pools.items())
    assert all(stock >= 0 for stock in t.state.gift_dice.values())


def nothing_hidden_reaches(t, player, result, since):
    view = t.view(player)
    heard = [event.facts for event in t.log[since:] if not event.audience or player.id in event.audience]
    sent = json.dumps([view.model_dump(mode="json"), heard, result])
    secrets = [each.id for each in t.table.npcs if each.hidden] + [each.id for each in t.state.checks if each.gm_only]
    assert HIDDEN not in sent and not [id for id in secrets if f'"{id}"' in sent]
    assert all(npc.sheet == TSOY.blank_sheet(t.rules) for npc in view.npcs)
    assert not [side for check in view.state.checks for side in check.sides if side.npc and side.waiting and side.score]


def the_gm_can_clear_the_table(t):
    if t.state.conflict:
        before = t.state.conflict.round
        t.do(t.gm, "resolve_round")
        assert not t.state.conflict or t.state.conflict.round == before + 1
    for _try in range(100):
        if t.state.conflict:
            t.do(t.gm, "end_pain")
        elif t.state.open_checks:
            t.do(t.gm, "close_check", check=t.state.open_checks[0].id)
    for request in t.state.requests:
        t.do(t.gm, "answer_request", request=request.id, allow=False)
    for id in t.state.epilogues:
        t.do(t.gm, "write_epilogue", character=id)
    while t.state.readings:
        t.do(t.gm, "read_foe", character=t.state.readings[0].character, about="vigor")
    assert not t.state.open_checks and not TSOY.awaited(t.table)


@pytest.mark.parametrize("seed", range(8))
def test_random_play(seed):
    t = Wanderer(seed)
    for step in range(1, 451):
        since = len(t.log)
        if done := t.step():
            seat, result = done
            pools_are_in_range(t)
            nothing_hidden_reaches(t, t.owner, None if seat.gm else result, since)
        if step % 150 == 0:
            the_gm_can_clear_the_table(t)
    assert t.told("round_resolved") or t.told("settled")
