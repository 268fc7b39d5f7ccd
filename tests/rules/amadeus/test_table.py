"""Turns, prophecies and the encounter sheet."""

import pytest

from rules.actions import GM
from rules.games.amadeus import encounter, inbox, prophecies, turns
from rules.games.amadeus.sheet import Sheet
from rules.refusals import Refused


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
    assert (
        table.system.npc_stats(table.system.npc_copy(table[id].sheet), table.rules) == "Vitality 12, a secret weakness"
    )


def test_cycles_and_rounds_are_counted_and_each_frees_the_turn(table, harin):
    def clock():
        return table.state.cycle, table.state.round, table.state.acting

    assert table.refused(table.gm, "end_combat") == "no_combat"
    for name, after in [
        ("next_cycle", (2, 0)),
        ("next_round", (2, 1)),
        ("next_round", (2, 2)),
        ("end_combat", (2, 0)),
        ("start_session", (1, 0)),
    ]:
        table.do(table.gm, "give_turn", character=harin), table.do(table.gm, name)
        assert clock() == (*after, None)
    assert (table.table.clock.scene, len(table.told("combat_ended"))) == (3, 1)
    table.do(table.gm, "next_round")
    assert table.refused(table.gm, "next_cycle") == "in_combat"


def test_only_a_move_names_an_area_and_neither_the_done_nor_the_fallen_are_still_to_act(table, harin, sena):
    third = table.ready(table.other)
    assert table.refused(table.owner, "main_action", character=harin, kind="rest", area=1) == "not_a_move"
    table.do(table.owner, "main_action", character=harin, kind="rest")
    table.do(table.gm, "correct", character=sena, dead=True)
    assert [each.id for each in turns.still_to_act(table.table)] == [third]
    table.do(table.gm, "write_gift", character=sena, name="Last light", kind="rite", when_dead=True)
    assert [each.id for each in turns.still_to_act(table.table)] == [sena, third]


@pytest.mark.parametrize(
    ("who", "name", "given", "passes"),
    [
        (1, "correct", {"dead": True}, False),
        (0, "correct", {"done": True}, True),
        (0, "correct", {"dead": True}, True),
        (0, "correct", {"vitality": 1}, False),
        (0, "retire", {}, True),
    ],
)
def test_the_turn_passes_when_its_holder_dies_is_done_or_leaves(table, harin, sena, who, name, given, passes):
    table.do(table.gm, "give_turn", character=harin)
    table.do(table.gm, name, character=[harin, sena][who], **given)
    assert table.state.acting == (None if passes else harin)


@pytest.mark.parametrize(("face", "acted", "passes"), [(4, False, True), (6, False, False), (4, True, False)])
def test_a_scene_player_loses_the_scene_only_by_staying_down_before_acting(table, harin, face, acted, passes):
    table.do(table.gm, "give_turn", character=harin)
    if acted:
        table.do(table.owner, "main_action", character=harin, kind="investigate")
    table.do(table.owner, "lose_vitality", character=harin, amount=99)
    table.do(table.owner, "roll_fatal_wound", [face], character=harin)
    assert table.state.acting == (None if passes else harin)


def test_a_truth_hidden_from_everyone_is_hidden_from_who_saw_it_first(table):
    card = table.do(table.gm, "add_prophecy", face="A door", truth="A trap")["prophecy"]
    for given in ({"seat": table.owner.id}, {}, {"shown": False}):
        table.do(table.gm, "show_truth", prophecy=card, **given)
    assert not table.view(table.owner).state.prophecies[card].truth


def test_correcting_the_scene_players_vitality_leaves_the_scene_theirs(table, harin, sena):
    table.do(table.owner, "main_action", character=harin, kind="rest")
    table.do(table.gm, "correct", character=harin, vitality=5)
    assert table.refused(table.other, "main_action", character=sena, kind="rest") == "not_your_turn"


def test_whoever_leaves_takes_their_token_and_checks(table, harin, sena):
    for id in (harin, sena):
        table.do(table.gm, "place_token", character=id, area=1), table.do(table.gm, "roll", character=id, rank="A")
    table.do(table.owner, "retire", character=harin)
    assert list(table.state.tokens) == [each.character for each in table.state.checks.values()] == [sena]


def test_tokens_come_on_and_off_and_an_area_that_is_taken_away_holds_none(table, harin, sena):
    def tokens(area):
        return [each.id for each in encounter.tokens_in(table.table, area)]

    foe = threat(table)
    table.do(table.gm, "next_round")
    table.do(table.owner, "place_token", character=harin, area=5)
    for id, area in [(harin, 4), (sena, 5), (foe, 1), (foe, None)]:
        table.do(table.gm, "place_token", character=id, area=area)
    table.do(table.gm, "set_house_rules", settings={"areas": 4})
    assert (tokens(4), tokens(None)) == ([harin], [sena, foe])
    table.do(table.gm, "clear_encounter")
    assert table.state.tokens == {}


def test_only_turning_a_threat_face_up_shows_it_and_then_the_log_gives_what_is_left(table, harin):
    id = threat(table, hidden=True)
    assert table.refused(table.gm, "flip_threat", character=harin) == "not_an_npc"
    table.do(table.gm, "flip_threat", character=id, face_up=False)
    assert table[id].hidden
    table.do(table.gm, "flip_threat", character=id)
    assert table.view(table.owner).characters[id].sheet.face_up
    for each in (id, harin):
        table.do(table.owner, "lose_vitality", character=each, amount=2)
    assert [(told["by"], told["left"]) for told in table.told("vitality_changed")] == [(-2, 10), (-2, 11)]
    table.do(table.gm, "flip_threat", character=id, face_up=False)
    assert table.view(table.owner).characters[id].sheet == Sheet()


@pytest.mark.parametrize(
    ("stats", "most"),
    [
        ("1", 1),
        ("999", 999),
        ("", 10),
        ("0", None),
        ("1000", None),
        ("big", None),
        ("12d6 bites", None),
        ("1,200 hp", None),
    ],
)
def test_a_threats_line_starts_with_its_vitality(table, stats, most):
    if most:
        assert table.system.npc_sheet(stats, table[threat(table, "10")].sheet, table.rules).most == most
    else:
        with pytest.raises(Refused, match="npc_stats"):
            threat(table, stats)


def test_a_card_is_rewritten_dealt_and_removed_and_players_cannot_tell_that_its_truth_changed(table, monkeypatch):
    monkeypatch.setattr(prophecies, "MOST_PROPHECIES", 2)
    dealt = table.do(table.gm, "add_prophecy", face="Dealt", holder=table.owner.id)["prophecy"]
    spare = table.do(table.gm, "add_prophecy", face="Spare", truth="old")["prophecy"]
    assert table.refused(table.gm, "add_prophecy", face="Third") == "too_many_prophecies"
    table.do(table.gm, "rewrite_prophecy", prophecy=spare, revision=1, face="New", truth="new", holder=table.other.id)
    cards = [(card.face, card.truth, card.holder, card.revision) for card in table.state.prophecies.values()]
    assert cards == [("Dealt", "", table.owner.id, 1), ("New", "new", table.other.id, 2)]
    assert table.view(table.other).state.prophecies[spare].revision == 1
    table.do(table.gm, "remove_prophecy", prophecy=dealt)
    assert table.refused(table.gm, "remove_prophecy", prophecy=dealt) == "no_prophecy"


def test_a_truth_is_hidden_again_from_one_player_and_the_others_never_hear_of_it(table):
    card = table.do(table.gm, "add_prophecy", face="No ticket", truth="the driver")
    for seat, shown in [(table.owner, True), (table.other, True), (table.other, False)]:
        table.do(table.gm, "show_truth", seat=seat.id, shown=shown, **card)
    assert table.state.prophecies[card["prophecy"]].shown_to == [table.owner.id]
    assert [event.facts["to"] for event in table.heard_by(table.owner)[1:]] == ["Owner"]


def test_black_at_its_last_stage_calls_the_gm_even_before_the_first_game_session(table, inga):
    inga(black=10)
    assert (inbox.count(table.table), table.system.awaited(table.table)) == (1, {GM})


@pytest.mark.parametrize(
    ("kind", "waiting", "done"),
    [("bond", "is the scene player", "next cycle"), ("attack", "Harin’s turn", "next round")],
)
def test_who_cannot_act_is_told_why_in_the_words_of_the_phase(table, harin, sena, kind, waiting, done):
    if kind == "attack":
        table.do(table.gm, "next_round")
    table.do(table.gm, "give_turn", character=harin)
    assert waiting in str(table.refusal(table.other, "main_action", character=sena, kind=kind).message)
    table.do(table.owner, "main_action", character=harin, kind=kind)
    assert done in str(table.refusal(table.owner, "main_action", character=harin, kind=kind).message)


def test_a_player_finds_no_token_for_a_hidden_threat(table, harin):
    hidden = threat(table, hidden=True)
    assert encounter.token(table.view(table.owner), harin).id == harin
    with pytest.raises(Refused, match="no_character"):
        encounter.token(table.view(table.owner), hidden)


@pytest.mark.parametrize(
    ("settings", "reminded"), [({}, True), ({"stages_checked": True}, False), ({"stage_4": 11}, False)]
)
def test_the_gm_is_reminded_of_the_stages_until_they_are_checked_or_changed(table, settings, reminded):
    table.do(table.gm, "set_house_rules", settings=settings)
    assert table.rules.stages_are_placeholders == reminded


@pytest.mark.parametrize(("scene_player", "vitality"), [(True, 1), (False, 0)])
def test_a_new_cycle_ends_the_scene_players_scene(table, harin, sena, scene_player, vitality):
    if scene_player:
        table.do(table.gm, "give_turn", character=sena)
    table.do(table.owner, "lose_vitality", character=harin, amount=99)
    table.do(table.owner, "roll_fatal_wound", [5], character=harin)
    table.do(table.gm, "next_cycle")
    assert table[harin].sheet.vitality == vitality


def test_a_combat_turn_cannot_be_undone_into_a_scene(table, harin):
    table.do(table.gm, "next_round"), table.do(table.gm, "give_turn", character=harin)
    table.do(table.owner, "main_action", character=harin, kind="attack")
    attack = table.receipt
    table.do(table.gm, "end_combat")
    with pytest.raises(Refused):
        table.undo(table.owner, attack)


@pytest.mark.parametrize(
    ("steps", "kind"), [("next_round", "attack"), ("next_round end_combat", "rest"), ("next_cycle", "rest")]
)
def test_a_new_phase_cannot_be_undone_under_a_turn_taken_in_it(table, harin, steps, kind):
    for step in steps.split():
        table.do(table.gm, step)
    phase = table.receipt
    table.do(table.owner, "main_action", character=harin, kind=kind)
    deed = table.receipt
    with pytest.raises(Refused):
        table.undo(table.gm, phase)
    table.undo(table.owner, deed), table.undo(table.gm, phase)
    assert table.table.state.round == steps.count(" ")


def test_undoing_an_earlier_placing_is_no_free_move_in_combat(table, harin):
    table.do(table.owner, "place_token", character=harin, area=1)
    placed = table.receipt
    table.do(table.gm, "next_round")
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.owner, placed)


def test_a_truth_shown_to_all_can_be_hidden_from_one(table):
    card = table.do(table.gm, "add_prophecy", face="A door", truth="It is locked")["prophecy"]
    table.do(table.gm, "show_truth", prophecy=card)
    table.do(table.gm, "show_truth", prophecy=card, seat=table.owner.id, shown=False)
    assert [table.view(seat).state.prophecies[card].truth for seat in (table.owner, table.other)] == [
        "",
        "It is locked",
    ]


@pytest.mark.parametrize(("acted", "given"), [(True, {"vitality": 0}), (True, {"done": True}), (False, {"vigour": 2})])
def test_a_correction_costs_the_scene_only_if_it_stops_someone_yet_to_act(table, harin, acted, given):
    table.do(table.gm, "give_turn", character=harin)
    if acted:
        table.do(table.owner, "main_action", character=harin, kind="rest")
    else:
        table.do(table.owner, "lose_vitality", character=harin, amount=99)
    table.do(table.gm, "correct", character=harin, **given)
    assert table.state.acting == harin


@pytest.mark.parametrize("name", ["give_turn", "start_scene"])
def test_a_scene_cannot_be_undone_under_a_turn_taken_in_it(table, harin, name):
    table.do(table.gm, name, **({"character": harin} if name == "give_turn" else {}))
    scene = table.receipt
    table.do(table.owner, "main_action", character=harin, kind="rest")
    deed = table.receipt
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.gm, scene)
    table.undo(table.owner, deed), table.undo(table.gm, scene)
    assert (table.table.clock.scene, table.state.acting) == (0, None)
