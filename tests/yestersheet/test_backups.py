import io
import json
import sqlite3
import stat
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from shutil import copyfile
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.campaigns.test_socket import found
from tests.yestersheet.hosts import attempt, host_on, said


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def contents(path):
    """Every row of every table. PostgreSQL reorders the keys of JSON."""

    def value(stored):
        is_json = isinstance(stored, str) and stored.startswith(("{", "["))
        return json.dumps(json.loads(stored), sort_keys=True) if is_json else repr(stored)

    tables = {name for (name,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    tables -= {"django_migrations", "sqlite_sequence"}
    return {name: sorted([*map(value, row)] for row in sql(path, f"SELECT * FROM {name}")) for name in tables}


def database_of(shell):
    return shell.home / "data" / "yestersheet.sqlite3"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A backup made while a GM went on awarding XP."""
    shell = host_on(None, tmp_path_factory.mktemp("played"))
    with shell.serving() as server, ThreadPoolExecutor(1) as thread:
        gm, owner, _other = found(server)
        hero = attempt(owner, "take_ready", ready="warrior").json()["result"]["character"]
        picture = io.BytesIO()
        Image.radial_gradient("L").save(picture, "PNG")
        owner.do("set_portrait", character=hero, image=b64encode(picture.getvalue()).decode())
        owner.do("roll", character=hero, skill="battle")
        owner.do("say", text="잘 부탁합니다 🎲")
        backing_up = thread.submit(shell.last_line, "backup", shell.home)
        while not backing_up.done():
            gm.do("award_xp", character=hero, amount=1)
        file = shell.home / backing_up.result()
        refusal = shell.run("restore", file, "--force").stderr
    return SimpleNamespace(shell=shell, file=file, gm=gm, port=server.port, refusal=refusal)


def test_a_backup_is_private_and_of_one_moment(played):
    assert stat.S_IMODE(played.file.stat().st_mode) == 0o600
    assert sql(played.file, "SELECT xp FROM sheets_character") == sql(
        played.file, "SELECT sum(xp) FROM sheets_ledgerentry"
    )
    assert sql(played.file, "SELECT seq FROM campaigns_campaign") == sql(
        played.file, "SELECT max(seq) FROM campaigns_event"
    )
    assert contents(played.file)["sheets_portrait"]
    assert "Stop it first" in played.refusal


def test_a_folder_that_is_not_there_yet_is_not_taken_for_a_file_s_name(played, tmp_path):
    assert Path(played.shell.last_line("backup", f"{tmp_path}/nightly/")).parent == tmp_path / "nightly"


def test_a_stopped_server_leaves_everything_in_one_file(played):
    log = Path(f"{database_of(played.shell)}-wal")
    assert not log.exists() or not log.stat().st_size


@pytest.mark.servers
def test_to_postgresql_and_back_nothing_changes_and_logins_last(played, cluster, tmp_path):
    club, laptop = host_on(cluster, tmp_path / "club"), host_on(None, tmp_path / "laptop")
    club.last_line("restore", played.file)
    assert contents(club.home / club.last_line("backup", "again")) == contents(played.file)
    with club.serving("--port", played.port) as server:
        played.gm.do("say", text="moved")
        found(server)  # new rows get ids that are free
    assert "--force" in club.run("restore", played.file).stderr
    kept = club.run("restore", played.file, "--force").stdout.splitlines()[0].rpartition(" in ")[2]
    assert contents(club.home / club.last_line("backup", "again")) == contents(played.file)
    laptop.last_line("restore", kept)
    with laptop.serving("--port", played.port):
        assert said(played.gm) == ["잘 부탁합니다 🎲", "moved"]


def test_a_forced_restore_replaces_a_damaged_database_and_keeps_it(played, shell):
    database_of(shell).parent.mkdir()
    database_of(shell).write_text("Damaged. " * 200)
    assert "--force" in shell.run("restore", played.file).stderr
    shell.last_line("restore", played.file, "--force")
    assert contents(database_of(shell))["campaigns_event"] == contents(played.file)["campaigns_event"]
    assert [file.read_text()[:8] for file in (shell.home / "data" / "copies").iterdir()] == ["Damaged."]


def test_what_is_not_a_whole_backup_is_refused(played, shell):
    whole = played.file.read_bytes()
    (shell.home / "half").write_bytes(whole[: len(whole) // 2])
    for name, reason in [("half", "half"), ("absent", "absent: No such file")]:
        done = shell.run("restore", name)
        assert done.returncode == 1 and reason in done.stderr
    assert "nothing to back up" in shell.run("backup", "out").stderr
    assert "is not a backup" in played.shell.run("backup", database_of(played.shell)).stderr
    assert not database_of(shell).exists()


def test_an_upgrade_keeps_a_copy_from_before_which_restores(played, shell):
    shell.last_line("restore", played.file)
    sql(database_of(shell), "DROP TABLE django_session")
    sql(database_of(shell), "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "before-upgrade" in shell.run("campaigns").stderr
    [copy] = (shell.home / "data" / "copies").iterdir()
    assert contents(database_of(shell)).keys() - contents(copy).keys() == {"django_session"}
    shell.last_line("restore", copy, "--data-dir", "second")
    assert contents(shell.home / "second" / "yestersheet.sqlite3") == contents(database_of(shell))


@pytest.mark.parametrize(
    "from_the_future",
    [
        "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '0999_later', '2099-01-01')",
        "UPDATE sheets_character SET sheet_version = 999",
    ],
)
def test_newer_data_is_refused_untouched(played, shell, from_the_future):
    database_of(shell).parent.mkdir()
    copyfile(database_of(played.shell), database_of(shell))
    copyfile(played.file, shell.home / "newer")
    for file in (database_of(shell), shell.home / "newer"):
        sql(file, from_the_future)
    before = database_of(shell).read_bytes()
    for command in (["serve", "--port", 0], ["restore", "newer", "--force"]):
        done = shell.run(*command)
        assert done.returncode == 1 and "newer version" in done.stderr
    assert database_of(shell).read_bytes() == before
