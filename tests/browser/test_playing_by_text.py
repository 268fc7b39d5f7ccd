import re

from playwright.sync_api import expect

from sheets.snapshot import PAGE
from tests.browser.people import PHONE
from tests.cast import sample


def box(person):
    return person.page.locator("#composer textarea")


def send(person, text):
    box(person).fill(text)
    box(person).press("Enter")
    expect(box(person)).to_have_value("")


def test_a_scene_played_by_text(table):
    nari = table.join("Nari", ready="noble").open()
    jun = table.join("Jun", ready="thief").open()
    hero = nari.sheet()["name"]

    box(nari).press_sequentially("Wait!")
    expect(jun.text("Nari is typing")).to_be_visible()
    box(nari).press("Shift+Enter")
    box(nari).press_sequentially("Please.")
    box(nari).press("Enter")
    expect(jun.log.locator(".speech")).to_have_text(f"{hero} Wait!\nPlease.", use_inner_text=True)
    expect(jun.text("Nari is typing")).to_be_hidden()

    expect(box(nari)).to_have_value("")
    box(nari).fill("a draft")
    nari.button("Edit or delete").click()
    box(nari).fill("Stay!")
    box(nari).press("Enter")
    expect(jun.log).to_contain_text("Stay! (edited)")
    expect(box(nari)).to_have_value("a draft")
    box(nari).fill("")
    box(nari).press("ArrowUp")
    nari.button("Delete for good").click()
    expect(jun.log).to_contain_text("Nari deleted a message.")
    expect(jun.log).not_to_contain_text("Stay!")

    box(nari).fill("/r swya")
    box(nari).press("Enter")
    expect(nari.text("Did you mean Sway?")).to_be_visible()
    box(nari).fill("/r 영ㅎ")
    expect(nari.page.locator("#completions [aria-selected=true]")).to_contain_text("Sway")
    box(nari).press("Enter")
    expect(box(nari)).to_have_value("/r Sway ")
    box(nari).press("Enter")
    expect(jun.log).to_contain_text("Sway")

    send(jun, "/잡담 pizza?")
    expect(nari.button("Table talk")).to_contain_text("1")
    expect(nari.log).not_to_contain_text("pizza?")
    nari.button("Table talk").click()
    expect(nari.text("pizza?")).to_be_visible()
    send(nari, "2d6+3")
    expect(nari.log.get_by_text("2d6+3")).to_be_visible()


def test_a_whisper_and_its_typing_never_reach_the_others(table):
    nari, jun = table.join("Nari"), table.join("Jun")
    said, overheard = [], []
    nari.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: said.append(frame)))
    table.gm.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: overheard.append(frame)))
    gm = table.gm.open()
    jun.open()
    nari.open()
    box(nari).press_sequentially("/w Jun xyzzy")
    box(nari).press("Enter")
    jun.button("Whisper back").click()
    expect(box(jun)).to_have_value("/w Nari: ")
    gm.do("send", text="/w Jun and you?")
    jun.button("Whisper back").nth(1).click()
    expect(box(jun)).to_have_value("/w Gwen: ")
    nari.do("say", text="aloud")
    expect(gm.log).to_contain_text("aloud")
    assert said == [] and "aloud" in "".join(overheard) and "xyzzy" not in "".join(overheard)


def test_coming_back_days_later_on_a_phone(table):
    nari = table.join("Nari", ready="noble", width=PHONE)
    for number in range(45):
        table.gm.do("say", text=f"chatter {number}.", table_talk=True)
    table.gm.do("say", text="Read long ago")
    marks = f"campaigns/{table.id}/read/"
    nari.post(f"/api/v1/{marks}", data={"story": table.gm.seq, "table_talk": table.gm.seq})
    for number in range(45):
        table.gm.do("say", text=f"news {number}.")

    nari.visit("/")
    nari.page.evaluate(
        'path => localStorage.setItem(`say:${path}`, \'{"text": "A draft", "view": "story"}\')', table.path
    )
    nari.link("45 new messages").click()
    expect(nari.page).to_have_title(re.compile(r"^\(45\)"))
    nari.page.locator("#tab-talk").click()
    expect(nari.page.locator(".unread-from + .line")).to_contain_text("news 0.")
    expect(nari.text("New from here")).to_be_in_viewport()

    caught_up = f'"story":{table.gm.seq}'
    with nari.page.expect_response(lambda reply: reply.url.endswith(marks) and caught_up in reply.request.post_data):
        nari.button("Story").click()
    assert nari.read(marks)["story"] == table.gm.seq
    expect(nari.page).to_have_title(re.compile("^Two Rivers"))

    nari.button("Table talk").click()
    expect(nari.text("chatter 0.")).to_have_count(0)
    nari.page.locator("#talk").evaluate("talk => talk.scrollTop = 0")
    expect(nari.text("chatter 0.")).to_have_count(1)
    expect(nari.text(f"chatter {45 - PAGE}.")).to_be_in_viewport()


def test_the_gm_runs_a_game_session(table):
    nari = table.join("Nari", ready="noble")
    table.join("Jun")
    before = nari.sheet()["xp"]
    gm = table.gm.open()
    gm.button("Start session").click()
    gm.dialog.get_by_label("Jun").uncheck()
    gm.button("Start session 1").click()
    expect(gm.log.locator(".present")).to_have_text("Present: Nari")

    gm.button("New scene").click()
    gm.field("Title").fill("The feast")
    gm.button("Start scene 1").click()
    expect(gm.log).to_contain_text("The feast")

    gm.do("new_npc", name="Gaidon")
    gm.field("Speak as").select_option(label="Gaidon (hidden)")
    send(gm, "Who goes there?")
    assert [(each["name"], each["character"]) for each in nari.events("said")] == [("Gaidon", None)]

    gm.button("End session").click()
    gm.field("Everyone in the party").fill("2")
    gm.field("Extra for").fill("1")
    gm.field("Adventure 1 ends too").check()
    gm.button("End session 1").click()
    expect(gm.log).to_contain_text("Session 1 has ended, and adventure 1 with it.")
    expect(gm.dialog).to_be_hidden()
    assert nari.sheet()["xp"] == before + 3

    gm.button("Campaign notes").click()
    gm.field("Shared notes").fill("The duke lies")
    expect(gm.text("Saved", exact=True)).to_be_visible()
    nari.open().button("Campaign notes").click()
    expect(nari.field("Shared notes")).to_have_value("The duke lies")
    expect(nari.dialog).not_to_contain_text("GM’s notes")


def test_the_title_calls_a_player_back_and_the_sound_is_off_until_asked_for(table):
    nari = table.join("Nari")
    draft = nari.post(f"/api/v1/campaigns/{table.id}/characters/", data=sample()).json()["id"]
    nari.do("submit", character=draft)
    nari.page.add_init_script("window.chimes = 0; OscillatorNode.prototype.stop = () => window.chimes++")
    nari.open()
    box(nari).click()
    table.gm.do("send_back", character=draft, note="Another name, please")
    expect(nari.page).to_have_title(re.compile("Waiting for you"))
    assert nari.page.evaluate("chimes") == 0
    nari.button("Sound for new messages").click()
    assert nari.page.evaluate("chimes") == 1


def test_typed_dice_ask_someone_with_real_dice_for_their_faces(table):
    table.gm.page.add_init_script("localStorage.setItem('real-dice', 'true')")
    gm = table.gm.open()
    send(gm, "Speech needs no dice")
    box(gm).fill("1d6+1d8+1")
    box(gm).press("Enter")
    gm.dialog.get_by_role("button", name="5", exact=True).click()
    gm.dialog.get_by_role("button", name="8", exact=True).click()
    expect(gm.log.locator(".number")).to_have_text("14")


def test_a_draft_in_table_talk_stays_there_through_a_reload(table):
    gm = table.gm.open()
    gm.button("Table talk").click()
    box(gm).fill("brb pizza")
    gm.page.reload()
    expect(box(gm)).to_have_value("brb pizza")
    expect(gm.button("Table talk")).to_have_attribute("aria-pressed", "true")


def test_read_marks_are_saved_after_a_sign_in_on_another_tab(table):
    nari = table.join("Nari", ready="noble").open()
    for path in ("/account/", "/sign-in/"):
        nari.post(path, form={"username": table.id, "password": "a long walk by the river"})
    table.gm.do("say", text="News")
    marks, caught_up = f"campaigns/{table.id}/read/", f'"story":{table.gm.seq + 1}'
    with nari.page.expect_response(lambda reply: reply.url.endswith(marks) and caught_up in reply.request.post_data):
        table.gm.do("say", text="More news")
    assert nari.read(marks)["story"] == table.gm.seq
