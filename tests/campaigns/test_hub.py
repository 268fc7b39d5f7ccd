"""The hub on its own, with a renderer that only counts."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from campaigns import presence
from campaigns.hub import BACKLOG, TRY_AGAIN, Hub, Listener

TABLE = uuid4()


def with_hub(scenario, render=lambda campaign, listeners: ["update"] * len(listeners)):
    hub = Hub()
    hub.render = render
    # In a thread, since a browser test may have left an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(scenario(hub), 60)).result()


def test_a_burst_of_commits_is_drawn_once_for_everyone():
    drawn = []

    async def scenario(hub):
        listeners = [Listener(user, {}, 0) for user in (1, 2, 3)]
        for listener in listeners:
            hub.enter(TABLE, listener)
        for _commit in range(10):
            hub.wake(TABLE)
        for listener in listeners:
            await listener.outbox.get()
        assert hub.present(TABLE) == {1, 2, 3}

    with_hub(scenario, lambda campaign, listeners: drawn.append(len(listeners)) or ["update"] * len(listeners))
    assert drawn in ([3], [3, 3])


def test_a_listener_that_stops_reading_is_dropped_and_the_others_go_on():
    async def scenario(hub):
        stuck, reading = Listener(1, {}, 0), Listener(2, {}, 0)
        hub.enter(TABLE, stuck)
        hub.enter(TABLE, reading)
        for _commit in range(BACKLOG + 3):
            assert await reading.outbox.get() == "update"
            hub.wake(TABLE)
        assert [stuck.outbox.get_nowait() for _ in range(stuck.outbox.qsize())] == ["update"] * BACKLOG + [TRY_AGAIN]
        assert hub.present(TABLE) == {2}

    with_hub(scenario)


def test_a_failure_to_draw_tells_pages_to_reconnect(caplog):
    async def scenario(hub):
        hub.enter(TABLE, listener := Listener(1, {}, 0))
        assert await listener.outbox.get() == TRY_AGAIN

    with_hub(scenario, lambda campaign, listeners: 1 / 0)
    assert "Could not draw" in caplog.text


def test_someone_who_polls_is_here_for_a_while(monkeypatch):
    campaign = uuid4()
    presence.polled(campaign, 7)
    assert presence.polling(campaign) == {7}
    later = presence.monotonic() + presence.POLLING_GRACE + 1
    monkeypatch.setattr(presence, "monotonic", lambda: later)
    assert presence.polling(campaign) == set()
