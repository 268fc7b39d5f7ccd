"""Turns, prophecies and the encounter sheet."""

import pytest

from rules.games.amadeus.sheet import Sheet


def threat(table, stats="12, a secret weakness", hidden=False):
    id = table.give(table.gm, table.system.npc_sheet(stats, Sheet(), table.rules), "npc", name="Ticket Eater")
    table[id].hidden = hidden
    return id


def everything_seen(table, seat):
    return table.view(seat).model_dump_json() + str(table.heard_by(seat))


@pytest.mark.parametrize("kind", ["investigate", "bond", "meditate", "rest"])
def test_a_main_action_makes_the_scene_player_done_until_the_next_cycle(table, harin, sena, kind):
    table.do(table.owner, "main_action", character=harin, kind=kind)
    table.do(table.owner, "support_action", character=harin, note="a drink")
    assert table.refused(table.other, "main_action", character=sena, kind=kind) == "not_your_turn"
    table.do(table.gm, "start_scene")
    assert table.refused(table.owner, "main_action", character=harin, kind=kind) == "done"
    assert table.refused(table.gm, "give_turn", character=harin) == "done"
    assert table.refused(table.other, "main_action", character=sena, kind="attack") == "wrong_phase"
    table.do(table.other, "main_action", character=sena, kind=kind)
    table.do(table.gm, "next_cycle")
    assert not table[harin].sheet.done and not table[sena].sheet.done


def test_a_combat_turn_passes_on_and_everyone_starts_a_session_ready(table, harin, sena):
    table.do(table.gm, "next_round")
    table.do(table.gm, "give_turn", character=sena)
    assert table.system.awaited(table.table) == {table.other.id}
    assert table.refused(table.owner, "main_action", character=harin, kind="attack") == "not_your_turn"
    assert table.refused(table.other, "main_action", character=sena, kind="rest") == "wrong_phase"
    table.do(table.other, "support_action", character=sena)
    table.do(table.other, "main_action", character=sena, kind="attack")
    table.do(table.owner, "main_action", character=harin, kind="move")
    table.do(table.gm, "start_session")
    assert (table.state.round, table[harin].sheet.done, table[sena].sheet.done) == (0, False, False)


def test_a_sheet_that_leaves_play_holds_nobody_up(table, harin, sena):
    table.do(table.gm, "give_turn", character=harin)
    table.do(table.gm, "reopen", character=harin)
    table.do(table.other, "main_action", character=sena, kind="bond")
    assert table[sena].sheet.done


def test_a_token_moves_freely_until_combat_and_then_by_a_main_action(table, harin):
    table.do(table.owner, "place_token", character=harin, area=2)
    assert table.refused(table.other, "place_token", character=harin, area=3) == "not_yours"
    assert table.refused(table.owner, "place_token", character=harin, area=6) == "no_area"
    table.do(table.gm, "next_round")
    assert table.refused(table.owner, "place_token", character=harin, area=3) == "move_is_main_action"
    table.do(table.owner, "main_action", character=harin, kind="move", area=3)
    assert table.state.tokens == {harin: 3} and table[harin].sheet.done
    table.undo(table.owner)
    assert table.state.tokens == {harin: 2} and not table[harin].sheet.done


def test_a_truth_reaches_only_those_shown_it(table):
    card = table.do(table.gm, "add_prophecy", face="No ticket", truth="the driver", holder=table.owner.id)

    def knows():
        return ["the driver" in everything_seen(table, seat) for seat in (table.gm, table.owner, table.other)]

    assert knows() == [True, False, False] and "No ticket" in everything_seen(table, table.other)
    assert table.refused(table.owner, "show_truth", **card) == "gm_only"
    table.do(table.gm, "show_truth", seat=table.other.id, **card)
    assert knows() == [True, False, True]
    table.undo(table.gm)
    assert knows() == [True, False, False]
    table.do(table.gm, "show_truth", **card)
    assert knows() == [True, True, True]
    table.do(table.gm, "rewrite_prophecy", face="A ticket", revision=1, **card)
    assert table.refused(table.gm, "rewrite_prophecy", face="Stale", revision=1, **card) == "stale"


def test_a_threat_is_hidden_then_named_then_face_up(table):
    id = threat(table, "８７６, a secret weakness", hidden=True)
    table.do(table.gm, "place_token", character=id, area=1)
    assert f'"{id}"' not in table.view(table.owner).model_dump_json() and not table.heard_by(table.owner)
    assert table.refused(table.owner, "lose_vitality", character=id) == "no_character"
    table[id].hidden = False
    table.do(table.owner, "lose_vitality", character=id, amount=4)
    assert not any(secret in everything_seen(table, table.owner) for secret in ("876", "872", "weakness"))
    assert table.refused(table.owner, "regain_vitality", character=id) == "not_yours"
    table.do(table.gm, "flip_threat", character=id)
    card = table.view(table.owner).characters[id].sheet
    assert (card.vitality, card.most, card.notes) == (872, 876, "a secret weakness")


def test_a_beaten_threat_rolls_no_wound(table):
    id = threat(table)
    table.do(table.owner, "lose_vitality", character=id, amount=12)
    assert table.view(table.owner).characters[id].sheet.vitality == 0 and not table[id].sheet.wound
    assert table.refused(table.gm, "roll", character=id, ability="warfare") == "threat"
    assert table.system.npc_stats(table.system.npc_copy(table[id].sheet), table.rules) == "12, a secret weakness"
