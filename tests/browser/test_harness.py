"""The other tests are only as good as the harness's eye for a fault."""

from playwright.sync_api import expect


def test_a_blocked_script_and_a_thrown_error_are_noticed(person):
    visitor = person().visit("/healthz")
    expect(visitor.text("ok")).to_be_visible()
    with visitor.context.expect_event("console"):
        visitor.page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: '1'}))")
    with visitor.context.expect_event("weberror"):
        visitor.page.evaluate("setTimeout(() => { throw new Error('Dropped the dice') })")
    blocked, thrown = visitor.faults
    assert "Content Security Policy" in blocked and "Dropped the dice" in thrown
    visitor.faults.clear()


def test_a_table_outlives_a_restart(table, server):
    nari = table.join("Nari", ready="noble")
    nari.do("roll", character=nari.character, skill="sway", faces=[6, 5])
    server.restart()
    assert [event["side"]["faces"] for event in table.gm.events("rolled")] == [[6, 5]]
