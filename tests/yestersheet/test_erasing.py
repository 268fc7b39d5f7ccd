import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from tests.cast import Cast
from yestersheet.database.clearing import empty_journal


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's files")
def test_a_deleted_message_leaves_the_disk_at_the_next_round(transactional_db):
    def on_disk():
        return any(b"xyzzy" in each.read_bytes() for each in file.parent.glob(f"{file.name}*"))

    cast, file = Cast(), Path(connection.settings_dict["NAME"])
    # As in a server, another connection stays open: the last one to close would empty the log by itself.
    with closing(sqlite3.connect(file)) as another:
        another.execute("SELECT 1 FROM sqlite_master").fetchall()
        cast.owner.do("say", text="xyzzy")
        cast.owner.do("delete_speech", seq=cast.owner.seq)
        assert on_disk()
        empty_journal()
        assert not on_disk()
