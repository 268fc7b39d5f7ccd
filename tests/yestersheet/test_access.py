from uuid import UUID

import httpx
import pytest
from django.db import connection

from accounts.models import User
from campaigns.models import Campaign
from campaigns.seating import found, found_alone
from rules.games import game
from sheets.perform import perform


def test_a_token_founds_a_campaign_and_its_gm_gets_back_in_once(shell):
    token = shell.last_line("token", "나리")
    with shell.serving() as server, httpx.Client(base_url=server.url) as browser:
        made = httpx.post(
            f"{server.url}/api/v1/campaigns/",
            json={"name": "두 강의 도시", "game": "tsoy"},
            headers={"Authorization": f"Bearer {token}"},
        )
        id = made.raise_for_status().json()["id"]
        link = shell.last_line("campaigns", "--recover", id, "--public-url", server.url)

        browser.get(link).raise_for_status()
        taken = browser.post(link, headers={"X-CSRFToken": browser.cookies["yestersheet_csrf"]}, follow_redirects=True)
        assert (taken.status_code, id in taken.url.path, "두 강의 도시" in taken.text) == (200, True, True)
        assert httpx.get(link).status_code == 404


def test_a_name_that_is_refused(shell):
    done = shell.run("token", " ")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Name")


@pytest.fixture
def host(shell, transactional_db):
    """A shell whose database holds a campaign of each kind, and one more with a like id."""
    if connection.vendor != "sqlite":
        pytest.skip("The command is handed a copy of an SQLite file.")
    user, system = User.objects.create(username="gm", name="GM"), game("tsoy")
    for start, name, kind in [
        ("aa1", "Rivers", Campaign.Kind.GROUP),
        ("aa2", "Deserts", Campaign.Kind.GROUP),
        ("cc1", "Sample", Campaign.Kind.SAMPLE),
    ]:
        found(user, "GM", name, system, system.preset(), kind, UUID(start.ljust(32, "0")))
    alone = found_alone(user, system, UUID("bb1".ljust(32, "0")))
    perform(alone, "new_character", {"name": "Serin"})
    (shell.home / "data").mkdir()
    connection.cursor().execute("VACUUM INTO %s", [str(shell.home / "data" / "yestersheet.sqlite3")])
    return shell


def test_campaigns_are_listed_without_the_samples(host):
    rows = [line.split() for line in host.run("campaigns").stdout.splitlines()]
    assert [(row[0][:3], row[3]) for row in rows] == [("aa1", "Rivers"), ("aa2", "Deserts"), ("bb1", "Serin")]


def test_a_character_built_alone_is_recovered_by_its_name(host):
    assert "Serin" in host.run("campaigns", "--recover", "bb1").stdout


def test_the_start_of_an_id_is_enough(host):
    done = host.run("campaigns", "--recover", "AA2", "--port", "9000")
    assert "Deserts" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("http://localhost:9000/link/")


@pytest.mark.parametrize(("id", "complaint"), [("aa", "Several"), ("cc1", "No campaign"), ("", "No campaign")])
def test_an_id_that_names_no_one_campaign(host, id, complaint):
    done = host.run("campaigns", "--recover", id)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(complaint)
