"""What the table's state has copied from a sheet or the house rules follows them, until the dice are rolled."""

from tests.rules.tsoy.scene import Scene, duel, with_secret


def own_skill(t):
    return t.do(t.gm, "add_skill", name="Sea Fighting", category="fighting", pool="vigor")["id"]


def test_a_skill_that_a_waiting_imbuement_names_is_in_use():
    t = with_secret("imbuement")
    skill, item = own_skill(t), t.by(t.a, "add_item", name="Cutlass")["id"]
    request = t.by(t.a, "imbue", item=item, kind="weapon", situation="On deck", skill=skill)
    assert t.refused(t.gm, "remove_skill", skill=skill) == "skill_in_use"
    t.do(t.gm, "answer_request", request=request["id"], allow=False)
    t.do(t.gm, "remove_skill", skill=skill)


def test_a_skill_that_an_item_is_being_made_for_is_in_use():
    t = with_secret("quality_construction")
    skill = own_skill(t)
    check = t.use(1, 1, skill="melee", text="Cutlass", for_skill=skill)
    assert t.refused(t.gm, "remove_skill", skill=skill) == "skill_in_use"
    t.close(check)
    t.do(t.gm, "remove_skill", skill=skill)


def healed_under_a_damage_check(blow, healing):
    """Damage 4, with a healing check rolled; then a blow lands, and the healing is accepted."""
    t = Scene()
    t.a, t.foe = t.pc(t.owner, "Melee 3, Stay Up 2"), t.npc("Melee 3")
    t.do(t.gm, "correct_harm", character=t.a, damage=4)
    t.pain(t.a, t.foe)
    t.roll(t.a, "melee", 1, 1), t.roll(t.foe, "melee", *blow)
    check = t.by(t.a, "heal", *healing, occasion="sleep")
    t.resolve()
    t.by(t.a, "accept", check=check["id"])
    return t


def test_a_damage_check_yet_to_be_rolled_goes_by_the_healed_total():
    t = healed_under_a_damage_check(blow=(6, 6), healing=(3, 3))
    (check,) = [each for each in t.state.open_checks if each.kind == "damage"]
    assert check.target == t.harm(t.a)[0] == 6


def test_healing_drops_a_damage_check_that_can_no_longer_fail():
    t = healed_under_a_damage_check(blow=(3, 3), healing=(3, 3))
    assert [each.kind for each in t.state.open_checks] == ["round"]


def test_a_bonus_that_is_undone_leaves_the_card_at_once():
    t = duel()
    bonus, given = t.arm(t.a, "armour", 3), t.receipt
    t.by(t.a, "use_gear", check=t.state.round.id, kind="armour", bonus=bonus)
    t.roll(t.foe, "melee", 3, 3)
    t.undo(t.gm, given)
    for seat in (t.gm, t.owner):
        check = t.view(seat).state.round
        assert check.side_of(t.a).armour is None
        assert check.verdicts[t.foe].level == 1


def test_a_round_that_is_yet_to_be_rolled_goes_by_a_new_rule_for_ties():
    t = duel()
    t.do(t.gm, "set_house_rules", settings={"tie_hurts_instigator": True})
    assert t.view(t.owner).state.round.ties_lose
    t.roll(t.a, "melee", 3, 3), t.roll(t.foe, "melee", 3, 3)
    t.resolve()
    assert t.harm(t.a)[0] == 1


def test_a_tie_already_rolled_keeps_its_rule():
    t = duel()
    t.roll(t.a, "melee", 3, 3), t.roll(t.foe, "melee", 3, 3)
    t.do(t.gm, "set_house_rules", settings={"tie_hurts_instigator": True})
    assert not t.view(t.owner).state.round.ties_lose
    t.resolve()
    assert t.harm(t.a)[0] == 0


def test_someone_renamed_in_the_pain_goes_by_the_new_name():
    t = duel()
    t[t.foe].name = "Captain"
    assert t.view(t.owner).state.conflict.fighter(t.foe).name == "Captain"
    t.by(t.a, "declare", intention="Get past")
    t.roll(t.a, "melee", 1, 1), t.roll(t.foe, "melee", 3, 3)
    t.resolve()
    t.by(t.a, "give_up")
    assert t.told("declared")[-1]["against"] == t.told("rolled")[-1]["name"] == "Captain"
    assert t[t.a].sheet.harm.wounds[0].cause == t.told("pain_ended")[-1]["winners"][0]["name"] == "Captain"
