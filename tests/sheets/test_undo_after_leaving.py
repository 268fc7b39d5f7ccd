"""An undo never puts back a fight, a token or a reading for someone who has left the table since."""

import pytest

from tests.cast import Cast, sample

pytestmark = pytest.mark.django_db


def fight(ending):
    cast = Cast("skirmish")
    orc, _ = orcs = cast.gm.do("new_npc", name="Orc", stats="Health 35", count=2)["characters"]
    cast.gm.do("set_up_fight", sides={cast.owner.character: 1} | dict.fromkeys(orcs, 2)), cast.gm.do("begin_fight")
    cast.gm.do(ending, **({"character": orc} if ending == "remove_fighter" else {}))
    return cast, orc


def token(ending):
    cast = Cast("amadeus")
    orc = cast.gm.do("new_npc", name="Orc", stats="12", shown=True)["character"]
    cast.gm.do("place_token", character=orc, area=1), cast.gm.do(ending)
    return cast, orc


def reading(ending):
    cast, file = Cast(), sample()
    file["sheet"]["secrets"] = ["evaluate"]
    hero = cast.owner.upload(file)
    cast.gm.do("approve", character=hero, revision=1)
    orc = cast.gm.do("new_npc", name="Orc", stats="3", shown=True)["character"]
    used = cast.owner.do("use_secret", character=hero, secret="evaluate", target=orc, faces=[6, 6])
    cast.gm.do("close_check", check=used["id"])
    assert cast.gm.table()["state"]["readings"]
    cast.gm.do(ending, **({"character": hero} if ending == "stop_reading" else {}))
    return cast, orc


@pytest.mark.parametrize(
    ("scene", "ending"),
    [
        (fight, "end_fight"),
        (fight, "remove_fighter"),
        (token, "clear_encounter"),
        (reading, "stop_reading"),
        (reading, "start_scene"),
    ],
)
@pytest.mark.parametrize(("leaving", "given"), [("delete_character", {}), ("show_npc", {"shown": False})])
def test_the_undo_is_refused(scene, ending, leaving, given):
    cast, orc = scene(ending)
    ended = cast.gm.seq
    cast.gm.do(leaving, character=orc, **given)
    assert "list of characters" in cast.gm.act("undo", seq=ended).json()["error"]["message"]


def test_someone_elses_leaving_does_not_bar_it():
    cast, _ = token("clear_encounter")
    ended = cast.gm.seq
    cast.gm.do("delete_character", character=cast.owner.character)
    assert cast.gm.act("undo", seq=ended).status_code == 200


def test_showing_someone_does_not_bar_it():
    cast = Cast("amadeus")
    orc = cast.gm.do("new_npc", name="Orc", stats="12")["character"]
    cast.gm.do("place_token", character=orc, area=1), cast.gm.do("clear_encounter")
    ended = cast.gm.seq
    cast.gm.do("show_npc", character=orc), cast.gm.do("undo", seq=ended)
    assert cast.owner.table()["state"]["tokens"] == {orc: 1}


def test_reopening_a_fighter_does_not_bar_it():
    cast, _ = fight("end_fight")
    ended = cast.gm.seq
    cast.gm.do("reopen", character=cast.owner.character), cast.gm.do("undo", seq=ended)
    assert cast.owner.character in cast.gm.table()["state"]["fight"]["fighters"]


def test_retiring_a_fighter_bars_it():
    cast, _ = fight("end_fight")
    ended = cast.gm.seq
    cast.gm.do("retire", character=cast.owner.character)
    assert cast.gm.refused("undo", seq=ended) == (409, "changed_since")


def test_a_return_is_not_undone_from_the_middle_of_a_fight():
    cast = Cast("skirmish")
    hero, foe = cast.owner.character, cast.other.character
    cast.gm.do("retire", character=hero), cast.gm.do("bring_back", character=hero)
    returned = cast.gm.seq
    cast.gm.do("set_up_fight", sides={hero: 1, foe: 2}), cast.gm.do("begin_fight")
    assert cast.gm.refused("undo", seq=returned) == (409, "changed_since")
