"""Only text is read here: nothing is called."""

import pytest

from rules.refusals import Refused
from sheets.discord.address import read_address
from tests.discord.stand_in import NUMBER, TOKEN, URL

THREAD = "987654321098765432"


@pytest.mark.parametrize(
    "pasted",
    [URL, f" <{URL}/> ", f"{URL}?wait=true", URL.replace("/api/", "/api/v10/"), URL.replace("1234", "１２３４", 1)]
    + [URL.replace("discord.com", host) for host in ("discordapp.com", "ptb.discord.com", "Canary.Discord.com")],
)
def test_a_webhook_is_read_as_people_paste_it(pasted):
    assert read_address(pasted) == (NUMBER, TOKEN, "")


@pytest.mark.parametrize(
    "pasted",
    ["", "hello", URL.replace("https", "http"), URL[:-60], f"{URL}/../../users", f"{URL}/github"]
    + [
        URL.replace("discord.com", host)
        for host in ("discord.com.invalid", "discord.com@a.invalid", "a.invalid/discord.com", "discord.com:8443")
    ],
)
def test_anything_else_is_refused_and_not_repeated(pasted):
    with pytest.raises(Refused) as refused:
        read_address(pasted)
    assert refused.value.refusal.code == "not_a_webhook" and "s3cret" not in str(refused.value.refusal.as_json())


@pytest.mark.parametrize(
    ("url", "thread"),
    [
        (f"{URL}?wait=true&thread_id={THREAD}", ""),
        (URL, THREAD),
        (URL, f"https://discord.com/channels/{NUMBER}/{THREAD}"),
        (URL, f"https://discord.com/channels/{NUMBER}/{THREAD}/{NUMBER}"),
        (URL, f"https://discord.com/channels/{NUMBER}/{NUMBER}/threads/{THREAD}"),
    ],
)
def test_a_thread_is_given_by_its_id_or_its_link(url, thread):
    assert read_address(url, thread).thread == THREAD


def test_a_thread_is_never_other_text():
    with pytest.raises(Refused, match="not_a_thread"):
        read_address(URL, "1&wait=false")
