"""The skills, secrets, keys and presets, written out again from the rules."""

import pytest

from rules.games.tsoy.key_list import KEYS
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.skills import SKILLS, skill_called
from tests.rules.tsoy.scene import TSOY

POOLS = {"V": "vigor", "I": "instinct", "R": "reason", "-": None}
CATEGORIES = {
    "innate": "stay_up 견디기 -, reaction 반응 I, athletics 운동능력 V, resist 저항 R",
    "social": "wealth 경제력 I, command 명령 R, etiquette 사교 R, sway 영향력 I",
    "outdoor": "animal_ken 동물다루기 I, aim 맞추기 V, woodscraft 생존술 R, climbing 오르기 V",
    "artistic": "create 만들기 I, freeload 빌붙기 I, music 음악 I, storytell 이야기 R",
    "illicit": "streetwise 거리의법칙 R, stealth 기척죽이기 I, theft 도둑질 I, deceit 속임수 R",
    "fighting": "melee 근접전투 V, scrapping 싸움 I, first_aid 응급처치 R, battle 전술 R",
    "craft": "haggling 감정 I, rough_crafts 공업 V, fine_crafts 수공예 R, complex_crafts 정밀공예 R",
    "priestly": "pray 기도 V, discern_truth 사람보는눈 R, counsel 상담 R, orate 연설 I",
}
COSTS = {  # a letter for each point
    "": "enhancement speciality contacts imbuement",
    "V": "blessing disarm",
    "VV": "knock_back shattering flying_leap",
    "I": "unwalked_path",
    "II": "animal_speech hidden_pocket dreamless_sleep",
    "VIIIR": "sudden_knife",
    "R": "evaluate",
    "RR": "inner_meaning herbal_health purifying_weapon",
    "RRR": "quality_construction",
}


def test_each_skill_has_its_category_pool_and_korean_name():
    rows = [(category, *row.split()) for category, rows in CATEGORIES.items() for row in rows.split(",")]
    assert [(each.category, each.id, each.pool) for each in SKILLS.values()] == [
        (category, id, POOLS[pool]) for category, id, _korean, pool in rows
    ]
    assert [skill_called(korean, TSOY.preset()).id for _category, _id, korean, _pool in rows] == list(SKILLS)


@pytest.mark.parametrize(("name", "id"), [("운동신경", "athletics"), ("영향", "sway"), ("야외 생존술", "woodscraft")])
def test_what_players_also_call_a_skill(name, id):
    assert skill_called(name, TSOY.preset()).id == id


def test_each_secret_has_its_cost():
    assert {id: kind.cost for id, kind in SECRETS.items()} == {
        id: {POOLS[letter]: cost.count(letter) for letter in cost} for cost, ids in COSTS.items() for id in ids.split()
    }


def test_each_key_has_its_tiers_and_caps():
    assert {id: {tier.xp: tier.cap for tier in kind.tiers} for id, kind in KEYS.items()} == {
        **{id: dict.fromkeys((1, 3)) for id in ("victory", "coward", "masochist")},
        **{id: dict.fromkeys((1, 2, 5)) for id in ("mission", "conscience", "vengeance")},
        "fraternity": {1: 3, 2: None, 5: None},
        "vow": {1: 1, 2: None, 5: None},
        "glittering_gold": {1: None, 2: 2, 5: None},
    }


def test_the_presets_differ_in_just_these():
    korean, english = dict(TSOY.preset()), dict(TSOY.preset("english"))
    assert {name: (value, english[name]) for name, value in korean.items() if value != english[name]} == {
        "lowest_success": (8, 9),
        "innate_start": (0, 1),
        "repeat_advances": (True, False),
        "tie_hurts_instigator": (False, True),
        "new_intention_costs_round": (False, True),
        "broken_lose_intention": (False, True),
        "gm_gift_dice": (False, True),
    }
