import pytest
from icepool import d6

from rules.games.starfarers import commands, modifiers, moves
from rules.games.starfarers.odds import to_beat
from rules.games.starfarers.sheet import Modifier
from rules.inputs import parse
from rules.refusals import Refused
from tests.rules.starfarers.crew import FULL, GAME, MISS, PARTIAL, Crew, plain

SCORES = {"might": 3, "handling": 2, "reason": 1, "charm": -1, "weird": -2}


@pytest.mark.parametrize("modifier", range(-12, 13))
def test_odds_agree_with_icepool(modifier):
    total, odds = 2 @ d6 + modifier, GAME.odds(parse(GAME.odds_query, {"modifier": str(modifier)}))
    miss, full = total.probability("<=", 6), total.probability(">=", 10)
    assert (odds.miss, odds.partial, odds.full) == (float(miss), float(1 - miss - full), float(full))
    assert to_beat(modifier, 1, False) == pytest.approx(float((total > 2 @ d6 + 1).probability(True)))
    assert to_beat(modifier, 8, True) == pytest.approx(float(total.probability(">", 8)))


@pytest.mark.parametrize(
    ("dice", "band"), [([1, 1], "miss"), ([3, 3], "miss"), ([3, 4], "partial"), ([4, 5], "partial"), ([4, 6], "full")]
)
def test_the_three_results(dice, band):
    assert Crew().roll("bargain", dice)["band"] == band


@pytest.mark.parametrize(
    ("move", "stat"),
    {
        "fight": "might",
        "command": "charm",
        "work_a_device": "handling",
        "find_out": "reason",
        "bargain": "charm",
        "gain_insight": "weird",
        "resupply": "charm",
    }.items(),
)
def test_each_move_rolls_its_own_stat(move, stat):
    assert Crew(plain(**SCORES)).added(move) == SCORES[stat]


def test_face_trouble_rolls_the_stat_of_the_approach():
    table = Crew(plain(**SCORES))
    assert {stat: table.added("face_trouble", stat=stat) for stat in SCORES} == SCORES
    assert table.refused(table.owner, "roll", character=table.hero, move="face_trouble") == "which_stat"
    assert table.refused(table.owner, "roll", character=table.hero, move="fight", stat="weird") == "wrong_stat"


@pytest.mark.parametrize(
    ("move", "options", "counts"),
    [
        ("fight", 3, (2, 1, None)),
        ("command", 0, (None, None, None)),
        ("work_a_device", 3, (None, 1, None)),
        ("find_out", 6, (3, 1, None)),
        ("bargain", 0, (None, None, None)),
        ("gain_insight", 0, (None, None, None)),
        ("resupply", 3, (1, 1, None)),
        ("recruit", 2, (1, 1, 1)),
    ],
)
def test_a_result_offers_exactly_its_picks(move, options, counts):
    for dice, count in zip((FULL, PARTIAL, MISS), counts, strict=True):
        choice = Crew().roll(move, dice)["choice"]
        assert (choice and (len(choice["options"]), choice["count"])) == (count and (options, count))


@pytest.mark.parametrize(
    ("picks", "code"),
    [
        (["press"], "pick_count"),
        (["press", "press"], "pick_count"),
        (["press", "guard", "fix"], "pick_count"),
        (["press", "breaks"], "no_option"),
    ],
)
def test_two_picks_are_two_different_ones_on_offer(picks, code):
    table = Crew()
    assert table.refused(table.owner, "choose", check=table.roll("fight", FULL)["id"], picks=picks) == code


def test_picks_are_their_rollers_or_the_gms_and_come_before_the_next_roll():
    table = Crew()
    pick = {"check": table.roll("find_out", PARTIAL)["id"], "picks": ["past"]}
    assert table.awaited == {table.owner.id}
    assert table.refused(table.owner, "roll", character=table.hero, move="bargain") == "check_open"
    assert table.refused(table.owner, "accept", check=pick["check"]) == "check_open"
    assert table.refused(table.other, "choose", **pick) == "not_yours"
    table.do(table.gm, "choose", **pick)
    assert table.awaited == set()
    assert table.refused(table.owner, "choose", **pick) == "not_waiting"


def test_a_grudging_command_costs_the_next_command_only():
    table = Crew()
    table.roll("command", PARTIAL)
    assert [table.added(move) for move in ("bargain", "command", "command")] == [0, -1, 0]


def test_a_mistaken_insight_and_a_side_effect_each_cost_the_next_roll_of_any_kind():
    table = Crew()
    table.roll("gain_insight", MISS)
    assert [table.added("recruit"), table.added("recruit")] == [-1, 0]
    table.picks("work_a_device", PARTIAL, "rattled")
    assert [table.added("fight"), table.added("fight")] == [-1, 0]


def test_modifiers_stack():
    table = Crew()
    table.roll("command", PARTIAL)
    table.roll("gain_insight", MISS)
    assert table.added("command", bonus=1) == -1
    assert table.waiting == []


def test_a_device_stays_broken_until_repaired():
    table = Crew()
    table.picks("work_a_device", PARTIAL, "breaks", name="Scanner")
    (fault,) = table.state.ship.faults
    assert fault.name == "Scanner"
    table.do(table.other, "repair", fault=fault.id)
    assert table.state.ship.faults == []


def test_an_answer_gives_one_once_when_the_player_says_so():
    table = Crew()
    table.picks("find_out", FULL, "past", "way", "threat")
    assert table.added("bargain") == 0
    table.do(table.owner, "use_modifier", character=table.hero, modifier=table.sheet.modifiers[0].id)
    assert [table.added("bargain"), table.added("bargain")] == [1, 0]
    assert table.waiting == [("answer", 1)] * 2
    theirs = table.sheet.modifiers[0].id
    assert table.refused(table.other, "use_modifier", character=table.mate, modifier=theirs) == "no_modifier"


def test_any_of_the_crew_can_use_a_fix():
    table = Crew()
    table.picks("fight", PARTIAL, "fix", note="Pinned")
    (fix,) = table.sheet.modifiers
    assert (fix.note, table.added("fight")) == ("Pinned", 0)
    table.do(table.other, "use_modifier", character=table.mate, modifier=fix.id)
    assert table.do(table.other, "roll", MISS, character=table.mate, move="fight")["total"] == 7
    assert table.waiting == table[table.mate].sheet.modifiers == []


def test_a_player_cannot_shed_a_penalty():
    table = Crew()
    table.roll("gain_insight", MISS)
    penalty = {"character": table.hero, "modifier": table.sheet.modifiers[0].id}
    assert table.refused(table.owner, "drop_modifier", **penalty) == "not_trusted"
    assert table.refused(table.owner, "use_modifier", ready=False, **penalty) == "spends_itself"
    table.do(table.gm, "drop_modifier", **penalty)
    assert table.waiting == []


def test_a_full_sheet_forgets_its_oldest_bonus():
    table = Crew()
    for amount in [-1, *[1] * 20]:
        table.do(table.gm, "add_modifier", character=table.hero, amount=amount)
    assert table.waiting == [("gm", -1), *[("gm", 1)] * 19]


def test_a_pick_can_be_undone_until_what_it_gave_is_spent():
    table = Crew()
    check = table.picks("work_a_device", PARTIAL, "rattled")["id"]
    table.undo(table.owner)
    assert table.waiting == []
    table.do(table.owner, "choose", check=check, picks=["rattled"])
    receipt = table.receipt
    table.roll("bargain", FULL)
    with pytest.raises(Refused):
        table.undo(table.owner, receipt)


def test_voiding_gives_back_what_a_roll_spent_and_takes_back_what_it_gave():
    table = Crew()
    table.roll("gain_insight", MISS)
    check = table.roll("command", [4, 4])["id"]
    assert table.waiting == [("grudge", -1)]
    assert table.refused(table.owner, "void", check=check) == "gm_only"
    table.do(table.gm, "void", check=check)
    assert table.waiting == [("mistaken", -1)]


def test_recruit_adds_no_stat_and_one_for_each_offer():
    table = Crew(plain(**SCORES))
    offers = ["pay", "goal", "share", "name"]
    assert [table.added("recruit", offers=offers[:count]) for count in range(5)] == [0, 1, 2, 3, 4]
    assert table.added("recruit", offers=["pay", "pay"]) == 1


@pytest.mark.parametrize(("dice", "penalty"), [(FULL, 0), (PARTIAL, -1), (MISS, -1)])
def test_turning_down_a_lesser_recruit_costs_the_next_recruit(dice, penalty):
    table = Crew()
    table.picks("recruit", dice, "turn_down")
    assert [table.added(move) for move in ("bargain", "recruit", "recruit")] == [0, penalty, 0]


def test_a_recruit_becomes_a_follower():
    table = Crew()
    check = table.picks("recruit", PARTIAL, "hire", name="Pip")["id"]
    assert [each.name for each in table.sheet.followers] == ["Pip"]
    table.do(table.gm, "void", check=check)
    assert table.sheet.followers == []


@pytest.mark.parametrize("move", ["clash", "jump", "recover", "resupply", "recruit"])
def test_an_optional_move_can_be_switched_off(move):
    table = Crew(plain(harm=1), **{move: False})
    action, given = {
        "clash": ("start_clash", {"character": table.hero, "against": table.mate}),
        "jump": ("start_jump", {}),
        "recover": ("recover", {"character": table.hero}),
    }.get(move, ("roll", {"character": table.hero, "move": move}))
    assert table.refused(table.owner, action, **given) == "move_off"
    table.do(table.gm, "set_house_rules", settings={move: True})
    table.do(table.owner, action, **given)


@pytest.mark.parametrize(
    ("line", "move", "total"),
    [
        ("/r fight", "fight", 15),
        ("/r WORK  a device －１", "work_a_device", 13),
        ("/r 통찰얻기 +1", "gain_insight", 11),
        ("!힘", "face_trouble", 15),
        ("/r 상황 대처 이성", "face_trouble", 13),
    ],
)
def test_a_move_can_be_typed(line, move, total):
    table = Crew(plain(**SCORES))
    check = table.do(table.owner, "send", text=line, faces=[6, 6])
    assert (check["move"], check["total"], check["sides"][0]["typed"]) == (move, total, True)


def test_a_mistyped_move_suggests_the_nearest():
    table = Crew()
    assert str(table.refusal(table.owner, "send", text="/r bargan").message).endswith("Bargain.")


@pytest.mark.parametrize(("pick", "faults", "waiting"), [("attention", 0, 0), ("breaks", 1, 0), ("rattled", 0, 1)])
def test_a_side_effect_does_only_its_own_thing(pick, faults, waiting):
    table = Crew()
    table.picks("work_a_device", PARTIAL, pick)
    assert (len(table.state.ship.faults), len(table.waiting)) == (faults, waiting)


def test_goods_are_not_fuel_and_a_recruit_needs_a_name():
    table = Crew(recruit_bonus=2, recruit_penalty=0)
    table.picks("resupply", FULL, "goods", note="Tea")
    assert (table.state.ship.fuel, table.told("chose")[0]["note"]) == (None, "Tea")
    assert table.refused(table.owner, "roll", character=table.hero, move="bargain", offers=["pay"]) == "no_offers"
    check = table.roll("recruit", MISS, offers=["pay"])
    assert (check["total"], table.refused(table.owner, "choose", check=check["id"], picks=["hire"])) == (8, "no_name")
    table.do(table.owner, "choose", check=check["id"], picks=[check["choice"]["options"][-1]])
    assert table.waiting == []


def test_a_player_drops_a_bonus_but_adds_nothing_and_drops_no_penalty():
    table = Crew()
    on = {"character": table.hero}
    assert [table.refused(seat, "add_modifier", amount=0, **on) for seat in (table.owner, table.gm)] == [
        "not_trusted",
        "no_amount",
    ]
    penalty, bonus = (table.do(table.gm, "add_modifier", amount=amount, **on)["id"] for amount in (-2, 1))
    assert modifiers.added_to(table.sheet, "bargain", "charm") == -1
    assert table.refused(table.owner, "drop_modifier", modifier=penalty, **on) == "not_trusted"
    table.do(table.owner, "drop_modifier", modifier=bonus, **on)
    assert table.waiting == [("gm", -2)]


def test_a_fix_is_on_offer_only_to_crewmates_and_only_until_its_maker_readies_it():
    table = Crew()
    fix, foe = table.do(table.gm, "add_modifier", character=table.hero, amount=1, kind="fix")["id"], table.npc("1")
    assert [len(modifiers.fixes_on_offer(table.table, table[id])) for id in (table.hero, table.mate, foe)] == [0, 1, 0]
    table.do(table.owner, "use_modifier", character=table.hero, modifier=fix)
    assert table.refused(table.other, "use_modifier", character=table.mate, modifier=fix) == "no_modifier"
    assert not table.told("fix_taken")


def test_completions_are_the_moves_that_are_on_and_each_approach_and_none_is_rolled_in_secret():
    table = Crew(plain(charm=2), recruit=False)
    hints = {str(each.name): each.hint for each in commands.rollable(table.table, table[table.hero])}
    assert (hints["Bargain"], hints["Fight"], "Might" in hints, {"Recruit", "Face trouble"} & hints.keys()) == (
        "+2",
        "0",
        True,
        set(),
    )
    npc = table.npc("1")
    assert commands.rollable(table.table, table[npc]) == []
    assert table.refused(table.owner, "send", text="/gr fight") == "open_check"


def test_a_move_with_no_stat_adds_nothing_of_its_own():
    assert modifiers.added_to(plain(**SCORES), "recruit", None) == 0


def test_a_wrong_stat_is_named_in_its_refusal():
    table = Crew()
    assert "with Weird" in str(
        table.refusal(table.owner, "roll", character=table.hero, move="fight", stat="weird").message
    )


@pytest.mark.parametrize(("move", "option"), [("fight", "press"), ("find_out", "watch"), ("critical_hit", "worse")])
def test_a_picks_name_is_looked_up_under_its_own_move(move, option):
    assert option in moves.options_of(move)


def test_a_typed_move_like_no_other_is_refused_with_them_all():
    table = Crew()
    assert "Bargain" in str(table.refusal(table.owner, "send", text="/r zzz").message)


def test_a_modifier_of_zero_is_no_penalty_and_its_player_may_drop_it():
    table = Crew(plain(modifiers=[Modifier(id="m1", kind="gm", amount=0)]))
    table.do(table.owner, "drop_modifier", character=table.hero, modifier="m1")
    assert table.waiting == []
