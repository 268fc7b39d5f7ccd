"""Secrets that end in a question, to the GM or about a foe, and the epilogue."""

from rules.actions import GM
from rules.games.tsoy.traits import Secret
from tests.rules.tsoy.scene import TSOY, Scene, with_secret


def test_contacts_wait_for_the_gm_and_come_once_a_session():
    t = with_secret("contacts", "Reason 6")
    request = t.by(t.a, "declare_contact", text="The gaoler is my cousin")["id"]
    assert TSOY.awaited(t.table) == {GM} and t.refused(t.owner, "answer_request", request=request) == "gm_only"
    t.do(t.gm, "answer_request", request=request, pool="reason", text="He owes you money")
    assert t.pools(t.a) == (4, 4, 3) and t.denied(t.a, "declare_contact", text="Another") == "once_a_session"
    t.do(t.gm, "start_session")
    t.by(t.a, "declare_contact", text="Another")


def test_questions_can_be_given_up_and_taken_up_again():
    t = with_secret("evaluate")
    t.close(t.use(6, 6, target=t.foe))
    t.by(t.a, "stop_reading")
    stopped = t.receipt
    assert t.denied(t.a, "read_foe", about="vigor") == t.denied(t.a, "stop_reading") == "no_reading"
    t.undo(t.owner, stopped)
    assert t.by(t.a, "read_foe", about="vigor")["value"] == 5


def test_evaluate_answers_one_question_for_each_level():
    t = with_secret("evaluate")
    t.close(t.use(6, 6, target=t.foe))
    assert t.by(t.a, "read_foe", about="best") == {"about": "best", "skill": "battle", "value": 4, "most": None}
    assert t.by(t.a, "read_foe", about="vigor")["value"] == 5
    assert t.denied(t.a, "read_foe", about="instinct") == "no_reading"
    assert "foe_read" not in [event.type for event in t.heard_by(t.other)]


def test_imbuement_adds_one_bonus_once_approved():
    t = with_secret(Secret(id="imbuement", subject="Sword"))
    given = {"item": t.by(t.a, "add_item", name="Sword")["id"], "kind": "weapon", "size": 2, "situation": "Trolls"}
    request = t.by(t.a, "imbue", **given)["id"]
    assert not t[t.a].sheet.gear[0].bonuses
    t.do(t.gm, "answer_request", request=request)
    assert t[t.a].sheet.gear[0].bonuses[0].value == 2 and t.denied(t.a, "imbue", **given) == "imbued"


def test_a_contact_that_is_refused_costs_nothing():
    t = with_secret("contacts")
    t.do(t.gm, "answer_request", request=t.by(t.a, "declare_contact", text="The king")["id"], allow=False)
    assert t.pools(t.a) == (4, 4, 4) and t.by(t.a, "declare_contact", text="His cook")["text"] == "His cook"


def test_of_two_imbuements_the_one_with_no_subject_can_be_used_too():
    t = Scene()
    hero = t.pc(t.owner, "", Secret(id="imbuement", subject="Sword"), "imbuement")
    given = {"item": t.by(hero, "add_item", name="Sword")["id"], "kind": "weapon", "situation": "Duels"}
    for subject in ("Sword", ""):
        t.do(t.gm, "answer_request", request=t.by(hero, "imbue", subject=subject, **given)["id"])
    assert len(t[hero].sheet.gear[0].bonuses) == 2


def test_each_reader_has_their_own_questions_until_the_next_reading_or_scene():
    t = with_secret("evaluate")
    spy, second = t.npc("Sway 7", hidden=True), t.pc(t.other, "", "evaluate")
    t.close(t.by(second, "use_secret", 6, 6, secret="evaluate", target=t.b)), t.close(t.use(6, 6, target=t.foe))
    t.close(t.do(t.gm, "use_secret", [6, 6], character=t.a, secret="evaluate", target=spy))
    assert t.denied(t.a, "read_foe", about="skill") == "needs_skill" and not t[spy].hidden
    assert (
        t.by(t.a, "read_foe", about="skill", skill="sway")["value"] == 7 and t.heard_by(t.owner)[-1].facts["value"] == 7
    )
    assert [(each.character, each.left) for each in t.state.readings] == [(second, 2), (t.a, 1)]
    t.do(t.gm, "start_scene")
    assert t.denied(t.a, "read_foe", about="vigor") == "no_reading"


def test_a_request_waits_alone_and_only_its_asker_withdraws_it():
    t = with_secret("contacts", "Vigor 3, Instinct 0, Reason 0")
    theirs = t.by(t.pc(t.other, "", "contacts"), "declare_contact", text="The king")["id"]
    request = t.by(t.a, "declare_contact", text="His cook")["id"]
    assert t.denied(t.a, "declare_contact", text="Another") == "asked"
    answers = [(t.other, {"allow": False}), (t.gm, {}), (t.gm, {"pool": "reason"})]
    assert [t.refused(seat, "answer_request", request=request, **given) for seat, given in answers] == [
        "not_yours",
        "needs_pool",
        "not_enough_pool",
    ]
    t.do(t.owner, "answer_request", request=request, allow=False)
    assert t.told("request_withdrawn") and not t.told("request_answered")
    assert [each.id for each in t.state.requests] == [theirs] and t.refused(
        t.gm, "answer_request", request=request
    ) == "no_request"
    t.by(t.a, "spend", pool="vigor")
    assert t.denied(t.a, "declare_contact", text="Another") == "not_enough_pool"


def test_an_imbuement_needs_room_and_a_declined_one_is_not_spent():
    t = with_secret("imbuement")
    t.arm(t.a, "weapon", 3)
    given = {"item": t[t.a].sheet.gear[0].id, "kind": "weapon", "situation": "Trolls"}
    assert t.denied(t.a, "imbue", size=3, **given) == "item_full"
    t.do(t.gm, "answer_request", request=t.by(t.a, "imbue", **given)["id"], allow=False)
    assert (len(t[t.a].sheet.gear[0].bonuses), t[t.a].sheet.imbued) == (1, [])


def test_an_epilogue_is_for_the_retired_and_leaving_it_out_erases_nothing():
    t = with_secret("contacts")
    assert t.denied(t.a, "write_epilogue", text="The end.") == "not_retired"
    t.by(t.a, "retire"), t.by(t.a, "write_epilogue", text="The end."), t.by(t.a, "write_epilogue")
    assert [t[t.a].sheet.epilogue] == [told["text"] for told in t.told("epilogue")] == ["The end."]


def test_the_best_fighting_skill_is_melee_where_the_campaign_hides_them_all():
    t = with_secret("evaluate")
    t.close(t.use(6, 6, target=t.b))
    for skill in ("melee", "scrapping", "first_aid", "battle"):
        t.do(t.gm, "hide_skill", skill=skill)
    assert t.by(t.a, "read_foe", about="best")["skill"] == "melee"


def test_a_foe_who_leaves_before_the_reading_closes_answers_no_questions():
    t = with_secret("evaluate")
    check = t.use(6, 6, target=t.b)
    t.by(t.b, "retire"), t.close(check)
    assert t.denied(t.a, "read_foe", about="vigor") == "no_reading"


def test_unasked_questions_lapse_when_the_game_session_ends():
    t = with_secret("evaluate")
    t.do(t.gm, "start_session")
    t.close(t.use(6, 6, target=t.foe))
    t.do(t.gm, "end_session")
    assert t.denied(t.a, "read_foe", about="vigor") == "no_reading"


def test_a_contact_paid_from_the_wrong_pool_is_undone_and_answered_again():
    t = with_secret("contacts")
    request = t.by(t.a, "declare_contact", text="The gaoler")["id"]
    t.do(t.gm, "answer_request", request=request, pool="vigor")
    t.undo(t.gm)
    t.do(t.gm, "answer_request", request=request, pool="reason")
    assert t.pools(t.a) == (4, 4, 1)
