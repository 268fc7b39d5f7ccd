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
