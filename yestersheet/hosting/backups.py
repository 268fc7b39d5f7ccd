"""`yestersheet backup` and `yestersheet restore`."""

import os
import shutil
import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, Error, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from rules.words import _
from yestersheet.console import CommandFailed
from yestersheet.data import data_dir
from yestersheet.database import (
    copying,
    explaining,
    migrate,
    on_postgresql,
    refuse_newer,
    schema,
    set_up,
    sole_use,
    sqlite_file,
)


def backup(options: Namespace) -> int:
    """It never migrates: the server that is running may be an earlier version."""
    nothing = CommandFailed(_("There is nothing to back up yet. Check --data-dir and YESTERSHEET_DATABASE_URL."))
    if not on_postgresql() and not data_dir().exists():
        raise nothing
    set_up(options.lang)
    live = connections[DEFAULT_DB_ALIAS]
    with explaining():
        if not (on_postgresql() or sqlite_file().exists()) or not schema.applied(live):
            raise nothing
        refuse_newer()
    path = Path(options.out)
    if path.is_dir() or options.out.endswith(("/", os.sep)):
        path /= copying.dated("yestersheet")
    if path.is_file() and path.stat().st_size and not copying.key_in(path) or path.exists() and not path.is_file():
        raise CommandFailed(_("{file} exists and is not a backup. Choose another name.", file=str(path)))
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        copying.save_copy(path)
    except (OSError, Error, sqlite3.Error) as error:
        raise CommandFailed(_("Cannot write {file}: {reason}", file=str(path), reason=_reason(error))) from error
    print(_("The backup holds every login and hidden note, so keep it private:"))
    print(path)
    return 0


def restore(options: Namespace) -> int:
    source: Path = options.source
    with _restoring(source):
        source.open("rb").close()  # A backup is private, so the likeliest trouble is that it is someone else's.
    if not (key := copying.key_in(source)):
        raise CommandFailed(_("{file} is damaged, or is not a Yestersheet backup.", file=str(source)))
    set_up(options.lang)
    with explaining(), sole_use(), copying.draft_in(settings.DATA_DIR) as draft:
        if _in_use():
            raise CommandFailed(_("Yestersheet is running on this data. Stop it first."))
        occupied = _has_data()
        if occupied and not options.force:
            raise CommandFailed(_("There is data here already. Add --force to replace it; a copy of it is kept."))
        with _restoring(source):
            _prepare(source, draft)
        kept = copying.safety_copy_path("before-restore") if occupied else None
        with _restoring(source), copying.draft_in(settings.DATA_DIR) as new_key:
            new_key.write_text(key, encoding="ascii")
            (_into_postgresql if on_postgresql() else _into_sqlite)(draft, kept)
            copying.put_in_place(new_key, settings.DATA_DIR / "secret_key")
    if kept:
        print(_("What was here is kept in {file}", file=str(kept)))
    print(_("Restored from {file}", file=str(source)))
    return 0


def _in_use() -> bool:
    """By a server on any machine. On SQLite, `sole_use` has seen to it."""
    from campaigns.relay import NAME

    if not on_postgresql():
        return False
    with connection.cursor() as cursor:
        query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
        cursor.execute(query, [NAME])
        return bool(cursor.fetchone())


def _has_data() -> bool:
    users = get_user_model()
    try:
        return users._meta.db_table in connection.introspection.table_names() and users.objects.exists()
    except DatabaseError:
        if on_postgresql():
            raise
        return True  # a damaged file, which may still be worth something


def _prepare(source: Path, draft: Path) -> None:
    """Checks the backup and brings it up to this version, before anything here is touched."""
    shutil.copyfile(source, draft)
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        copy.execute(f"DROP TABLE {copying.KEY_TABLE}")
    with copying.attached(draft) as database:
        if schema.is_newer(database):
            raise CommandFailed(_("{file} is from a newer version of Yestersheet. Upgrade first.", file=str(source)))
        executor = MigrationExecutor(database)
        executor.migrate(executor.loader.graph.leaf_nodes())


def _into_sqlite(draft: Path, kept: Path | None) -> None:
    """By swapping files, which works over a damaged database, or a newer one."""
    live, whole = sqlite_file(), False
    if kept:
        try:
            copying.save_copy(kept)
            whole = True
        except (DatabaseError, sqlite3.DatabaseError):
            pass  # its files are kept as they are instead
    connection.close()
    for suffix in ("-wal", "-shm", ""):
        if (file := Path(f"{live}{suffix}")).exists():
            if kept and not whole:
                file.replace(f"{kept}{suffix}")
            elif suffix:
                file.unlink()
    copying.put_in_place(draft, live)


def _into_postgresql(draft: Path, kept: Path | None) -> None:
    migrate()
    if kept:
        copying.save_copy(kept)
    models = list(apps.get_models(include_auto_created=True))
    with copying.attached(draft) as database, transaction.atomic(), connection.cursor() as cursor:
        copying.replace_rows(models, database, connections[DEFAULT_DB_ALIAS])
        connection.check_constraints()  # first, since setting a sequence cannot be rolled back
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")


@contextmanager
def _restoring(source: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, Error, sqlite3.Error) as error:
        raise CommandFailed(_("Cannot restore {file}: {reason}", file=str(source), reason=_reason(error))) from error


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
