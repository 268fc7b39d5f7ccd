from playwright.sync_api import expect

from tests.browser.people import PHONE


def test_a_player_searches_the_log_and_pastes_a_replay_into_an_editor(table):
    nari = table.join("Nari", ready="noble", width=PHONE)
    nari.do("say", text="The needle")
    for _line in range(55):
        nari.do("say", text="hay")
    nari.open().button("Menu").click()
    nari.link("The story so far").click()
    nari.link("Looking further").evaluate("link => link.scrollIntoView()")
    expect(nari.text("The needle")).to_be_attached()
    nari.field("Search the log").fill("ＮＥＥＤＬＥ")
    nari.field("Kind").select_option("speech")
    expect(nari.page.locator(".line")).to_have_count(1)
    nari.page.wait_for_load_state()
    marked = "[...CSS.highlights.get('found')].map((at) => at.startContainer.data.slice(at.startOffset, at.endOffset))"
    assert nari.page.evaluate(marked) == ["needle"]

    nari.link("Replay").click()
    with nari.context.expect_page() as opening:
        nari.button("Read the replay").click()
    page, colour = opening.value, "rgb(36, 114, 79)"
    page.wait_for_load_state()
    expect(page.locator("b").first).to_have_css("color", colour)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    page.goto("about:blank")
    page.set_content("<div contenteditable></div>")
    page.locator("div").press("ControlOrMeta+v")
    expect(page.locator("b").first).to_have_css("color", colour)


def test_going_back_from_a_filter_clears_it(table):
    nari = table.join("Nari", ready="noble", width=PHONE)
    nari.open().button("Menu").click()
    nari.link("The story so far").click()
    nari.field("Kind").select_option("whisper")
    expect(nari.page.locator(".line")).to_have_count(0)
    nari.page.go_back()
    expect(nari.page.locator(".line").first).to_be_visible()
    expect(nari.field("Kind")).to_have_value("")


def test_a_note_that_archiving_refused_is_saved_when_the_campaign_reopens(table):
    nari = table.join("Nari", ready="noble").open()
    nari.field("Notes", exact=True).focus()
    table.gm.do("archive_campaign")
    expect(nari.page.locator("#archived")).to_be_visible()
    nari.page.keyboard.type("Owes me a horse")
    expect(nari.page.locator(".state.trouble")).to_contain_text("archived")
    table.gm.do("archive_campaign", archived=False)
    expect(nari.text("Saved", exact=True)).to_be_visible()
    assert "Owes me a horse" in str(nari.sheet())


def test_a_removed_players_character_shows_that_it_has_no_player_until_handed_over(table):
    nari, jun = table.join("Nari", ready="noble"), table.join("Jun").open()
    hero, gm = nari.sheet(), table.gm
    gm.do("remove_member", seat=hero["owner"])
    expect(jun.page.locator(f"#member-{nari.character}")).to_contain_text("No player")
    expect(gm.visit(f"{table.path}keep/").main).to_contain_text(f"erased too: {hero['name']}")
    gm.open(character=nari.character).field("To whom").select_option(label="Jun")
    gm.button("Hand over").click()
    expect(jun.page.locator(f"#member-{nari.character}")).to_contain_text("Me")
    expect(gm.page.locator("#unplayed")).to_be_hidden()


def test_an_archived_table_goes_quiet_and_a_player_leaves_with_their_character(table):
    nari, gm = table.join("Nari", ready="noble").open(), table.gm.open()
    name = nari.sheet()["name"]
    gm.button("Menu").click()
    gm.link("Download, archive or delete").click()
    gm.button("Archive the campaign").click()
    expect(nari.text("This campaign is archived")).to_be_visible()
    expect(nari.page.locator("#composer")).to_be_hidden()
    gm.open().button("Reopen the campaign").click()
    expect(nari.page.locator("#composer")).to_be_visible()

    nari.button("Menu").click()
    nari.link("Leave the table").click()
    nari.button("Leave for good").click()
    expect(gm.log).to_contain_text(f"Nari left the table, and took {name}.")
    nari.link(name).click()
    expect(nari.log).to_contain_text(f"{name} came here from")
