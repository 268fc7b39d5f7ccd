import re
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules.dice import Dice
from rules.games import all_games
from sheets.discord import courier
from sheets.discord.messages import escape
from sheets.models import Webhook
from tests.cast import Cast, error_of
from tests.conformance.wanderer import TYPED, Wanderer
from tests.discord.stand_in import NUMBER, TOKEN, URL
from tests.threads import at_once


def deliver():
    while due := list(courier.due().values_list("pk", flat=True)):
        courier.deliver(due[0])


def connect(cast, discord, **given):
    cast.gm.do("connect_discord", url=URL, **given)
    deliver()
    return discord.read()


def later():
    Webhook.objects.update(not_before=timezone.now() - timedelta(seconds=1))


def waits():
    return (Webhook.objects.get().not_before - timezone.now()).total_seconds()


def roll(cast, *labels):
    for label in labels:
        assert cast.owner.post(f"campaigns/{cast.campaign.id}/actions/roll_dice/", free(label)).status_code == 200


def free(label, **more):
    return {"dice": "2d6", "faces": [3, 4], "label": label, **more}


def labels(discord):
    return [line.split()[2] for line in discord.read() if "2d6" in line]


def standing(cast):
    return cast.gm.read(f"campaigns/{cast.campaign.id}/discord/")


def page(person, address="?table"):
    return person.browser.get(person.campaign.get_absolute_url() + address).text


def test_connecting_sends_a_test_and_nothing_from_before(cast, discord):
    roll(cast, "earlier")
    (hello,) = connect(cast, discord, thread=NUMBER)
    assert hello.startswith("Two Rivers is connected")
    path, body = discord.requests[0]
    assert path == f"/api/v10/webhooks/{NUMBER}/{TOKEN}?wait=true&thread_id={NUMBER}"
    assert body["allowed_mentions"] == {"parse": []}
    assert standing(cast)["delivered_at"] and not standing(cast)["testing"]


def test_rolls_awards_and_turns_arrive_in_order_and_once(cast, discord):
    hero = cast.owner.character
    connect(cast, discord)
    roll(cast, "first")
    cast.gm.do("award_xp", character=hero, amount=3, reason="Daring")
    cast.gm.do("undo", seq=cast.gm.seq)
    cast.gm.do("take_damage", character=hero, amount=20, cause="A fall", pool="vigor")
    assert discord.read() == []
    deliver()
    first, award, undone, *_rest, turn = discord.read()
    assert first == r"Olive 2d6 first Real dice \[3\] \[4\] = 7"
    assert "+3 XP" in award and "undid" in undone and turn == r"**It is your turn\: Olive**"
    roll(cast, "second")
    deliver()
    assert len(discord.read()) == 1


def test_an_undone_void_is_told(discord, db):
    cast = Cast("amadeus")
    check = cast.owner.do("roll", character=cast.owner.character, ability="warfare")["id"]
    connect(cast, discord)
    cast.gm.do("void", check=check), cast.gm.do("undo", seq=cast.gm.seq)
    deliver()
    voided, undone, *_turn = discord.read()
    assert "voided" in voided and undone.startswith("Gwen undid") and voided in undone


def test_an_undo_is_told_if_any_line_of_its_action_was(discord, db):
    cast = Cast("amadeus")
    hero = cast.owner.character
    connect(cast, discord)
    cast.gm.do("give_turn", character=hero), cast.gm.do("undo", seq=cast.gm.seq)
    cast.gm.do("hand_over", character=hero, seat=cast.other.id), cast.gm.do("undo", seq=cast.gm.seq)
    deliver()
    scene, undone = discord.read()
    assert scene == "Scene 1" and undone.startswith("Gwen undid")


def test_the_gm_is_called_in_place_of_a_removed_player(cast, discord):
    hero = cast.owner.character
    connect(cast, discord)
    cast.gm.do("take_damage", character=hero, amount=20, cause="A fall", pool="vigor")
    deliver()
    assert "Olive" in discord.read()[-1]
    cast.gm.do("remove_member", seat=cast.owner.id)
    deliver()
    assert discord.read() == [r"**It is your turn\: Gwen**"]


def test_it_speaks_the_language_that_the_gm_chose(cast, discord):
    assert "연결" in connect(cast, discord, language="ko")[0]
    cast.gm.do("connect_discord", language="en")
    deliver()
    assert "is connected" in discord.read()[0]


def test_nothing_hidden_or_spoken_arrives(cast, discord):
    hero = cast.owner.character
    connect(cast, discord)
    npc = cast.gm.do("new_npc", name="Masked", ready="warrior")["character"]
    cast.gm.do("roll", character=npc, skill="melee")
    cast.gm.do("award_xp", character=npc, amount=1)
    cast.gm.do("roll", character=hero, skill="melee", gm_only=True)
    cast.owner.post(f"campaigns/{cast.campaign.id}/actions/roll_dice/", free("secret", to_gm=True))
    for how in ({"to_gm": True}, {"table_talk": True}, {}):
        cast.owner.do("say", text="psst", **how)
    deliver()
    assert discord.read() == []


@pytest.mark.parametrize("slug", all_games())
def test_any_game_played_at_random_is_told_as_plain_text(slug, discord, db):
    cast, chance = Cast(slug), Random(1)
    cast.owner.do("write", character=cast.owner.character, field="name", text=TYPED, revision=1)
    cast.gm.do("new_npc", name="Masked")
    connect(cast, discord, language="ko")
    cast.gm.do("award_xp", character=cast.owner.character, amount=3)
    owner = Wanderer(cast.owner, "en", chance)
    with patch("sheets.perform.Dice", lambda: Dice(chance)):
        for _step in range(20):
            owner.view = f"?character={cast.owner.character}"
            owner.step()
            deliver()
    told = "\n".join(discord.read())
    assert r"\<b\>=1+1 \@everyone {체력}" in told and not re.search(r"(?<!\\)[@<]", told)
    assert "Masked" not in told and not standing(cast)["trouble"]


@pytest.mark.parametrize("text", ["# a", "- a", "> a", "1. a", "||a||", "[a](https://a.invalid)", "<@1>", "`a`", "\\"])
def test_markdown_is_only_text(text):
    assert escape(text) != text and re.sub(r"\\(.)", r"\1", escape(text)) == text


def test_a_backlog_is_split_into_messages_that_fit(cast, discord):
    connect(cast, discord)
    roll(cast, *[f"{number} {'🎲*' * 95}" for number in range(12)])
    deliver()
    assert labels(discord) == [str(number) for number in range(12)]
    assert len(escape("*" * 5000)) <= 1600


def test_a_roll_costs_no_more_queries_and_calls_nobody(cast, discord):
    def queries():
        with CaptureQueriesContext(connection) as made:
            cast.owner.browser.post(cast.campaign.get_absolute_url() + "do/send/?table", {"text": "/r 2d6"})
        return len(made)

    before = [queries(), queries()][1]
    cast.gm.do("connect_discord", url=URL)
    assert queries() == before and not discord.requests


@pytest.mark.parametrize("answer", [(429, {"retry_after": 600.5}), (429, b"<html>", [("Retry-After", "600")])])
def test_a_429_is_waited_out_even_by_a_test(cast, discord, answer):
    connect(cast, discord)
    discord.answers = [answer]
    roll(cast, "a")
    deliver()
    cast.gm.do("test_discord")
    deliver()
    assert 500 < waits() <= 601 and discord.read() == []
    later()
    deliver()
    assert labels(discord) == ["a"]


def test_an_outage_loses_nothing_and_the_gm_is_told_once(cast, discord):
    connect(cast, discord)
    discord.answers = [None, (500, {}), (502, b"<html>"), None]
    for label in "abcd":
        roll(cast, label)
        later()
        courier.deliver(cast.campaign.id)
    assert "discord-notice" in page(cast.gm) and "not answering" not in page(cast.other, "?choose")
    assert [each["type"] for each in cast.gm.events()].count("discord_trouble") == 1
    later()
    deliver()
    assert labels(discord) == list("abcd") and "discord-notice" not in page(cast.gm)


@pytest.mark.parametrize(
    ("answer", "trouble"),
    [
        ((404, {"code": 10015}), "gone"),
        ((401, {"code": 50027}), "gone"),
        ((400, {"code": 220001}), "forum"),
        ((400, {"code": 10003}), "no_thread"),
        ((307, {}, [("Location", "/elsewhere")]), "refused"),
    ],
)
def test_a_refusal_stops_it_until_the_gm_mends_it(cast, discord, answer, trouble):
    connect(cast, discord)
    discord.answers = [answer]
    for label in "ab":
        roll(cast, label)
        deliver()
    now = standing(cast)
    assert len(discord.requests) == 2 and (now["stopped"], now["trouble"]) == (True, trouble)
    assert now["message"] in page(cast.gm) and now["message"] in page(cast.gm, "panel/discord/")
    assert [line.split()[2] for line in connect(cast, discord)[1:]] == ["a", "b"]


def test_a_webhook_that_is_gone_is_not_tried_again(cast, discord):
    discord.answers = [(404, {})]
    connect(cast, discord)
    assert cast.gm.refused("test_discord") == (422, "webhook_gone")
    assert cast.gm.refused("connect_discord") == (400, "not_a_webhook")


def test_a_blocked_message_does_not_hold_up_the_rest(cast, discord):
    connect(cast, discord)
    discord.answers = [(400, {"code": 200000})]
    for label in "ab":
        roll(cast, label)
        deliver()
    assert labels(discord) == ["b"] and "moderation" in page(cast.gm)


def test_only_a_gm_has_the_controls_and_nobody_sees_the_secret(cast, discord, caplog):
    discord.answers = [None]
    connect(cast, discord)
    route = f"campaigns/{cast.campaign.id}/discord/"
    for person, refusal in [(cast.owner, (403, "gm_only")), (cast.outsider, (404, "not_found"))]:
        assert error_of(person.get(route)) == refusal
        assert {person.refused(f"{verb}_discord") for verb in ("connect", "test", "disconnect")} == {refusal}
    seen = [page(cast.gm), page(cast.gm, "panel/discord/"), standing(cast), cast.gm.events(), cast.gm.table()]
    assert TOKEN not in str(seen) + caplog.text
    cast.gm.do("disconnect_discord")
    assert not Webhook.objects.exists() and not standing(cast)["connected"]


def test_a_process_that_dies_is_followed_when_its_lease_ends(cast, discord):
    connect(cast, discord)
    roll(cast, "a")
    with patch.object(courier, "post", side_effect=SystemExit), pytest.raises(SystemExit):
        deliver()
    courier.deliver(cast.campaign.id)
    assert discord.read() == []
    later()
    deliver()
    assert labels(discord) == ["a"]


def test_several_couriers_post_each_line_once(discord, transactional_db):
    cast = Cast()
    connect(cast, discord)
    at_once(lambda: roll(cast, *"abcdef"), *[lambda: [courier.deliver(cast.campaign.id) for _ in range(6)]] * 3)
    deliver()
    assert labels(discord) == list("abcdef")


def test_play_goes_on_while_discord_is_slow_and_a_late_answer_spares_a_new_webhook(discord, transactional_db):
    cast = Cast()
    connect(cast, discord)
    roll(cast, "a")
    discord.answers = [(404, {})]
    discord.meanwhile = lambda: at_once(lambda: (roll(cast, "b"), cast.gm.do("connect_discord", url=URL + "new")))
    courier.deliver(cast.campaign.id)
    discord.meanwhile = None
    deliver()
    assert labels(discord) == ["a", "b"] and not standing(cast)["trouble"]
