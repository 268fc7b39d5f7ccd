"""From the home page to a roll and its reward, with no pointer."""

from playwright.sync_api import expect

MOST_TABS = 60
REACHED = """(control) => control === document.activeElement && getComputedStyle(control).outlineStyle"""


def reach(person, control, within=MOST_TABS):
    """Tabs to a control, which must then show that it has the focus."""
    element = control.element_handle()
    for _ in range(within + 1):
        if outline := element.evaluate(REACHED):
            assert outline != "none"
            return
        person.page.keyboard.press("Tab")
    raise AssertionError(f"{within} presses of Tab do not reach {control}")


def press(person, control, within=MOST_TABS):
    reach(person, control, within)
    person.page.keyboard.press("Enter")


def write(person, field, text):
    reach(person, field)
    person.page.keyboard.type(text)


def test_a_first_evening_by_keyboard(person):
    gm, nari = person().visit("/"), person()
    press(gm, gm.link("Start a campaign"))
    write(gm, gm.field("Campaign name"), "Two Rivers")
    write(gm, gm.field("Your name"), "Gwen\n")
    gm.page.wait_for_url("**/c/*/")
    press(gm, gm.button("Invite players"))
    invite = gm.field("Link", exact=True).input_value()
    gm.page.keyboard.press("Escape")
    expect(gm.button("Invite players")).to_be_focused()

    write(nari, nari.visit(invite).field("Your name"), "Nari")
    press(nari, nari.button("Briana"))
    nari.page.wait_for_url("**/c/*/?character=*")
    press(nari, nari.button("Skip to the sheet"), within=1)
    nari.fix_dice("roll", 4, 1)
    press(nari, nari.button("Roll Sway"))
    expect(nari.checks).to_be_focused()
    nari.fix_dice("add_die", 6)
    press(nari, nari.button("+1 die for 1 Instinct"), within=4)
    expect(gm.checks).to_contain_text("Great")
    expect(nari.checks).to_contain_text("Great")
    press(nari, nari.button("Accept"), within=4)
    expect(nari.button("Roll Sway")).to_be_focused()

    press(gm, gm.button("Award XP").first)
    write(gm, gm.field("What for"), "The treaty")
    press(gm, gm.dialog.get_by_role("button", name="+2"))
    expect(nari.button("2 XP", exact=True)).to_be_visible()

    nari.page.reload()
    press(nari, nari.button("Skip to the chat"), within=2)
    nari.page.keyboard.type("It is signed.\n")
    expect(gm.log).to_contain_text("It is signed.")


def test_enter_moves_through_the_awards_without_ending_the_session(table):
    table.join("Nari", ready="noble")
    table.gm.do("start_session")
    gm = table.gm.open()
    gm.button("End session").click()
    gm.field("Everyone in the party").press("Enter")
    expect(gm.field("Extra for Briana")).to_be_focused()
    gm.page.keyboard.press("Enter")
    expect(gm.field("What for")).to_be_focused()
    assert not gm.events("session_ended")
