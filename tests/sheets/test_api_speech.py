"""Bots follow speech more than anything, and the release checks cannot read these events from the source."""

import pytest

from tests.cast import Cast


@pytest.mark.django_db
def test_speech_keeps_its_types_and_fields():
    cast = Cast()
    hero, start = cast.owner.character, cast.owner.table()["seq"]
    cast.owner.do("say", text="Psst", character=hero, to=cast.other.id)
    cast.owner.do("edit_speech", seq=start + 1, text="Listen")
    cast.owner.do("say", text="Snacks?", table_talk=True)
    cast.owner.do("delete_speech", seq=start + 3)

    whisper = {"character": hero, "name": "Garam", "to": cast.other.id, "to_name": "Theo", "to_gm": False}
    promised = [
        {"type": "said", "text": "Listen", "emote": False, "edited": True, **whisper},
        {"type": "speech_edited", "line": start + 1},
        {"type": "chatted", "text": "", "emote": False, "deleted": True},
        {"type": "speech_deleted", "line": start + 3},
    ]
    for fields, event in zip(promised, cast.owner.events(start), strict=True):
        assert {name: event.get(name) for name in fields} == fields
