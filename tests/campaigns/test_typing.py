import json
from uuid import uuid4

from campaigns import hub as live


def room_of(*names):
    hub, id = live.Hub(), uuid4()
    listeners = [live.Listener(hash(name), {}, 0, name=name) for name in names]
    hub._rooms[id] = live.Room(tuple(listeners))
    return (lambda who, typing=True: hub.typing(id, who, typing)), listeners


def heard(listener):
    return [json.loads(listener.outbox.get_nowait()) for _message in range(listener.outbox.qsize())]


def test_the_others_hear_once_that_someone_is_typing_and_once_that_they_stopped(monkeypatch):
    monkeypatch.setattr(live, "monotonic", lambda: 0.0)
    signal, (nari, her_phone, jun) = room_of("나리", "나리", "Jun")
    for typing in (True, True, False, False):
        signal(nari, typing)
    assert heard(jun) == [{"typist": "나리", "typing": True}, {"typist": "나리", "typing": False}]
    assert heard(nari) == heard(her_phone) == []


def test_a_flood_of_typing_never_fills_a_slow_pages_backlog():
    signal, (nari, jun) = room_of("Nari", "Jun")
    for turn in range(100):
        signal(nari, turn % 2 == 0)
    assert 0 < len(heard(jun)) < live.BACKLOG
