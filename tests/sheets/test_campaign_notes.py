from tests.cast import error_of


def notes(person):
    results = person.read(f"campaigns/{person.campaign.id}/notes/")["results"]
    return {each["field"]: (each["text"], each["revision"]) for each in results}


def test_everyone_writes_the_shared_notes_and_the_later_writer_is_shown_both(cast):
    assert cast.owner.do("write_notes", text="The duke lies", revision=0)["revision"] == 1
    late = cast.other.act("write_notes", text="The duke is honest", revision=0)
    assert error_of(late) == (409, "stale_text")
    assert late.json()["error"]["details"] == {"text": "The duke lies", "revision": 1}
    assert notes(cast.other) == {"shared": ("The duke lies", 1)}


def test_the_gms_notes_reach_nobody_else(cast):
    cast.gm.do("write_notes", field="private", text="He is a ghost", revision=0)
    assert notes(cast.gm) == {"shared": ("", 0), "private": ("He is a ghost", 1)}
    assert notes(cast.owner) == {"shared": ("", 0)}
    assert cast.owner.refused("write_notes", field="private", text="?", revision=0) == (403, "gm_only")
    assert error_of(cast.outsider.get(f"campaigns/{cast.campaign.id}/notes/")) == (404, "not_found")
