import pytest

from sheets.snapshot import Snapshot
from sheets.story import recap
from sheets.story.lines import Log
from tests.cast import Cast
from tests.story.reading import read


def parts(summary):
    return {part["title"]: [line["text"] for line in part["lines"]] for part in summary["parts"]}


def test_a_recap_sums_up_its_own_session(cast):
    hero = cast.owner.character
    cast.gm.do("start_session", present=[cast.owner.id])
    cast.gm.do("start_scene", title="The ford")
    cast.gm.do("award_xp", character=hero, amount=20)
    cast.gm.do("take_damage", character=hero, amount=1, cause="A fall", pool="vigor")
    cast.gm.do("end_session", everyone=2)
    before = cast.owner.sheet()["xp"]
    cast.owner.do("advance", character=hero, pool="reason")
    cast.gm.do("start_session")

    summary = read(cast.other, "sessions/1/")
    assert (summary["present"], summary["scenes"]) == (["Olive"], ["The ford"])
    spent = before - cast.owner.sheet()["xp"]
    assert summary["xp"] == [{"character": hero, "name": "Garam", "gained": 22, "spent": spent}]
    assert "A fall" in parts(summary)["Harm and healing"][0] and "Reason" in parts(summary)["Advances"][0]
    assert [each["number"] for each in read(cast.other, "sessions/")["results"]] == [0, 1, 2]
    for number in (0, 2):  # and what a character was built with is no gain
        summary = read(cast.other, f"sessions/{number}/")
        assert not summary["xp"] and not any(parts(summary).values())


def test_starting_xp_spent_after_submitting_is_no_spending(cast):
    cast.gm.do("start_session")
    hero = cast.owner.do("new_character")["character"]
    cast.owner.do("surprise_me", character=hero, revision=cast.owner.sheet(hero)["revision"])
    cast.owner.do("submit", character=hero)
    cast.gm.do("award_xp", character=hero, amount=2)
    cast.owner.do("advance", character=hero, pool="reason")
    cast.gm.do("finish", character=hero)
    summary = read(cast.other, "sessions/1/")
    assert [(each["gained"], each["spent"]) for each in summary["xp"]] == [(2, 0)]
    assert not parts(summary)["Advances"]


def test_a_correction_of_xp_is_no_spending(cast):
    hero, before = cast.owner.character, cast.owner.sheet()["xp"]
    cast.gm.do("start_session")
    cast.gm.do("award_xp", character=hero, amount=30)
    cast.gm.do("correct_xp", character=hero, xp=before + 3)
    summary = read(cast.other, "sessions/1/")
    assert [(each["gained"], each["spent"]) for each in summary["xp"]] == [(3, 0)]
    assert "corrected" in parts(summary)["Awards"][1]


def test_what_was_undone_or_is_hidden_does_not_count(cast):
    npc = cast.gm.do("new_npc", name="Masked", ready="noble")["character"]
    cast.gm.do("award_xp", character=cast.owner.character, amount=5)
    cast.gm.do("undo", seq=cast.gm.seq)
    cast.gm.do("take_damage", character=cast.owner.character, amount=1, cause="A slip", pool="vigor")
    cast.gm.do("undo", seq=cast.gm.seq)
    cast.gm.do("take_damage", character=npc, amount=1, cause="A trap", pool="vigor")
    summary = read(cast.owner, "sessions/0/")
    assert not summary["xp"] and not parts(summary)["Harm and healing"]
    assert ["A trap" in line for line in parts(read(cast.gm, "sessions/0/"))["Harm and healing"]] == [True]


def test_a_conflict_is_told_from_start_to_end_and_each_blow_once(cast):
    hero, foe = cast.owner.character, cast.gm.do("new_npc", name="Ogre", stats="0")["character"]
    check = cast.owner.do("roll", character=hero, skill="melee", faces=[6, 6])["id"]
    cast.gm.do("oppose", check=check, character=foe, skill="melee", faces=[1, 1])
    cast.gm.do("close_check", check=check)
    cast.owner.do("bring_pain", dice=[1, 1], check=check)
    cast.gm.do("roll_npcs")
    cast.gm.do("give_up", character=foe)
    for reader in (cast.gm, cast.other):
        told = parts(read(reader, "sessions/0/"))
        begun, left, ended = told["Conflicts"]
        assert "Garam → Ogre" in begun and left == "Ogre gives up." and "Garam wins." in ended
        assert told["Harm and healing"] == ["Bloodied Ogre"]


def test_harm_from_a_voided_check_is_left_out(db):
    cast = Cast("starfarers")
    check = cast.owner.do("roll", character=cast.owner.character, move="fight", faces=[1, 1])["id"]
    cast.gm.do("strike_back", check=check, amount=4)
    assert len(parts(read(cast.other, "sessions/0/"))["Harm and healing"]) == 1
    cast.gm.do("void", check=check)
    assert not parts(read(cast.other, "sessions/0/"))["Harm and healing"]


def test_a_critical_hits_extra_harm_is_listed_with_the_new_total(db):
    cast = Cast("starfarers")
    hurt = cast.gm.do("take_harm", character=cast.owner.character, amount=3)
    cast.owner.do("throw", check=hurt["check"]["id"], faces=[6, 6])
    cast.gm.do("choose", check=hurt["check"]["id"], picks=["worse"])
    assert f"{hurt['harm'] + 1}/6" in parts(read(cast.other, "sessions/0/"))["Harm and healing"][1]


def test_what_is_awarded_as_a_session_ends_is_listed_with_its_reason(cast):
    cast.gm.do("start_session"), cast.gm.do("end_session", awards={cast.owner.character: 3}, reason="The bridge")
    cast.gm.do("start_session"), cast.gm.do("end_session")
    assert "The bridge" in parts(read(cast.other, "sessions/1/"))["Awards"][0]
    assert not parts(read(cast.other, "sessions/2/"))["Awards"]


def test_a_secret_that_needs_no_roll_is_listed(cast):
    hero = cast.owner.character
    cast.gm.do("correct_build", character=hero, secret="hidden_pocket")
    cast.owner.do("use_secret", character=hero, secret="hidden_pocket", text="Rope")
    (line,) = parts(read(cast.other, "sessions/0/"))["Secrets that worked"]
    assert "used the Secret of the Hidden Pocket" in line and "Rope" in line


def test_a_long_part_says_how_much_is_left_out(cast, monkeypatch):
    monkeypatch.setattr(recap, "MOST_LISTED", 1)
    for person in (cast.owner, cast.other):
        cast.gm.do("take_damage", character=person.character, amount=1, cause="Hail", pool="vigor")
    assert [(len(each["lines"]), each["more"]) for each in read(cast.gm, "sessions/0/")["parts"]].count((1, 1)) == 1


def test_the_log_leads_from_the_end_of_a_session_to_its_recap(cast):
    link = f"/c/{cast.campaign.id}/story/recap/?session=1"
    cast.gm.do("start_session")
    assert link not in cast.other.browser.get(cast.campaign.get_absolute_url()).text
    cast.gm.do("end_session")
    assert link in cast.other.browser.get(cast.campaign.get_absolute_url()).text
    assert cast.other.browser.get(link).status_code == 200


@pytest.mark.parametrize("ending", ["a kill", "a counter-attack"])
def test_a_voided_attack_is_left_out_with_all_that_followed(db, ending):
    cast = Cast("skirmish")
    gm, hero = cast.gm, cast.owner.character
    orc = gm.do("new_npc", name="Orc", stats=f"Health {5 if ending == 'a kill' else 50}, Axe 8 1d8 10-20")["character"]
    gm.do("set_up_fight", map="none", sides={hero: 1, orc: 2})
    gm.do("begin_fight", faces=[])
    for character, face in ((hero, 9), (orc, 2)):
        gm.do("roll_initiative", character=character, faces=[face])
    if ending == "a kill":
        gm.do("attack", character=hero, target=orc, faces=[9, 1, 3])
    else:
        gm.do("restat_npc", character=orc, stats="Health 50, Guard 1, Axe 8 1d8 10-20")
        gm.do("attack", character=hero, target=orc, faces=[9])
        gm.do("take_step", choice="counter", faces=[3])
        gm.do("take_step", choice="1", faces=[9, 1, 7])
    assert any(parts(read(gm, "sessions/0/")).values())
    gm.do("void")
    assert not any(parts(read(gm, "sessions/0/")).values())


def test_only_an_epilogues_last_wording_is_listed(cast):
    hero = {"character": cast.owner.character}
    cast.gm.do("retire", **hero)
    for text in ("Frist", "First"):
        cast.owner.do("write_epilogue", text=text, **hero)
    (line,) = parts(read(cast.gm, "sessions/0/"))["Transcendence"]
    assert line.endswith("First")


def test_a_contact_is_listed_only_if_the_gm_allowed_it(cast):
    hero = cast.owner.take_ready("noble")
    for text, allow in (("The cook", False), ("The duke", True)):
        cast.owner.do("declare_contact", character=hero, text=text)
        (request,) = cast.gm.table()["state"]["requests"]
        cast.gm.do("answer_request", request=request["id"], allow=allow, pool="reason")
    listed = str(parts(read(cast.gm, "sessions/0/")))
    assert "The duke" in listed and "The cook" not in listed


def test_a_conflict_names_the_secret_behind_a_hit_and_all_its_winners_together(cast):
    gm, garam, nia = cast.gm, cast.owner.take_ready("warrior"), cast.other.take_ready("thief")
    edge = {"name": "Iron Fist", "text": "Hit hard.", "shape": "edge", "edge": "damage", "skill": "melee"}
    gm.do("correct_build", character=garam, own_secret=edge)
    ogre = gm.do("new_npc", name="Ogre", stats="0, Stay Up 9")["character"]
    check = cast.owner.do("roll", character=garam, skill="melee", faces=[3, 3])["id"]
    gm.do("oppose", check=check, character=ogre, skill="melee", faces=[1, 1])
    gm.do("close_check", check=check)
    cast.owner.do("bring_pain", check=check)
    cast.other.do("join_pain", character=nia, target=ogre, intention="Rob him")
    gm.do("give_up", character=ogre)
    begun, *_rest, ended = parts(read(gm, "sessions/0/"))["Conflicts"]
    assert "Iron Fist +1" in begun
    assert "The winners: Garam, Nia." in ended and "Nia: “Rob him”" in ended


@pytest.mark.parametrize("paired", [False, True])
def test_a_voided_secret_is_struck_out_with_its_cost(cast, paired):
    hero = cast.owner.character
    cast.gm.do("correct_build", character=hero, secret="flying_leap")
    check = cast.owner.do("use_secret", character=hero, secret="flying_leap", faces=[3, 3], offer=True)["id"]
    if paired:
        rival = cast.other.do("roll", character=cast.other.take_ready("thief"), skill="melee", offer=True)["id"]
        check = cast.gm.do("pair", check=rival, against=check)["id"]
    cast.gm.do("void", check=check)
    log = Log(Snapshot.load(cast.campaign.id), cast.gm.seat)
    assert log.is_voided(log.draw(log.events().get(type="secret_used")))
