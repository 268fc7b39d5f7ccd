from tests.cast import Cast


def test_a_foe_made_during_the_set_up_takes_the_field_but_a_later_one_waits(db):
    cast = Cast("skirmish")
    cast.gm.do("set_up_fight", sides={cast.owner.character: 1})
    wolves = cast.gm.do("new_npc", name="Wolf", count=2)["characters"]
    assert "Wolf" not in str([cast.owner.table(), cast.owner.events()])
    cast.gm.do("begin_fight", faces=[])
    bear = cast.gm.do("new_npc", name="Bear")["character"]
    fighters = cast.gm.table()["state"]["fight"]["fighters"]
    assert [fighters[each]["side"] for each in wolves] == [2, 2] and bear not in fighters
