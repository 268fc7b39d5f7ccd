"""Starting Django for a command, on a database that is up to date."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
from dj_database_url import DatabaseURLError
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.utils import translation

from rules.words import _
from yestersheet.console import CommandFailed
from yestersheet.data import data_dir
from yestersheet.database import copying, schema

MIGRATING = 0x59535348  # the number of PostgreSQL's advisory lock


def on_postgresql() -> bool:
    return bool(os.environ.get("YESTERSHEET_DATABASE_URL"))


def sqlite_file() -> Path:
    return Path(settings.DATABASES[DEFAULT_DB_ALIAS]["NAME"])


def open_database(language: str) -> None:
    """Load the settings from the environment as it now stands, and create or migrate the database."""
    set_up(language)
    with explaining():
        migrate()
    connections.close_all()


def set_up(language: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "yestersheet.settings"
    with explaining():
        django.setup()
    translation.activate(language)


def migrate() -> None:
    database = connections[DEFAULT_DB_ALIAS]
    if on_postgresql():
        with database.cursor() as cursor:  # Two machines may start at once. The lock ends with the connection.
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
    refuse_newer()
    if not schema.is_behind(database):
        return
    if not on_postgresql() and schema.applied(database):
        copying.save_copy(kept := copying.safety_copy_path("before-upgrade"))
        print(_("Upgrading the database. A copy from before is in {file}", file=str(kept)), file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def refuse_newer() -> None:
    if schema.is_newer(connections[DEFAULT_DB_ALIAS]):
        message = _(
            "This database was written by a newer version of Yestersheet, and has been left as it is. "
            "Upgrade Yestersheet, or restore a backup that this version made."
        )
        raise CommandFailed(message)


@contextmanager
def sole_use() -> Iterator[None]:
    """Keeps a second server, or a restore, off a SQLite database that is being served.

    The lock is SQLite's own, on an empty file: it works on every system, and ends with the process.
    """
    if on_postgresql():
        yield
        return
    with explaining():
        data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(data_dir() / "serving.lock", timeout=2, isolation_level=None)
    with closing(lock):
        with explaining():
            try:
                lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise CommandFailed(_("Yestersheet is running on this data. Stop it first.")) from error
        yield


def settle() -> None:
    """Folds SQLite's write-ahead log into its file, so that a stopped server leaves one file with everything."""
    if not on_postgresql():
        with explaining(), closing(sqlite3.connect(sqlite_file())) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except (OSError, Error, sqlite3.Error, DatabaseURLError, ImproperlyConfigured) as error:
        if on_postgresql() and not isinstance(error, OSError):
            message = _("Cannot use the database that YESTERSHEET_DATABASE_URL names: {reason}", reason=str(error))
        else:
            message = _(
                "Cannot use the data folder {folder}: {reason}. Choose another with --data-dir.",
                folder=str(data_dir()),
                reason=getattr(error, "strerror", None) or str(error),
            )
        raise CommandFailed(message) from error
