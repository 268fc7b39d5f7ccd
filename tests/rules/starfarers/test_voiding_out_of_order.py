"""A check that a later one rests on is voided only after that one."""

import pytest

from rules.refusals import Refused
from tests.rules.starfarers.crew import FULL, PARTIAL, Crew


def void_both(table, first, second):
    assert table.refused(table.gm, "void", check=first) == "check_built_on"
    for check in (second, first):
        table.do(table.gm, "void", check=check)


def test_a_modifier_that_has_been_spent():
    table = Crew()
    void_both(table, table.roll("gain_insight", [1, 1])["id"], table.roll("bargain", [3, 3])["id"])
    assert not table[table.hero].sheet.modifiers


def test_fuel_whose_lack_left_the_ship_adrift():
    table, jumps = Crew(), []
    for _ in range(2):
        jumps.append(table.do(table.owner, "start_jump", emergency="supply")["id"])
        table.do(table.owner, "take_post", check=jumps[-1], character=table.hero, post="supply")
        table.do(table.owner, "throw", [1, 1], check=jumps[-1])
    void_both(table, *jumps)
    assert (table.state.ship.fuel, table.state.ship.adrift) == (3, False)


def test_fuel_that_a_jump_has_burnt():
    table = Crew(starting_fuel=1)
    resupply = table.roll("resupply", [6, 6])["id"]
    table.do(table.owner, "choose", check=resupply, picks=["fuel"])
    jump = table.do(table.owner, "start_jump", emergency="supply")["id"]
    table.do(table.owner, "take_post", check=jump, character=table.hero, post="supply")
    table.do(table.owner, "throw", [1, 1], check=jump)
    void_both(table, resupply, jump)
    assert table.state.ship.fuel == 1


def test_a_drift_that_a_resupply_ended():
    table = Crew(starting_fuel=0)
    jump = table.do(table.owner, "start_jump", emergency="supply")["id"]
    table.do(table.owner, "take_post", check=jump, character=table.hero, post="supply")
    table.do(table.owner, "throw", [1, 1], check=jump)
    resupply = table.roll("resupply", [6, 6])["id"]
    table.do(table.owner, "choose", check=resupply, picks=["fuel"])
    void_both(table, jump, resupply)
    assert (table.state.ship.fuel, table.state.ship.adrift) == (0, False)


def test_harm_that_a_later_hit_took_to_its_limit():
    table, fights = Crew(), []
    table.do(table.gm, "set_protection", character=table.hero, armour=0, shield=0)
    table.do(table.gm, "set_house_rules", settings={"critical_hit": False})
    for _ in range(2):
        fights.append(table.roll("fight", [1, 1])["id"])
        table.do(table.gm, "strike_back", check=fights[-1], amount=4)
    void_both(table, *fights)
    assert table[table.hero].sheet.harm == 0


def test_a_modifier_spent_in_a_jump_that_was_called_earlier():
    table = Crew()
    jump = table.do(table.owner, "start_jump", emergency="supply")["id"]
    insight = table.roll("gain_insight", [1, 1])["id"]
    table.do(table.owner, "take_post", check=jump, character=table.hero, post="supply")
    table.do(table.owner, "throw", [5, 5], check=jump)
    void_both(table, insight, jump)
    assert not table[table.hero].sheet.modifiers


@pytest.mark.parametrize(("healing", "given"), [("recover", {}), ("correct_harm", {"harm": 0})])
def test_harm_that_has_healed_is_not_taken_back_again(healing, given):
    table = Crew(critical_hit=False)
    table.do(table.gm, "set_protection", character=table.hero, armour=0, shield=0)
    fight = table.roll("fight", [1, 1])["id"]
    table.do(table.gm, "strike_back", check=fight, amount=1)
    table.do(table.gm, healing, character=table.hero, **given)
    table.do(table.gm, "take_harm", character=table.hero, amount=2)
    table.do(table.gm, "void", check=fight)
    assert table.sheet.harm == 2


def test_the_oldest_harm_heals_first():
    table, fights = Crew(critical_hit=False), []
    table.do(table.gm, "set_protection", character=table.hero, armour=0, shield=0)
    for _ in range(2):
        fights.append(table.roll("fight", [1, 1])["id"])
        table.do(table.gm, "strike_back", check=fights[-1], amount=1)
    table.do(table.owner, "recover", character=table.hero)
    table.do(table.gm, "take_harm", character=table.hero, amount=2)
    for fight, left in zip(fights, (3, 2), strict=True):
        table.do(table.gm, "void", check=fight)
        assert table.sheet.harm == left


def test_a_check_whose_harm_has_healed_tipped_nobody_out_of_action():
    table = Crew(critical_hit=False)
    table.do(table.gm, "set_protection", character=table.hero, armour=0, shield=0)
    healed = table.roll("fight", [1, 1])["id"]
    table.do(table.gm, "strike_back", check=healed, amount=1)
    table.do(table.owner, "recover", character=table.hero)
    table.do(table.gm, "strike_back", check=table.roll("fight", [1, 1])["id"], amount=6)
    table.do(table.gm, "void", check=healed)
    assert table.sheet.harm == 6


def test_spent_fuel_is_not_undone_into_a_ship_that_drifted_for_lack_of_it():
    table = Crew(starting_fuel=1)
    table.do(table.owner, "refuel", amount=-1)
    spent = table.receipt
    jump = table.do(table.owner, "start_jump", emergency="supply")["id"]
    table.do(table.owner, "take_post", check=jump, character=table.hero, post="supply")
    table.do(table.owner, "throw", PARTIAL, check=jump)
    with pytest.raises(Refused, match="changed_since"):
        table.undo(table.owner, spent)
    table.do(table.gm, "void", check=jump), table.undo(table.owner, spent)
    assert not table.state.ship.adrift and table.state.ship.fuel is None


def test_a_voided_fix_does_not_return_when_its_foe_gets_up():
    table = Crew(most_harm=1, critical_hit=False)
    foe = table.npc("Armour 2")
    fixed = table.picks("fight", PARTIAL, "fix", foe=foe)["id"]
    downed = table.picks("fight", FULL, "press", "guard", foe=foe)["id"]
    for check in (fixed, downed):
        table.do(table.gm, "void", check=check)
    assert not table.waiting
