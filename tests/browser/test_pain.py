"""Resisted checks and the Pain, tapped through on phones."""

import re

from playwright.sync_api import expect

from tests.browser.people import PHONE, Table


def seat(table, name, skills, pools):
    """A player at a phone, whose character has just these scores."""
    player = table.join(name, ready="noble", width=PHONE)
    blank = dict.fromkeys(player.sheet()["sheet"]["skills"], 0)
    table.gm.do("correct_build", character=player.character, skills=blank | skills, pools=pools)
    player.do("write", character=player.character, field="name", text=name, revision=1)
    return player


def tap(person, name, action=None, *faces):
    if action:
        person.fix_dice(action, *faces)
    person.checks.get_by_role("button", name=name).click()


def roll_from_sheet(player, skill, *faces):
    player.fix_dice("roll", *faces)
    player.page.locator("#main").get_by_role("button", name=f"Roll {skill}").tap()


def test_the_worked_conflict_as_two_players_and_a_gm(person):
    table = Table(person, width=PHONE)
    a = seat(table, "Ari", {"sway": 5, "athletics": 2, "stay_up": 2}, {"instinct": 4}).open()
    b = seat(table, "Bo", {"resist": 4, "athletics": 3}, {"reason": 6}).open()
    gm = table.gm.open()

    roll_from_sheet(a, "Sway", 4, 1)
    roll_from_sheet(b, "Resist", 4, 5)
    tap(gm, "Options for Ari’s roll")
    gm.dialog.get_by_role("button", name=re.compile(r"^Bo Resist 4")).first.tap()
    expect(a.checks).to_contain_text("Bo is ahead")
    tap(a, "+1 die for 1 Instinct", "add_die", 3)
    expect(a.checks).to_contain_text(re.compile(r"Instinct die \+1.*33% to win, 17% to tie", re.S))
    tap(a, "Bring down the Pain")
    expect(b.checks).to_contain_text("The Pain has been called")
    tap(b, "Accept")
    expect(gm.checks).to_contain_text("Damage 2")

    tap(a, "Roll Sway 5", "throw", 2, 3)
    tap(b, "Roll Resist 4", "throw", 2, 4)
    tap(b, "+1 die for 1 Reason", "add_die", 4)
    expect(gm.checks).to_contain_text("hits for 2")
    tap(gm, "Resolve the round")
    expect(a.checks).to_contain_text("Damage 4")

    gm.server.stop()
    gm.server.start()
    for each in (a, b, gm):
        each.page.reload()
    expect(b.checks).to_contain_text("round 2")
    roll_from_sheet(a, "Athletics", 1, 1)
    roll_from_sheet(b, "Athletics", 1, 5)
    tap(gm, "Resolve the round")
    tap(a, "Roll Stay Up 2", "throw", 1, 1)
    tap(a, "Accept")
    expect(b.checks).to_contain_text("Bloodied 5")
    pools = a.sheet()["sheet"]["pools"]["instinct"], b.sheet()["sheet"]["pools"]["reason"]
    assert [pool["current"] for pool in pools] == [3, 5]


def test_a_call_a_chain_a_healing_check_and_a_secret(person):
    table = Table(person, width=PHONE)
    nia, gm = table.join("Nari", ready="thief", width=PHONE), table.gm
    hurt = gm.do("take_damage", character=nia.character, amount=9, pool="vigor", faces=[6, 6])
    gm.do("close_check", check=hurt["check"]["id"])
    nia.open(), gm.open()

    gm.button("Call for a check").click()
    gm.dialog.get_by_label("Skill").select_option("first_aid")
    gm.dialog.get_by_role("button", name="Call for a check").click()
    tap(nia, "Roll First Aid 0", "throw", 4, 4)
    tap(nia, "Options for Nia’s roll")
    nia.dialog.get_by_role("button", name="Nia", exact=True).click()
    expect(nia.main).to_contain_text("Nia’s First Aid +1")

    nia.button("Healing check").click()
    nia.fix_dice("heal", 1, 5, 5)
    nia.button("A night’s sleep").click()
    tap(nia, "Accept")
    expect(nia.main).to_contain_text("Damage 7")

    nia.button("Use the Secret of the Sudden Knife").click()
    nia.fix_dice("use_secret", 6, 6)
    nia.dialog.get_by_role("button", name="Use").click()
    tap(gm, "Oppose")
    gm.fix_dice("oppose", 1, 1)
    gm.dialog.get_by_role("button", name="3", exact=True).click()
    expect(nia.checks).to_contain_text("Nia is ahead")
    tap(nia, "Accept")
    expect(nia.checks).to_contain_text(re.compile("round 1.*The opposition.*Bloodied 4", re.S))


def test_whoever_chooses_their_best_skill_is_offered_a_die_for_it(table):
    nari = table.join("Nari", ready="warrior", width=PHONE)
    table.gm.do("call_check", characters=[nari.character])
    tap(nari.open(), "Choose a skill")
    expect(nari.dialog.get_by_label("Skill")).to_have_value("")
    nari.dialog.get_by_label("Skill").select_option("melee")
    expect(nari.dialog.get_by_role("button", name="+1 die for 1 Vigor")).to_be_visible()


def test_a_gift_is_one_tap_and_a_round_of_four_against_three_costs_the_gm_two(person):
    table = Table(person, width=PHONE)
    gm = table.gm
    players = [table.join(each, ready=each, width=PHONE) for each in ("warrior", "thief", "priest", "noble")]
    guards = gm.do("new_npc", name="Guard", stats="2", count=3, shown=True)["characters"]
    gm.do("start_session")
    first, friend = players[0], players[1].open()

    check = first.do("roll", character=first.character, skill="melee", faces=[1, 1])["id"]
    expect(friend.button("a gift die")).to_be_in_viewport()
    tap(friend, "a gift die", "add_die", 1)
    expect(friend.text("Gift dice 3")).to_be_visible()

    gm.do("oppose", check=check, character=guards[0], skill="melee", faces=[1, 1])
    gm.do("close_check", check=check)
    first.do("bring_pain", check=check)
    for guard in guards[1:]:
        gm.do("join_pain", character=guard, target=first.character)
    for player, guard in zip(players[1:], guards, strict=True):
        player.do("join_pain", character=player.character, target=guard, skill="melee")

    gm.open()
    for round in (2, 3):  # the second starts with damage checks still open
        for player in players:
            player.do("roll", character=player.character, skill="melee", faces=[6, 6])
        expect(gm.button("Roll the NPCs")).to_be_in_viewport()
        tap(gm, "Roll the NPCs")
        expect(gm.button("Resolve the round")).to_be_in_viewport()
        tap(gm, "Resolve the round")
        expect(gm.checks).to_contain_text(f"round {round}")
        for each in gm.read(f"campaigns/{table.id}/")["state"]["checks"]:
            if each["open"] and each["kind"] == "damage" and not each["sides"][0]["npc"]:
                gm.do("void", check=each["id"])  # keeps the players unhurt, so that they roll two dice


def test_a_crowded_round_with_long_names_still_says_who_is_who(person):
    table = Table(person, width=360)
    gm = table.gm
    players = [table.join(each, ready=each) for each in ("warrior", "thief", "priest")]
    guards = gm.do("new_npc", name="Royal guard of the Grey Citadel", stats="2", count=2, shown=True)["characters"]
    first = players[0]
    check = first.do("roll", character=first.character, skill="melee", faces=[1, 1])["id"]
    gm.do("oppose", check=check, character=guards[0], skill="melee", faces=[1, 1])
    gm.do("close_check", check=check)
    first.do("bring_pain", check=check)
    gm.do("join_pain", character=guards[1], target=first.character)
    for player in players[1:]:
        player.do("join_pain", character=player.character, target=guards[1], skill="melee")
    expect(gm.open().checks).to_contain_text("Waiting for 4 people")

    players[1].do("roll", character=players[1].character, skill="melee", faces=[6, 6])
    gm.do("roll", character=guards[1], skill="melee", faces=[1, 1])
    thief, guard = (gm.page.locator(f"#fighter-{id}") for id in (players[1].character, guards[1]))
    for part in (guard.locator("b").get_by_text("2", exact=True), thief.get_by_text("hits for 2")):
        expect(part).to_be_in_viewport(ratio=1)
    players[2].do("roll", character=players[2].character, skill="melee", faces=[1, 1])
    tap(gm, "Roll all, resolve")
    expect(guard).to_contain_text("took 2")


def test_first_aid_goes_into_a_friends_healing_in_one_tap(table):
    hurt = seat(table, "Ari", {"stay_up": 4}, {})
    medic = seat(table, "Bo", {"first_aid": 4}, {}).open()
    table.gm.do("take_damage", character=hurt.character, amount=6, cause="Rockfall", pool="vigor")
    expect(hurt.open().main).to_contain_text("any more damage calls for a check")

    hurt.button("Healing check").tap()
    occasion = hurt.dialog.get_by_role("button", name="Once, in a scene after")
    expect(occasion).to_be_disabled()
    table.gm.do("start_scene")
    expect(occasion).to_be_enabled()
    occasion.tap()
    expect(hurt.dialog).to_be_hidden()

    roll_from_sheet(medic, "First Aid", 4, 4)
    tap(medic, "Chain into Ari’s healing")
    expect(hurt.checks).to_contain_text("Bo’s First Aid +2")


def test_first_aid_given_beforehand_is_offered_with_the_healing_check(table):
    hurt, medic = seat(table, "Ari", {"stay_up": 4}, {}), seat(table, "Bo", {"first_aid": 4}, {})
    table.gm.do("take_damage", character=hurt.character, amount=6, pool="vigor")
    aid = medic.do("roll", character=medic.character, skill="first_aid", faces=[4, 4])["id"]
    medic.do("accept", check=aid, character=medic.character)
    nurse = table.gm.do("new_npc", name="Nurse", stats="4", shown=True)["characters"][0]
    table.gm.do("close_check", check=table.gm.do("roll", character=nurse, skill="first_aid", faces=[4, 4])["id"])
    hurt.do("heal", character=hurt.character, occasion="sleep", faces=[1, 1])

    tap(hurt.open(), "Chain in Bo’s First Aid +2", "chain", 6, 6)
    expect(hurt.checks).to_contain_text("Amazing")
    expect(hurt.button("Chain in")).to_be_hidden()


def test_one_who_joins_the_pain_is_not_offered_stay_up_and_is_part_of_the_story(table):
    ari, bo = seat(table, "Ari", {"melee": 3}, {}), seat(table, "Bo", {"stay_up": 5, "pray": 4}, {}).open()
    foe = table.gm.do("new_npc", name="Ogre", stats="3")["character"]
    check = ari.do("roll", character=ari.character, skill="melee", faces=[1, 1])["id"]
    table.gm.do("oppose", check=check, character=foe, skill="melee", faces=[1, 1])
    table.gm.do("close_check", check=check)
    ari.do("bring_pain", check=check, character=ari.character)

    tap(bo, "Join in")
    bo.button("Bo joins").tap()
    expect(bo.page.locator(f"#fighter-{bo.character}")).to_contain_text("Pray")
    table.gm.do("give_up", character=foe)
    story = [line["text"] for line in bo.read(f"campaigns/{table.id}/story/?kind=event")["results"]]
    assert {"Ari brings down the Pain!", "Bo joins in, against Ogre.", "Ogre gives up."} <= set(story)


def test_a_player_on_their_sheet_is_told_what_their_secret_did_as_well_as_the_rounds_damage(table):
    ari, gm = seat(table, "Ari", {"melee": 3}, {"vigor": 4}), table.gm
    gm.do("correct_build", character=ari.character, secret="knock_back")
    foe = gm.do("new_npc", name="Ogre", stats="0, Stay Up 9")["character"]
    check = ari.do("roll", character=ari.character, skill="melee", faces=[1, 1])["id"]
    gm.do("oppose", check=check, character=foe, skill="melee", faces=[1, 1])
    gm.do("close_check", check=check)
    ari.do("bring_pain", check=check, character=ari.character)
    ari.do("use_secret", character=ari.character, secret="knock_back", skill="melee", faces=[4, 4])
    ari.open()
    gm.do("resolve_round", faces=[1, 1])
    expect(ari.page.locator("#toast")).to_contain_text(re.compile(r"Ogre is thrown 2\sm.*Damage 2", re.S))


def test_the_gm_rolls_an_npc_with_what_was_just_chosen_and_is_told_of_its_damage_check(table):
    ari, gm = seat(table, "Ari", {"melee": 2}, {}), table.gm.open()
    foe = gm.do("new_npc", name="Ogre", stats="0, Aim 5, Vigor 2")["character"]
    check = ari.do("roll", character=ari.character, skill="melee", faces=[3, 3])["id"]
    gm.do("oppose", check=check, character=foe, skill="melee", faces=[1, 1])
    gm.do("close_check", check=check)
    ari.do("bring_pain", check=check, character=ari.character)
    hurt = gm.do("take_damage", character=foe, amount=5, pool="vigor", faces=[1, 1])["check"]
    expect(gm.checks).to_contain_text("Ogre is failing a damage check")
    gm.do("accept", check=hurt["id"])

    gm.page.locator(f"#fighter-{foe}").click()
    gm.dialog.get_by_role("combobox", name="Skill").select_option("aim")
    gm.button("Declare and roll").click()
    expect(gm.dialog).to_be_hidden()
    assert gm.events("rolled")[-1]["side"]["skill"] == "aim"


def test_one_who_is_broken_sees_the_toll_and_can_stand_aside_without_it(table):
    ari = seat(table, "Ari", {"sway": 3}, {"instinct": 1}).open()
    table.gm.do("correct_harm", character=ari.character, state="broken")
    ari.do("roll", character=ari.character, skill="sway", faces=[3, 3, 3])
    expect(ari.checks).to_contain_text("acting costs 1 Instinct")
    tap(ari, "Accept")
    table.gm.do("call_check", characters=[ari.character], skill="sway")
    expect(ari.checks).to_contain_text("Ari is broken and has no Instinct left")
    tap(ari, "Do not roll")
    expect(ari.log).to_contain_text("Ari cannot roll: broken")


def test_the_gms_list_of_joiners_follows_the_table_and_shares_of_damage_add_up(table):
    ari, bo = (seat(table, name, {"melee": 1}, {"vigor": 4}) for name in ("Ari", "Bo"))
    gm = table.gm
    ogre = gm.do("new_npc", name="Ogre", stats="6", shown=True)["characters"][0]
    rolls = [gm.do("roll", character=id, skill="melee", faces=[1, 1])["id"] for id in (ari.character, ogre)]
    check = gm.do("pair", check=rolls[0], against=rolls[1])["id"]
    gm.do("close_check", check=check)
    ari.do("bring_pain", check=check, character=ari.character)

    tap(gm.open(), "Add someone, or end the conflict")
    expect(gm.button("Bo joins")).to_be_visible()
    bo.do("join_pain", character=bo.character, target=ogre, skill="melee")
    expect(gm.button("Bo joins")).to_be_hidden()

    tap(ari.open(), "State an intention")
    ari.field("Intention").fill("Take it alive")
    ari.button("Shared fate").tap()
    expect(ari.checks.get_by_text("Take it alive")).to_have_count(2)
    ari.button("Close").tap()
    gm.do("resolve_round", faces=[1, 1, 3, 3, 1, 1, 1])
    tap(ari, "Choose the shares")
    ari.field(re.compile("^Ari")).select_option("0")
    expect(ari.field(re.compile("^Bo"))).to_have_value("2")
    ari.button("Divide", exact=True).tap()
    expect(ari.dialog).to_be_hidden()
    assert bo.sheet()["sheet"]["harm"]["damage"] == 2

    gm.dialog.get_by_text("End the conflict").first.click()
    gm.button("End the conflict", exact=True).click()
    expect(gm.dialog).to_be_hidden()


def test_the_die_on_offer_in_a_fighters_dialog_follows_the_skill_just_picked(table):
    ari, gm = seat(table, "Ari", {"melee": 1, "reaction": 2}, {"vigor": 4, "instinct": 4}), table.gm
    ogre = gm.do("new_npc", name="Ogre", stats="1", shown=True)["characters"][0]
    rolls = [gm.do("roll", character=id, skill="melee", faces=[1, 1])["id"] for id in (ari.character, ogre)]
    check = gm.do("pair", check=rolls[0], against=rolls[1])["id"]
    gm.do("close_check", check=check)
    ari.do("bring_pain", check=check, character=ari.character)

    tap(ari.open(), "State an intention")
    ari.field("Intention").fill("Take it alive")
    ari.field("Skill").select_option("reaction")
    ari.button("+1 die for 1 Instinct").tap()
    expect(ari.button("+1 die for 1 Instinct")).to_be_hidden()
    ari.button("Declare").tap()
    expect(ari.checks).to_contain_text("Take it alive")
    expect(ari.checks.get_by_role("button", name="Roll Reaction 2")).to_be_visible()
    assert ari.sheet()["sheet"]["pools"]["instinct"]["current"] == 3


def test_a_secret_used_from_a_fighters_dialog_takes_the_plan_along(table):
    ari, gm = seat(table, "Ari", {"melee": 1, "aim": 2}, {"vigor": 4}), table.gm
    gm.do("correct_build", character=ari.character, secret="knock_back")
    ogre, imp = (gm.do("new_npc", name=name, stats="1", shown=True)["characters"][0] for name in ("Ogre", "Imp"))
    rolls = [gm.do("roll", character=id, skill="melee", faces=[1, 1])["id"] for id in (ari.character, ogre)]
    check = gm.do("pair", check=rolls[0], against=rolls[1])["id"]
    gm.do("close_check", check=check)
    ari.do("bring_pain", check=check, character=ari.character)
    gm.do("join_pain", character=imp, target=ari.character)

    tap(ari.open(), "State an intention")
    ari.field("Intention").fill("Clear the bridge")
    ari.field("Target").select_option(label="Imp")
    ari.field("Skill").select_option("aim")
    ari.dialog.get_by_role("button", name="Secret of Knock-back").tap()
    ari.dialog.get_by_role("button", name="Use", exact=True).tap()
    expect(ari.log).to_contain_text("Ari used the Secret of Knock-back")
    expect(ari.page.locator(f"#fighter-{ari.character}")).to_contain_text(re.compile("Aim.*Imp.*Clear the", re.S))


def test_an_earlier_roll_is_offered_as_an_answer_unless_it_would_dodge_a_penalty(table):
    ari = seat(table, "Ari", {"sway": 3}, {}).open()
    ari.do("roll", character=ari.character, skill="sway", faces=[3, 3])
    (call,) = table.gm.do("call_check", characters=[ari.character], skill="sway")["checks"]
    expect(ari.button("Use my roll of 9")).to_be_visible()
    table.gm.do("add_die", check=call["id"], source="gm", penalty=True)
    expect(ari.button("Use my roll of 9")).to_be_hidden()
    ari.checks.locator(f"[id$='{call['id']}']").get_by_role("button", name="Options for").tap()
    expect(ari.dialog.get_by_role("button", name=re.compile("^Ari Sway")).first).to_be_disabled()


def test_closing_a_call_says_whether_it_rolls_for_the_rest(table):
    nari, jun, gm = table.join("Nari", ready="noble"), table.join("Jun", ready="thief"), table.gm
    for player, skill, label in ((nari, {}, "Close, and skip"), (jun, {"skill": "aim"}, "Roll for them")):
        gm.do("call_check", characters=[player.character], **skill)
        gm.open().checks.get_by_role("button", name=f"Options for {player.sheet()['name']}").click()
        gm.dialog.get_by_role("button", name=label).click()
        expect(gm.dialog).to_be_hidden()
    expect(gm.log).to_contain_text(re.compile("Briana does not roll.*Nia Aim", re.S))


def test_a_shared_fate_shows_who_helps_who_strikes_and_that_the_side_is_hit(person):
    table = Table(person, width=PHONE)
    gm = table.gm
    ari, bo = seat(table, "Ari", {"melee": 5}, {}), seat(table, "Bo", {"melee": 2}, {})
    (ogre,) = gm.do("new_npc", name="Ogre", stats="4", shown=True)["characters"]
    check = ari.do("roll", character=ari.character, skill="melee", faces=[1, 1])["id"]
    gm.do("oppose", check=check, character=ogre, skill="melee", faces=[2, 2])
    gm.do("close_check", check=check)
    ari.do("bring_pain", check=check)
    bo.do("join_pain", character=bo.character, target=ogre, skill="melee")
    ari.do("share_fate", character=ari.character)
    helper = bo.open().page.locator(f"#fighter-{ari.character}")
    expect(helper).to_contain_text("helps Bo")
    expect(bo.page.locator(f"#fighter-{ogre}")).to_contain_text("Ari’s side")

    round = ari.do("roll", character=ari.character, skill="melee", faces=[1, 1])["id"]
    expect(helper).to_contain_text("1 penalty die")
    ari.do("accept", check=round)
    bo.do("roll", character=bo.character, skill="melee", faces=[1, 1, 1])
    gm.do("roll", character=ogre, skill="melee", faces=[5, 5])
    gm.do("resolve_round")
    expect(bo.page.locator("#toast")).to_contain_text("Ogre → Ari’s side")


def test_the_log_names_the_item_that_shattering_breaks(table):
    nari, gm = table.join("Nari", ready="artisan"), table.gm
    guard = gm.do("new_npc", name="Guard", stats="2", shown=True)["character"]
    item = gm.do("add_item", character=guard, name="Halberd")["id"]
    gm.do("add_bonus", character=guard, item=item, kind="weapon", size=2, situation="at reach")
    blow = {"secret": "shattering", "skill": "scrapping", "target": guard, "faces": [6, 6]}
    nari.do("use_secret", character=nari.character, **blow)
    tap(gm.open(), "Choose a skill")
    gm.dialog.get_by_role("button", name="Do not roll").click()
    tap(nari.open(), "Accept")
    expect(gm.log).to_contain_text("Guard’s Halberd breaks.")


def test_someone_broken_who_names_an_empty_pool_for_stay_up_can_name_another(table):
    nari = table.join("Nari", ready="noble", width=PHONE)
    hero = {"character": nari.character}
    check = nari.do("roll", skill="sway", faces=[6, 6], **hero)["id"]
    table.gm.do("oppose", check=check, score=0, faces=[1, 1])
    nari.do("bring_pain", check=check)
    table.gm.do("correct_harm", state="broken", **hero)
    nari.do("spend", pool="vigor", amount=nari.sheet()["sheet"]["pools"]["vigor"]["current"], **hero)
    nari.do("declare", skill="stay_up", **hero)

    def declare(pool):
        nari.dialog.get_by_role("radio", name=pool).check()
        nari.dialog.get_by_role("button", name="Declare").tap()

    nari.open().checks.get_by_role("button", name=re.compile("^Roll Stay Up")).tap()
    declare("Vigor")
    expect(nari.checks).to_contain_text("no Vigor left")
    nari.button("State an intention").tap()
    declare("Reason")
    expect(nari.checks).to_contain_text("acting costs 1 Reason")
    nari.checks.get_by_role("button", name=re.compile("^Roll Stay Up")).tap()
    expect(nari.checks.get_by_role("button", name="Accept")).to_be_visible()
