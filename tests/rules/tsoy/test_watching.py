"""What players see of the table, whom it waits for, and what a character takes with them."""

import pytest

from rules.actions import GM
from rules.games.tsoy import inbox
from rules.games.tsoy.check import Extra
from rules.games.tsoy.state import Held, Reading, Request, Rest
from tests.rules.tsoy.scene import TSOY, Scene


@pytest.fixture
def t():
    t = Scene()
    t.a, t.b = t.pc(t.owner, "Melee 3"), t.pc(t.other, "Melee 5")
    t.do(t.gm, "start_session")
    return t


def involve(t, id):
    """Puts a character in every list of the state."""
    t.state.held.append(Held(character=id, extra=Extra(source="gift", dice=1, seat=t.other.id)))
    t.state.requests.append(Request(id=id, character=id, secret="contacts", text="A cousin"))
    t.state.readings.append(Reading(character=id, target=t.b, left=1))
    t.state.rest[id] = Rest(hurt=1)
    t.state.contacts_used.append(id), t.state.asleep.append(id)


def involved(state):
    lists = [[each.character for each in listed] for listed in (state.held, state.requests, state.readings)]
    return [*lists, list(state.rest), state.contacts_used, state.asleep]


def test_of_an_npc_players_see_only_that_it_sleeps_and_of_a_hidden_one_nothing(t):
    guard, spy = t.npc(), t.npc(hidden=True)
    for id in (t.a, guard, spy):
        involve(t, id)
    t.state.readings += [Reading(character=t.b, target=id, left=1) for id in (guard, spy)]
    t.state.departures = 3
    seen = t.view(t.other).state
    assert (involved(seen), seen.departures) == ([[t.a], [t.a], [t.a, t.b], [t.a], [t.a], [t.a, guard]], 0)
    assert t.view(t.gm).state == t.state and inbox.count(t.table) == 3


def test_whoever_leaves_takes_just_their_own_things_and_gifts_go_back(t):
    involve(t, t.a), involve(t, t.b)
    reader = t.pc(t.other, "", "evaluate")
    t.state.readings.append(Reading(character=reader, target=t.a, left=1))
    reading = t.by(reader, "use_secret", 1, 1, secret="evaluate", target=t.a)["id"]
    call = t.call(t.a, t.b, skill="melee", kind="competitive")
    t.by(t.b, "add_die", check=call, source="pool")
    t.by(t.a, "retire")
    assert involved(t.state) == [[t.b]] * 6 and (t.state.gift_dice[t.other.id], t.pools(t.b)) == (3, (4, 4, 4))
    assert [(check.id, check.sides[0].use.target) for check in t.state.checks] == [(reading, None)]


def test_a_roll_that_was_made_is_not_refunded_when_its_rival_leaves(t):
    check = t.resisted((t.a, "melee", 1, 1), (t.b, "melee", 1, 1))["id"]
    t.by(t.b, "add_die", 1, check=check, source="pool")
    t.by(t.a, "retire")
    assert (t.state.checks, t.pools(t.b)) == ([], (3, 4, 4))


def test_the_pain_goes_on_without_one_who_retires(t):
    t.pain(t.a, foe := t.npc("Melee 3, Stay Up 9"))
    t.by(t.b, "join_pain", target=foe, skill="melee")
    t.resolve(6, 6, 1, 1, 6, 6)
    t.by(t.a, "retire")
    fight = t.state.conflict
    assert ([each.character for each in fight.fighters], fight.instigator) == ([foe, t.b], None)
    assert ([hit.by for hit in fight.last_hits], t.side(foe).target) == ([t.b], t.b)


def test_players_see_an_npcs_dice_and_the_size_of_its_bonus_but_not_where_from(t):
    call = t.call(foe := t.npc("Melee 7"), skill="melee", against=0)
    t.by(foe, "use_gear", check=call, kind="armour", bonus=t.arm(foe, "armour", 2))
    assert t.by(foe, "add_die", check=call, source="pool")["sides"][0]["paid"] == {"vigor": 1}
    waiting = t.view(t.owner).state.checks[0].sides[0]
    assert (waiting.armour, waiting.extras, waiting.score, t.told("die_added")) == (None, [], 0, [])
    t.roll(foe, "melee", 1, 1, 1)
    side = t.view(t.owner).state.checks[0].sides[0].model_dump(mode="json")
    assert (side["skill"], side["score"], side["pool"], side["paid"]) == ("melee", 7, None, {})
    assert (side["armour"]["value"], side["armour"]["label"], side["extras"][0]["source"]) == (2, "", "gm")
    assert t.heard_by(t.owner)[-1].facts["side"] == side


@pytest.mark.parametrize(("who", "source"), [("player", "pool"), ("npc", "gm"), ("hidden", "pool")])
def test_the_log_names_a_dies_source_unless_players_would_read_it_of_an_npc(t, who, source):
    roller = t.a if who == "player" else t.npc(hidden=who == "hidden")
    check = t.roll(roller, "melee", 1, 1)["id"]
    t.by(roller, "add_die", 1, check=check, source="pool")
    (told,) = t.told("die_added")
    assert (told["check"], told["extra"]["source"], told["side"]["extras"][0]["source"]) == (check, source, source)


def test_a_players_side_stays_whole_beside_an_npcs(t):
    t.do(t.gm, "oppose", check=t.roll(t.a, "melee", 1, 1, 1, spend=1)["id"], score=2)
    assert t.view(t.other).state.checks[0].sides[0] == t.state.checks[0].sides[0]


def test_showing_a_check_tells_its_rolls_once_and_never_an_npcs_damage_check(t):
    spy = t.npc(hidden=True)
    check = t.do(t.gm, "roll_number", [1, 1], score=2, gm_only=True)["id"]
    t.by(spy, "oppose", check=check)
    heard = len(t.heard_by(t.owner))
    t.do(t.gm, "show_check", check=check), t.do(t.gm, "show_check", check=check)
    assert [event.type for event in t.heard_by(t.owner)[heard:]] == ["rolled", "npc_shown"]
    damage = t.do(t.gm, "take_damage", [1, 1], character=spy, amount=9, pool="vigor")["check"]
    assert t.refused(t.gm, "show_check", check=damage["id"]) == "stays_hidden"


def test_a_group_waits_for_one_member_at_a_time(t):
    call = t.call(t.a, t.b, skill="melee", kind="group", against=1)
    for seat, name in [(t.other, "throw"), (t.other, "accept"), (t.owner, "throw"), (t.owner, "accept")]:
        assert TSOY.awaited(t.table) == {seat.id}
        t.do(seat, name, check=call)
    assert TSOY.awaited(t.table) == set()


def test_a_contest_waits_for_rolls_before_anyone_accepts_and_an_unseen_one_for_nobody(t):
    t.resisted((t.npc(hidden=True), "melee", 1, 1), (t.npc(hidden=True), "melee", 1, 1))
    t.do(t.owner, "oppose", check=t.roll(t.a, "melee", 1, 1)["id"], character=t.b)
    assert TSOY.awaited(t.table) == {t.other.id}


@pytest.mark.parametrize(
    ("giver", "taker", "heard"),
    [
        ("a", "b", ["item_given"]),
        ("a", "guard", ["item_given"]),
        ("guard", "a", ["item_given"]),
        ("a", "spy", ["item_removed"]),
        ("spy", "a", ["item_added"]),
        ("guard", "clerk", []),
    ],
)
def test_a_handover_tells_players_only_their_end_of_it(t, giver, taker, heard):
    ids = {"a": t.a, "b": t.b, "guard": t.npc(), "clerk": t.npc(), "spy": t.npc(hidden=True)}
    item = t.by(ids[giver], "add_item", name="Letter")["id"]
    t.log.clear()
    t.do(t.gm, "give_item", character=ids[giver], item=item, to=ids[taker])
    assert [event.type for event in t.heard_by(t.other)] == heard


def test_a_contests_result_is_logged_as_players_may_see_it_and_a_lone_rolls_only_if_it_was_armed(t):
    t.close(t.roll(t.a, "melee", 3, 3))
    t.close(t.resisted((t.a, "melee", 3, 3), (t.npc(), "melee", 1, 1)))
    t.close(t.resisted((t.npc(hidden=True), "melee", 3, 3), (t.npc(hidden=True), "melee", 1, 1)))
    armed = t.roll(t.a, "melee", 3, 3)
    t.do(t.gm, "use_gear", check=armed["id"], kind="weapon", moment=True), t.close(armed)
    pools = [[side["pool"] for side in told["result"]["sides"]] for told in t.told("settled")]
    assert pools == [["vigor", None], ["vigor", "vigor"], ["vigor"]]


def test_players_follow_the_pain_in_the_log_with_an_npcs_step_down_but_not_its_damage_check(t):
    t.pain(t.a, foe := t.npc("Melee 0"))
    t.by(t.a, "declare", intention="Win"), t.resolve(6, 6, 1, 1, 1, 1), t.do(t.gm, "roll_npcs")
    t.do(t.gm, "correct_harm", character=t.a, state="broken")
    heard = [event.type for event in t.heard_by(t.other) if event.type != "rolled"]
    assert heard[heard.index("pain_called") :] == [
        "pain_called",
        "pain_begun",
        "declared",
        "round_resolved",
        "npc_shaken",
        "harm_corrected",
    ]
    assert t.state.conflict.fighter(foe).state == "bloodied" and t.state.conflict.fighter(t.a)


def test_an_npcs_secret_shows_no_hidden_target_and_its_answers_are_the_gms_alone(t):
    reader, spy = t.npc("9", "evaluate"), t.npc(hidden=True)
    t[reader].owner = t.owner.id
    t.close(t.do(t.gm, "use_secret", [6, 6], character=reader, secret="evaluate", target=spy))
    t.do(t.gm, "read_foe", character=reader, about="vigor")
    assert t[spy].hidden and t.log[-1].audience == (GM,)


def test_a_hidden_listener_is_shown_and_one_who_leaves_unsets_only_their_own_place(t):
    singer, spy, reader = t.pc(t.owner, "", "dreamless_sleep"), t.npc(hidden=True), t.pc(t.other, "", "evaluate")
    t.do(t.gm, "use_secret", character=singer, secret="dreamless_sleep", listeners=[spy])
    reading = t.by(reader, "use_secret", 1, 1, secret="evaluate", target=t.a)["id"]
    t.pain(t.a, t.npc()), t.by(t.b, "retire")
    assert (t[spy].hidden, t.check(reading).sides[0].use.target, t.state.conflict.instigator) == (False, t.a, t.a)
