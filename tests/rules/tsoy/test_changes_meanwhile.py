"""What the table's state has copied from a sheet or the house rules follows them, until the dice are rolled."""

from tests.rules.tsoy.scene import with_secret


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
