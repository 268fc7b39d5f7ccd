import pytest
from django.apps import apps
from django.core import serializers

from campaigns.reading import unread_messages
from tests.cast import error_of


def everything_stored():
    return "".join(serializers.serialize("json", model.objects.all()) for model in apps.get_models())


def line(person, seq):
    return next((event for event in person.events() if event["seq"] == seq), None)


@pytest.mark.parametrize("text", ["hunter2", "/ooc hunter2", "/w Theo hunter2"])
def test_edited_and_deleted_text_is_kept_nowhere(cast, text):
    cast.owner.do("send", text=text, idempotency_key="first")
    seq = cast.owner.seq
    cast.owner.do("edit_speech", seq=seq, text="/r swordfish", idempotency_key="second")
    assert {"text": "/r swordfish", "edited": True}.items() <= line(cast.other, seq).items()
    assert "hunter2" not in everything_stored()

    cast.owner.do("delete_speech", seq=seq)
    assert line(cast.other, seq)["deleted"]
    assert "swordfish" not in everything_stored()
    assert cast.owner.refused("edit_speech", seq=seq, text="back") == (422, "deleted")


@pytest.mark.parametrize(("name", "more"), [("edit_speech", {"text": "mine"}), ("delete_speech", {})])
def test_only_its_writer_changes_speech_and_nobody_a_roll(cast, name, more):
    cast.owner.do("say", text="Hello")
    for person in (cast.gm, cast.other):
        assert person.refused(name, seq=cast.owner.seq, **more) == (403, "not_yours")
    assert cast.outsider.refused(name, seq=cast.owner.seq, **more) == (404, "not_found")
    cast.owner.do("send", text="2d6")
    assert cast.owner.refused(name, seq=cast.owner.seq, **more) == (422, "not_speech")


def test_a_whisper_and_its_edit_leave_no_trace_for_the_gm(cast):
    before = cast.gm.events()
    cast.owner.do("say", text="psst", to=cast.other.id)
    seq = cast.owner.seq
    cast.owner.do("edit_speech", seq=seq, text="pssst")
    assert cast.gm.events() == before
    assert cast.gm.refused("delete_speech", seq=seq) == cast.gm.refused("delete_speech", seq=999)
    assert cast.other.events()[-1]["line"] == seq


def test_a_mistyped_command_is_not_posted(cast):
    before = cast.gm.events()
    assert cast.owner.refused("send", text="/w Teo the plan") == (422, "no_hearer")
    assert cast.gm.events() == before


def test_the_read_mark_only_moves_forward_and_is_ones_own(cast):
    path = f"campaigns/{cast.campaign.id}/read/"
    cast.gm.do("say", text="One")
    first = cast.gm.seq
    cast.gm.do("say", text="Two")
    cast.gm.do("say", text="Tea?", table_talk=True)
    cast.gm.do("say", text="Not for Olive", to=cast.other.id)
    assert [unread_messages(each.seat) for each in (cast.gm, cast.owner, cast.other)] == [0, 3, 4]

    assert cast.owner.post(path, {"story": first}).json() == {"story": first, "table_talk": 0}
    assert cast.owner.post(path, {"story": 1, "table_talk": 999}).json() == {"story": first, "table_talk": cast.gm.seq}
    assert [unread_messages(each.seat) for each in (cast.owner, cast.other)] == [1, 4]
    assert error_of(cast.outsider.post(path, {"story": 1})) == (404, "not_found")
