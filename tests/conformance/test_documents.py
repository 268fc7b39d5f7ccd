import json

from rules.files import Notes, open_file, read_envelope, to_file
from rules.table import Character


def ready_sheets(system):
    for name in system.presets:
        rules = system.preset(name)
        for ready in system.ready_characters(rules).values():
            yield ready, rules


def test_ready_characters_are_legal_under_every_preset(system):
    assert len(system.ready_characters(system.preset())) >= 4
    for ready, rules in ready_sheets(system):
        assert system.problems(ready.sheet, rules) == []
        assert ready.xp_spent <= rules.starting_xp


def test_a_sheet_comes_back_from_storage_and_from_its_file(system):
    blank = (system.blank_sheet(system.preset()), system.preset())
    for sheet, rules in [blank, *((ready.sheet, rules) for ready, rules in ready_sheets(system))]:
        assert system.sheet.model_validate(json.loads(sheet.model_dump_json())) == sheet
        character = Character(id="1", owner="1", name="Nari", sheet=sheet)
        file = json.loads(to_file(character, system, rules, Notes(), []).model_dump_json())
        opened = open_file(read_envelope(file), system, rules).sheet
        assert system.to_file(opened, rules) == system.to_file(sheet, rules)
        assert system.summary(opened, rules) == system.summary(sheet, rules)


def test_a_problem_can_be_put_back_into_words(system):
    rules = system.preset()
    for problem in system.problems(system.blank_sheet(rules), rules):
        stored = json.loads(json.dumps(dict(problem.details)))
        assert str(system.problem(problem.code, stored, rules).message) == str(problem.message)


def test_a_table_shares_nothing_with_the_document_that_it_was_read_from(system):
    """A value typed `Any` is not copied, so a rule's change to it would look as if it were already saved."""
    assert "'type': 'any'" not in str(system.table.__pydantic_core_schema__)
