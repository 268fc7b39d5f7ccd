import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")


@on_sqlite
def test_an_action_works_on_a_sqlite_too_old_for_returning(cast, monkeypatch):
    for feature in ("can_return_columns_from_insert", "can_return_rows_from_bulk_insert"):
        monkeypatch.setattr(type(connection.features), feature, False)
        monkeypatch.delitem(vars(connection.features), feature, raising=False)
    hero = cast.owner.character
    with CaptureQueriesContext(connection) as queries:
        cast.gm.do("award_xp", character=hero, amount=3, reason="Bravery")
    assert not [query for query in queries if "RETURNING" in query["sql"]]
    assert cast.gm.read(f"characters/{hero}/ledger/")["results"][-1]["event"]["reason"] == "Bravery"


@on_sqlite
def test_a_commit_reaches_the_disk_itself(db):
    with connection.cursor() as cursor:
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [2, 1]
