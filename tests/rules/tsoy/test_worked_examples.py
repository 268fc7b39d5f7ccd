"""The rules' worked examples, with their own dice."""

from tests.rules.tsoy.scene import Scene


def test_a_conflict_from_start_to_end():
    t = Scene()
    a = t.pc(t.owner, "Sway 5, Athletics 2, Stay Up 2, Instinct 4")
    b = t.pc(t.other, "Resist 4, Athletics 3, Reason 6")

    check = t.roll(a, "sway", 4, 1)
    assert check["total"] == 10
    t.by(b, "oppose", 4, 5, check=check["id"], skill="resist")
    check = t.by(a, "add_die", 3, check=check["id"], source="pool")
    assert [(side["total"], side["level"]) for side in check["sides"]] == [(12, 2), (13, 2)]
    assert (check["verdicts"][b]["success"], t.pools(a)[1]) == (True, 3)

    t.by(b, "accept", check=check["id"])
    t.by(a, "bring_pain", check=check["id"])
    assert t.harm(a) == (2, "unhurt") and [each.kind for each in t.state.open_checks] == ["round"]

    assert t.roll(a, "sway", 2, 3)["total"] == t.roll(b, "resist", 2, 4)["total"] == 10
    assert t.by(b, "add_die", 4, check=t.state.round.id, source="pool")["total"] == 12
    t.resolve()
    assert (t.harm(a), t.pools(b)[2]) == ((4, "unhurt"), 5) and len(t.state.open_checks) == 1

    assert (t.roll(a, "athletics", 1, 1)["total"], t.roll(b, "athletics", 1, 5)["total"]) == (4, 9)
    t.resolve()
    damage = t.state.checks[-1]
    assert t.by(a, "throw", 1, 1, check=damage.id)["total"] == 4 and damage.target == 5
    t.by(a, "accept", check=damage.id)
    assert (t.harm(a), t.harm(b)) == ((5, "bloodied"), (0, "unhurt"))


def sneak(t, hero, guard_dice):
    climb = t.roll(hero, "climbing", 3, 3)
    assert climb["level"] == 1
    t.by(hero, "chain", check=climb["id"])
    stealth = t.roll(hero, "stealth", 1, 4, 5)
    assert (stealth["total"], stealth["level"]) == (12, 2)
    t.do(t.gm, "oppose", guard_dice, check=stealth["id"], score=3)
    return stealth["id"]


def test_a_chain_of_three():
    t = Scene()
    hero = t.pc(t.owner, "Climbing 2, Stealth 3, Aim 3")
    t.by(hero, "chain", check=sneak(t, hero, [2, 2]))
    aim = t.roll(hero, "aim", 1, 2, 5, 6)
    assert (aim["kind"], aim["total"]) == ("plain", 14)


def test_a_chain_whose_resisted_link_is_lost():
    t = Scene()
    hero = t.pc(t.owner, "Climbing 2, Stealth 3, Aim 3")
    t.by(hero, "chain", check=sneak(t, hero, [6, 6]), failure="unharmed")
    aim = t.roll(hero, "aim", 5, 6)
    assert t.do(t.gm, "oppose", [1, 1], check=aim["id"], score=3)["kind"] == "resisted"


def test_good_with_a_sword_is_great():
    t = Scene()
    hero = t.pc(t.owner, "Melee 3")
    sword, check = t.arm(hero, "weapon"), t.roll(hero, "melee", 4, 4)
    check = t.by(hero, "use_gear", check=check["id"], kind="weapon", bonus=sword)
    assert (check["total"], check["level"], check["verdicts"][hero]["level"]) == (11, 2, 3)


def test_good_against_a_crest_is_mediocre():
    t = Scene()
    a, b = t.pc(t.owner, "Sway 3"), t.pc(t.other)
    crest, check = t.arm(b, "armour"), t.resisted((a, "sway", 4, 4), (b, "resist", 5, 5))
    check = t.by(b, "use_gear", check=check["id"], kind="armour", bonus=crest)
    assert check["verdicts"][a] == {"level": 1, "success": True, "rank": 1}


def test_bonus_and_penalty_dice_cancel():
    t = Scene()
    hero = t.pc(t.owner)
    check = t.roll(hero, "melee", 1, 4, 5, bonus=2, penalty=1)
    assert check["total"] == 9
    assert t.by(hero, "add_die", 6, check=check["id"], source="pool")["total"] == 11
