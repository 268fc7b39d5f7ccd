"""The dialogs for house rules and corrections, and their lines in the log, as each role sees them."""

import pytest

from rules.games.tsoy.skills import SKILLS

NASTY = "<b>=a+b {x}"
FIRE = {"name": NASTY, "shape": "unusual", "text": NASTY, "skill": "aim"}


def panel(person, name, **query):
    return person.browser.get(f"{person.campaign.get_absolute_url()}panel/{name}/", query)


@pytest.mark.parametrize("name", ["house_rules", "own_skills", "own_secrets", "own_keys"])
def test_only_the_gm_gets_controls(cast, name):
    assert "hx-post" in panel(cast.gm, name).text
    read = panel(cast.owner, name)
    assert read.status_code == 200 and "hx-post" not in read.text
    assert panel(cast.outsider, name).status_code == 404


def test_the_corrections_offered_are_the_ones_allowed(cast):
    def offered(person):
        reply = panel(person, "correct", character=cast.owner.character)
        return reply.status_code, [name for name in ("correct_xp", "correct_build") if f"do/{name}/" in reply.text]

    assert offered(cast.gm) == (200, ["correct_xp", "correct_build"])
    assert offered(cast.owner) == (403, [])
    cast.gm.do("set_house_rules", settings={"trust_the_table": True})
    assert (offered(cast.owner), offered(cast.other)) == ((200, ["correct_xp"]), (403, []))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_change_has_a_line_and_names_stay_text(cast, language):
    hero = {"character": cast.owner.take_ready("warrior")}
    gm = cast.gm
    gm.browser.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    gm.do("set_house_rules", preset="english", settings={"claims_wait_for_gm": True})
    gm.do("remove_skill", skill=gm.do("add_skill", name="Gone", category="craft", pool="vigor")["id"])
    own = gm.do("add_skill", name=NASTY, category="craft", pool="vigor", about=NASTY)["id"]
    gm.do("rename_skill", skill="aim", name="Gunnery")
    gm.do("hide_skill", skill="aim")
    secret = gm.do("keep_secret", own_secret=FIRE)["id"]
    gm.do("withdraw_key", key=gm.do("keep_key", own_key={"name": "K", "shape": "situation", "buyoff": "B"})["id"])
    gm.do("correct_build", **hero, pools={"vigor": 2}, ranks={"craft": 1}, skills={own: 3}, secret=secret)
    gm.do("correct_build", **hero, drop_key="vengeance", key="vengeance", subject=NASTY)
    gm.do("correct_pool", **hero, pool="vigor", current=1)
    gm.do("correct_harm", **hero, damage=3, state="bloodied", cause=NASTY)
    gm.do("correct_item", **hero, item="0-0", name=NASTY)
    gm.do("correct_xp", **hero, xp=40, reason=NASTY)
    gm.do("undo", seq=gm.seq)
    claims = [cast.owner.do("claim_key", **hero, key="vengeance", xp=xp)["claim"] for xp in (1, 2, 5)]
    gm.do("answer_claim", **hero, claim=claims[0], grant=False)
    gm.do("answer_claim", **hero, claim=claims[1])

    pages = [gm.browser.get(cast.campaign.get_absolute_url(), query) for query in ({}, hero)]
    pages += [panel(gm, name, **hero) for name in ("own_skills", "own_secrets", "correct", "reference", "ledger")]
    for page in pages:
        assert page.status_code == 200
        assert "&lt;b&gt;=a+b {x}" in page.text and NASTY not in page.text and "Text(message" not in page.text


def test_a_sheet_shows_a_hidden_skill_only_if_it_has_points_in_it(cast):
    hero = cast.owner.take_ready("warrior")
    for id in ("aim", "freeload"):
        cast.gm.do("hide_skill", skill=id)
    sheet = cast.owner.browser.get(cast.campaign.get_absolute_url(), {"character": hero}).text
    assert [f"Roll {SKILLS[id].name.english}" in sheet for id in ("aim", "freeload")] == [True, False]
