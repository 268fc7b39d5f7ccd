"""Two people on one sheet, and a tab left open since yesterday."""

import pytest

from sheets.models import Submission
from sheets.screen import Screen
from sheets.snapshot import Snapshot
from tests.cast import error_of, sample


@pytest.fixture
def hero(cast):
    return cast.owner.upload()


def test_changes_to_different_parts_all_stand(cast, hero):
    cast.owner.do("write", character=hero, field="backstory", revision=0, text="Born at sea.")
    cast.gm.do("write", character=hero, field="appearance", revision=0, text="Tall.")
    cast.gm.do("award_xp", character=hero, amount=1)
    cast.owner.do("build", character=hero, revision=1, secret="disarm")
    seen = cast.other.sheet(hero)
    assert (seen["notes"]["backstory"], seen["notes"]["appearance"]) == ("Born at sea.", "Tall.")
    assert (seen["xp"], seen["sheet"]["secrets"]) == (51, [{"id": "disarm"}])


def test_the_later_writer_of_one_note_is_shown_the_other_version(cast, hero):
    note = {"character": hero, "field": "notes"}
    cast.gm.do("write", revision=0, text="Theirs", **note)
    response = cast.owner.act("write", revision=0, text="Mine", **note)
    assert error_of(response) == (409, "stale_text")
    assert response.json()["error"]["details"] == {"text": "Theirs", "revision": 1}
    assert cast.owner.sheet(hero)["notes"]["notes"] == "Theirs"
    assert cast.owner.do("write", revision=1, text="Both", **note)["revision"] == 2
    assert cast.owner.do("write", revision=1, text="Both", **note)["revision"] == 2  # a save whose answer was lost


def test_an_old_tab_overwrites_nothing(cast, hero):
    field = cast.owner.do("add_field", character=hero, label="Debts")["field"]
    cast.owner.do("write", character=hero, field=field, revision=0, text="Three crowns")
    cast.owner.do("write", character=hero, field="name", revision=1, text="Serin")
    cast.owner.do("build", character=hero, revision=1, secret="disarm")
    before = cast.owner.sheet(hero)
    for name, given in [
        ("write", {"field": "name", "revision": 1, "text": "Old"}),
        ("remove_field", {"field": field, "revision": 0}),
        ("build", {"revision": 1, "secret": "contacts"}),
        ("surprise_me", {"revision": 1}),
        ("approve", {"revision": 1}),
    ]:
        assert cast.gm.refused(name, character=hero, **given)[0] == 409
    assert cast.owner.sheet(hero) == before
    assert (before["name"], before["fields"]) == ("Serin", [{"label": "Debts", "text": "Three crowns"}])


@pytest.mark.parametrize(
    ("field", "text", "error"),
    [
        ("name", "", (400, "malformed")),
        ("name", "x" * 41, (400, "malformed")),
        ("concept", "x" * 201, (400, "malformed")),
        ("notes", "x" * 20_001, (400, "malformed")),
        ("colour", "x", (422, "no_field")),
    ],
    ids=lambda value: str(value)[:8],
)
def test_text_that_is_refused(cast, hero, field, text, error):
    assert cast.owner.refused("write", character=hero, field=field, revision=1, text=text) == error


def test_text_that_a_database_could_not_hold_is_cleaned(cast, hero):
    cast.owner.do("write", character=hero, field="notes", revision=0, text="a\x00b\ud83d😀")
    cast.owner.do("say", text="a\x00b\ud83d😀")
    assert cast.gm.sheet(hero)["notes"]["notes"] == cast.gm.events()[-1]["text"] == "ab😀"


def test_the_limits_on_fields_and_characters(cast):
    full = cast.owner.upload(sample() | {"fields": [{"label": str(number)} for number in range(20)]})
    assert cast.owner.refused("add_field", character=full, label="More") == (422, "too_many_fields")
    for _more in range(9):
        cast.owner.do("new_character")
    assert cast.owner.refused("new_character") == (422, "too_many_characters")


def test_on_resubmission_the_gm_sees_what_changed(cast, hero):
    cast.owner.do("submit", character=hero)
    cast.gm.do("send_back", character=hero, note="Less Reason.")
    cast.owner.do("build", character=hero, revision=1, pools={"vigor": 4, "reason": 4})
    cast.owner.do("submit", character=hero)
    assert list(Submission.objects.values_list("revision", flat=True)) == [1, 2]
    screen = Screen(Snapshot.load(cast.campaign.id), cast.gm.seat, {"character": hero})
    comparison = screen.comparison(screen.character)
    assert (comparison.note, comparison.changes) == ("Less Reason.", [("Vigor", "3", "4"), ("Reason", "5", "4")])


def test_a_key_that_was_kept_is_no_part_of_what_changed(cast, hero):
    cast.owner.do("submit", character=hero)
    cast.owner.do("advance", character=hero, key="coward")
    cast.owner.do("submit", character=hero)
    screen = Screen(Snapshot.load(cast.campaign.id), cast.gm.seat, {"character": hero})
    assert screen.comparison(screen.character).changes == [("Keys", "", "Key of the Coward")]


def test_a_reopened_build_is_compared_with_what_was_approved(cast, hero):
    def submit(**pools):
        cast.owner.do("build", character=hero, revision=cast.owner.sheet(hero)["revision"], pools=pools)
        return cast.owner.do("submit", character=hero)["revision"]

    submit(vigor=3, reason=5)
    cast.gm.do("send_back", character=hero, note="Less Reason.")
    cast.gm.do("approve", character=hero, revision=submit(vigor=4, reason=4))
    cast.gm.do("reopen", character=hero)
    submit(vigor=2, reason=6)
    submit(vigor=3, reason=5)
    screen = Screen(Snapshot.load(cast.campaign.id), cast.gm.seat, {"character": hero})
    comparison = screen.comparison(screen.character)
    assert (comparison.note, comparison.changes) == ("", [("Vigor", "4", "3"), ("Reason", "4", "5")])


def test_a_skill_that_left_the_build_is_part_of_what_changed(cast, hero):
    cast.owner.do("submit", character=hero)
    cast.gm.do("hide_skill", skill="music")
    cast.owner.do("build", character=hero, revision=1, skills={"music": 0, "orate": 2})
    cast.owner.do("submit", character=hero)
    screen = Screen(Snapshot.load(cast.campaign.id), cast.gm.seat, {"character": hero})
    assert screen.comparison(screen.character).changes == [("Orate", "1", "2"), ("Music", "1", "")]
