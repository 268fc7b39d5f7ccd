"""The rulings of docs/rules/amadeus.md on how combat and scenes meet."""


def test_combat_renews_a_support_as_it_starts_but_its_end_renews_nothing(table, harin, inga):
    inga(red=3)
    flare = {"character": harin, "gift": "g2"}
    table.do(table.owner, "use_gift", **flare)
    table.do(table.gm, "next_round")
    table.do(table.owner, "use_gift", **flare)
    table.do(table.owner, "main_action", character=harin, kind="attack")
    table.do(table.gm, "end_combat")
    assert table.refused(table.owner, "use_gift", **flare) == "gift_used"
    assert table.refused(table.owner, "main_action", character=harin, kind="rest") == "done"


def test_a_rite_flagged_for_the_fallen_still_needs_its_condition_and_the_turn(table, harin, inga):
    rite = {"name": "Last rite", "kind": "rite", "condition": "※", "when_incapacitated": True}
    (id,) = table.do(table.gm, "write_gift", character=harin, **rite)["gifts"]
    table.do(table.gm, "correct", character=harin, vitality=0)
    assert table.refused(table.owner, "use_gift", character=harin, gift=id) == "condition_unmet"
    inga(red=1)
    table.do(table.owner, "use_gift", character=harin, gift=id)
    assert table.refused(table.owner, "use_gift", character=harin, gift=id) == "done"
