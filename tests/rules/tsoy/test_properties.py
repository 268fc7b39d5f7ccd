"""No sequence of allowed actions makes an illegal sheet. The harness checks the ledger after each one."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.files import Notes, to_file
from rules.games.tsoy.key_list import KEYS
from rules.games.tsoy.secret_list import SECRETS
from rules.games.tsoy.skills import ARCHETYPES, POOLS, SKILLS
from rules.refusals import Refused
from tests.rules.harness import Harness
from tests.rules.tsoy.written import TSOY, broken, sheet_of


def moves(table, hero, pick):
    """Actions with plausible inputs, so that most are allowed and some are not."""
    traits, pool, subject = table[hero].sheet.traits, pick(list(POOLS)), pick(["Jun", "Mina"])
    on, rank, skill = {"character": hero}, pick([1, 2, 3]), pick(list(SKILLS))
    seen = on | {"revision": table[hero].revision}
    ranked = [id for id, each in SKILLS.items() if traits.rank(each.category) == rank and traits.score(id) < 10]
    key = pick(traits.keys) if traits.keys else None
    held = on | ({"key": key.id, "subject": key.subject} if key else {})
    check = {"check": table.state.checks[-1].id if table.state.checks else "none"}
    return [
        ("advance", on | {"pool": pool}),
        ("advance", on | {"skills": ranked[: 4 - rank]}),
        ("advance", on | {"secret": pick(list(SECRETS)), "skill": skill, "subject": subject}),
        ("advance", on | {"key": pick(list(KEYS)), "subject": subject}),
        ("take_back_advance", seen | {"position": rank - 1}),
        ("build", seen | pick([{"pools": {pool: rank}}, {"archetype": pick(list(ARCHETYPES))}, {"key": "coward"}])),
        ("surprise_me", seen),
        ("submit", on),
        ("finish", on),
        ("send_back", on | {"note": "Again."}),
        ("reopen", on),
        ("award_xp", {"character": pick([hero, "all"]), "amount": 7 * rank}),
        ("claim_key", held | {"xp": rank}),
        ("buy_off", held),
        ("spend", on | {"pool": pool, "amount": rank}),
        ("refresh", on | {"pool": pool}),
        ("roll", on | {"skill": skill, "spend": pick([0, 1]), "bonus": pick([0, 2]), "penalty": pick([0, 1])}),
        ("add_die", check | {"source": pick(["pool", "gm"])}),
        ("accept", check),
        ("void", check),
        ("take_damage", on | {"amount": 2 * rank, "pool": pool}),
        ("start_adventure", {}),
        *[("undo", {})] * 4,
    ]


@pytest.mark.parametrize("preset", TSOY.presets)
@settings(max_examples=15)
@given(chance=st.randoms(use_true_random=True), status=st.sampled_from(["draft", "submitted", "approved"]))
def test_any_sequence_of_actions_keeps_the_sheet_legal(preset, chance, status):
    table, receipts = Harness(TSOY, preset), []
    hero = table.ready(table.owner, chance.choice(list(ARCHETYPES)), status, xp=60)
    for _step in range(80):
        name, data = chance.choice(moves(table, hero, chance.choice))
        before, dumped = table.table, table.table.model_dump()
        with suppress(Refused):
            if name != "undo":
                table.do(table.gm, name, **data)
                receipts += [table.receipt] if table.receipt else []
            elif receipts:
                table.undo(table.gm, receipts.pop(chance.choice([-1, chance.randrange(len(receipts))])))
        assert before.model_dump() == dumped, f"{name} changed the table that it was handed"

        character = table[hero]
        assert character.revision >= before.characters[hero].revision
        assert all(0 <= pool.current <= pool.max for pool in character.sheet.pools.values())
        if character.in_play:
            assert broken(character.sheet, table.rules) == [], name
            assert max(character.sheet.traits.skills.values()) <= 10
            assert len(character.sheet.traits.keys) <= 5

    file = to_file(table[hero], TSOY, table.rules, Notes(), []).model_dump(mode="json")
    assert sheet_of(file, table.rules).traits == table[hero].sheet.traits
