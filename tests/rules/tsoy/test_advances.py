"""The sample character has Social at rank 1; Artistic, Priestly and Illicit at 2; the rest at 3."""

import pytest

from rules.games.tsoy import advances
from tests.rules.harness import Harness
from tests.rules.tsoy.written import TSOY, broken, sheet_of, written

FIRST_RANK = ["stay_up", "reaction", "athletics", "resist", "wealth", "command", "etiquette", "sway"]


class Shop:
    def __init__(self, preset=None, status="approved", xp=100, skills=None, **house_rules):
        self.table = Harness(TSOY, preset, **house_rules)
        self.id = self.table.give(self.table.owner, sheet_of(written(skills=skills or {})), status, xp)

    @property
    def hero(self):
        return self.table[self.id]

    def do(self, name="advance", **given):
        self.table.do(self.table.owner, name, character=self.id, **given)
        return self.hero.sheet.traits

    def refused(self, name="advance", **given):
        return self.table.refused(self.table.owner, name, character=self.id, **given)


@pytest.mark.parametrize(
    "raised", [{"sway": 4, "reaction": 1, "stay_up": 3}, {"deceit": 3, "pray": 1}, {"animal_ken": 3}]
)
def test_three_skills_of_rank_1_or_two_of_rank_2_or_one_of_rank_3(raised):
    shop = Shop()
    before = shop.hero.sheet.traits.skills
    assert shop.do(skills=list(raised)).skills == before | raised
    assert (shop.hero.xp, broken(shop.hero.sheet)) == (90, [])


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({}, "advance_what"),
        ({"pool": "vigor", "key": "coward"}, "advance_what"),
        ({"skills": ["sway", "resist"]}, "advance_count"),
        ({"skills": ["deceit"]}, "advance_count"),
        ({"skills": ["melee", "aim"]}, "advance_count"),
        ({"skills": ["sway", "영향력", "resist"]}, "advance_twice"),
        ({"skills": ["sway", "deceit"]}, "advance_ranks"),
        ({"skills": ["juggling"]}, "no_skill"),
        ({"secret": "contacts"}, "secret_held"),
        ({"secret": "contacts", "subject": "another town"}, "secret_held"),
        ({"key": "mission", "subject": " 두 강변 도시의  동맹을 맺는다"}, "key_held"),
        ({"pool": "vigor", "revision": 7}, "stale"),
    ],
)
def test_what_is_not_an_advance(given, code):
    assert Shop().refused(**given) == code


def test_a_pool_has_no_ceiling_and_its_current_value_rises_too():
    shop = Shop()
    shop.do("spend", pool="reason", amount=2)
    for _again in range(3):
        shop.do(pool="reason")
    pool = shop.hero.sheet.pools["reason"]
    assert (pool.max, pool.current, broken(shop.hero.sheet)) == (8, 6, [])


def test_no_skill_passes_10_and_fewer_do_only_when_too_few_remain():
    shop = Shop(skills=dict.fromkeys(FIRST_RANK, 10) | {"sway": 9, "wealth": 0})
    assert shop.refused(skills=["sway", "wealth", "resist"]) == "advance_top"
    assert shop.refused(skills=["wealth"]) == "advance_count"
    assert shop.do(skills=["sway", "wealth"]).score("sway") == 10
    assert shop.do(skills=["wealth"]).score("wealth") == 2


@pytest.mark.parametrize(
    ("entry", "first", "second"),
    [({"secret": "enhancement"}, "sway", "melee"), ({"secret": "speciality", "skill": "sway"}, "nobles", "ghosts")]
    + [({"secret": secret, "skill": "melee"}, "sword", "bow") for secret in ("purifying_weapon", "imbuement")]
    + [({"key": key}, "Jun", "Mina") for key in ("fraternity", "vow", "mission", "vengeance")],
)
def test_what_takes_a_subject_can_be_taken_again_with_another(entry, first, second):
    shop = Shop()
    shop.do(**entry, subject=first)
    assert shop.refused(**entry, subject=first.upper()) in ("secret_held", "key_held")
    shop.do(**entry, subject=second)
    assert shop.hero.xp == 80


def test_five_keys_at_a_time_and_a_buyoff_bars_that_subject_for_good():
    shop = Shop()
    for friend in "ABCD":
        shop.do(key="fraternity", subject=friend)
    assert shop.refused(key="coward") == "key_limit"
    shop.do("buy_off", key="fraternity", subject="b")
    assert shop.hero.xp == 70
    assert shop.refused(key="fraternity", subject="B") == "key_bought_off"
    assert [key.subject for key in shop.do(key="fraternity", subject="E").keys[1:]] == list("ACDE")


def test_an_advance_costs_what_the_campaign_says():
    shop = Shop(xp=9, xp_per_advance=5)
    shop.do(pool="vigor")
    assert (shop.hero.xp, shop.refused(pool="vigor")) == (4, "not_enough_xp")


def test_the_english_text_refuses_the_same_kind_twice_in_a_row():
    shop = Shop("english")
    shop.do(pool="vigor")
    assert shop.refused(pool="reason") == "advance_repeated"
    shop.do(key="coward")
    assert shop.do(pool="reason").pools["reason"] == 6


def test_a_draft_takes_back_any_one_advance():
    shop = Shop(status="draft")
    shop.do(pool="vigor")
    shop.do(pool="reason")
    assert shop.refused("take_back_advance", position=2, revision=3) == "no_advance"
    assert shop.do("take_back_advance", position=0, revision=3).pools == {"vigor": 3, "instinct": 4, "reason": 6}
    assert shop.hero.xp == 90


def test_a_key_bought_off_or_an_imbuement_spent_is_not_refunded():
    shop = Shop()
    shop.do(key="coward"), shop.do("buy_off", key="coward")
    spent = shop.do(secret="imbuement", subject="Sword").secrets[-1]
    shop.hero.sheet.imbued.append(spent.identity)
    shop.do(key="vow")
    shop.table.do(shop.table.gm, "reopen", character=shop.id)
    for position in (0, 2):
        assert shop.refused("take_back_advance", position=position, revision=shop.hero.revision) == "used_up"
    assert shop.refused("surprise_me", revision=shop.hero.revision) == "used_up"
    shop.do("take_back_advance", position=3, revision=shop.hero.revision)
    assert shop.hero.xp == 90


def test_an_advance_that_cannot_be_refunded_is_no_repeat():
    shop = Shop(repeat_advances=False)
    for key in ("coward", "vow", "masochist"):
        shop.do(key=key), shop.do(pool="vigor")
    shop.do("buy_off", key="coward"), shop.do("buy_off", key="vow")
    shop.table.do(shop.table.gm, "reopen", character=shop.id)
    shop.do("take_back_advance", position=1, revision=shop.hero.revision)
    assert broken(shop.hero.sheet, shop.table.rules) == []
    shop.do("take_back_advance", position=2, revision=shop.hero.revision)
    assert broken(shop.hero.sheet, shop.table.rules) == ["advance_repeated"]


def test_a_starting_key_or_secret_is_swapped_only_until_it_is_used_up():
    shop = Shop(status="draft")
    shop.do("build", revision=1, key="coward")
    spent = shop.do("build", revision=2, secret="imbuement", subject="Sword").secrets[-1]
    shop.table.do(shop.table.gm, "approve", character=shop.id, revision=3)
    shop.do("buy_off", key="coward")
    shop.hero.sheet.imbued.append(spent.identity)
    shop.table.do(shop.table.gm, "reopen", character=shop.id)
    for swap in ({"key": "vow"}, {"secret": "disarm"}):
        assert shop.refused("build", revision=shop.hero.revision, **swap) == "used_up"
    assert shop.do("build", revision=shop.hero.revision, key="coward", pools={"vigor": 4}).pools["vigor"] == 4


def test_what_was_bought_and_used_up_cannot_become_the_starting_pick():
    shop = Shop()
    shop.do(key="coward"), shop.do("buy_off", key="coward")
    spent = shop.do(secret="imbuement", subject="Sword").secrets[-1]
    shop.hero.sheet.imbued.append(spent.identity)
    shop.table.do(shop.table.gm, "reopen", character=shop.id)
    for pick in ({"key": "coward"}, {"secret": "imbuement", "subject": "Sword"}):
        assert shop.refused("build", revision=shop.hero.revision, **pick) == "used_up"


def test_what_the_gm_gave_is_not_also_a_starting_pick():
    shop = Shop()
    shop.table.do(shop.table.gm, "correct_build", character=shop.id, key="coward", secret="disarm")
    shop.table.do(shop.table.gm, "reopen", character=shop.id)
    shop.do("build", revision=shop.hero.revision, key="coward", secret="disarm")
    assert sorted(broken(shop.hero.sheet)) == ["key_held", "secret_held"]
    for _ in range(30):
        shop.do("surprise_me", revision=shop.hero.revision)
        assert broken(shop.hero.sheet) == []


@pytest.fixture
def corrected():
    """Reopened, with Vigor 3 bought up to 4, corrected to 6 and bought up to 7, and with Sway and Outdoor corrected."""
    shop = Shop()
    shop.do(pool="vigor")
    fixes = {"pools": {"vigor": 6}, "skills": {"sway": 5}, "ranks": {"outdoor": 1}}
    shop.table.do(shop.table.gm, "correct_build", character=shop.id, **fixes)
    shop.do(pool="vigor")
    shop.table.do(shop.table.gm, "reopen", character=shop.id)
    return shop


@pytest.mark.parametrize(
    ("action", "given", "after"),
    [
        ("build", {"pools": {"vigor": 3, "reason": 4}, "skills": {"sway": 3}}, (7, 5, 1)),
        ("build", {"pools": {"vigor": 2}}, (4, 5, 1)),
        ("build", {"skills": {"sway": 1}}, (7, 1, 1)),
        ("build", {"ranks": {"outdoor": 2}}, (7, 5, 2)),
        ("take_back_advance", {"position": 0}, (4, 5, 1)),
        ("take_back_advance", {"position": 2}, (6, 5, 1)),
    ],
)
def test_a_correction_stands_until_what_lies_under_it_changes(corrected, action, given, after):
    traits = corrected.do(action, revision=corrected.hero.revision, **given)
    assert (traits.pools["vigor"], traits.score("sway"), traits.rank("outdoor")) == after


def test_a_surprise_leaves_no_corrected_number(corrected):
    assert corrected.do("surprise_me", revision=corrected.hero.revision) == corrected.hero.sheet.build
    assert corrected.hero.sheet.history == []


def test_changing_ranks_under_an_advance_is_caught():
    shop = Shop(status="draft")
    shop.do(skills=["haggling"])
    shop.do("build", revision=2, archetype="artisan")
    assert "advance_count" in broken(shop.hero.sheet)


FIRE = {"name": "Fire", "shape": "mighty", "text": "Burn.", "skill": "pray", "pool": "reason"}


def test_a_secret_and_a_key_are_different_kinds_and_a_buyoff_is_neither():
    shop = Shop("english")
    shop.do(secret="disarm"), shop.do(key="coward"), shop.do("buy_off", key="coward")
    assert shop.refused(key="victory") == "advance_repeated"


def test_a_home_made_secret_is_an_advance_with_the_pool_that_its_author_names():
    shop = Shop()
    assert shop.refused(own_secret=FIRE | {"skill": "juggling"}) == "no_skill"
    assert shop.refused(own_secret=FIRE | {"skill": None, "shape": "bonus_die"}) == "needs_skill"
    assert shop.do(own_secret=FIRE).secrets[-1].own.pool == "reason"
    assert shop.do(own_secret={"name": "Eyes", "shape": "ability", "text": "See."}).secrets[-1].kind.cost == {}


def test_what_takes_no_subject_or_skill_keeps_none_and_a_speciality_needs_no_skill():
    shop = Shop()
    secret = shop.do(secret="disarm", subject="Swords", skill="melee").secrets[-1]
    assert (secret.subject, secret.skill, shop.do(key="coward", subject="Dogs").keys[-1].subject) == ("", None, "")
    assert shop.do(secret="speciality", subject="Bows").secrets[-1].skill is None


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ({"secret": {"id": "flight"}}, "secret_unknown"),
        ({"key": {"id": "greed"}}, "key_unknown"),
        ({"skills": ["sailing"]}, "skill_unknown"),
        ({"secret": {"id": "enhancement", "skill": "sailing"}}, "skill_unknown"),
    ],
)
def test_an_advance_in_something_unknown_is_a_problem(step, code):
    sheet = sheet_of(written())
    sheet.history = [advances.Advance(cost=10, **step)]
    assert broken(sheet) == [code]


def test_a_history_has_its_limit_and_only_a_drafts_advance_is_marked_so(monkeypatch):
    monkeypatch.setattr(advances, "LONGEST_HISTORY", 1)
    for status in ("draft", "approved"):
        shop = Shop(status=status)
        shop.do(pool="vigor")
        assert (shop.refused(pool="vigor"), shop.table.told("advanced")[0]["draft"]) == (
            "history_full",
            status == "draft",
        )


def test_a_key_is_found_by_its_subject_and_bought_off_only_in_play():
    shop = Shop()
    shop.do(key="vow", subject="Silence")
    assert shop.refused("buy_off", key="vow", subject="Poverty") == "key_not_held"
    shop.do(key="vow", subject="Poverty")
    assert shop.refused("buy_off", key="vow") == "key_not_held"
    assert Shop(status="submitted").refused("buy_off", key="vow") == "not_approved"


def test_too_little_xp_is_refused_with_the_price():
    shop = Shop(xp=3)
    refusal = shop.table.refusal(shop.table.owner, "advance", character=shop.id, pool="vigor")
    assert refusal.details == {"cost": 10, "xp": 3} and "takes 10 XP" in str(refusal.message)


def test_a_pool_spent_before_its_advance_is_undone_stands_at_zero():
    shop = Shop()
    most, receipt = shop.do(pool="vigor").pools["vigor"], shop.table.receipt
    shop.do("spend", pool="vigor", amount=most), shop.table.undo(shop.table.owner, receipt)
    assert shop.hero.sheet.pools["vigor"].current == 0
