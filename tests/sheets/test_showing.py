"""Portraits and read-only links."""

from base64 import b64encode
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from rules.games import all_games
from tests.cast import Cast, error_of
from tests.conformance.wanderer import TYPED


def picture(size=(40, 20), format="JPEG", mode="RGB", **options):
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    image.convert(mode).save(out := BytesIO(), format, **options)
    return b64encode(out.getvalue()).decode()


def portrait(person, character):
    return person.program.get(f"/api/v1/characters/{character}/portrait/", headers={"Accept": "image/webp"})


def test_a_portrait_is_upright_small_and_bare_of_metadata(cast):
    exif, hero = Image.Exif(), cast.owner.character
    exif[0x0112], exif[0x010F] = 6, "Telltale Camera"
    cast.owner.do("set_portrait", character=hero, image=picture((1024, 512), exif=exif, comment="Telltale"))
    response = portrait(cast.other, hero)
    image = Image.open(BytesIO(response.content))
    assert (response["Content-Type"], image.size) == ("image/webp", (256, 512))
    assert image.getpixel((128, 50))[0] > 200 > image.getpixel((128, 460))[0]
    assert b"Telltale" not in response.content and not image.getexif()


@pytest.mark.parametrize(("format", "mode"), [("PNG", "LA"), ("GIF", "P"), ("WEBP", "RGBA"), ("JPEG", "CMYK")])
def test_the_usual_formats_are_read(cast, format, mode):
    image = "data:image/any;base64," + picture(format=format, mode=mode)
    cast.owner.do("set_portrait", character=cast.owner.character, image=image)
    assert portrait(cast.gm, cast.owner.character).status_code == 200


def test_a_bad_picture_is_refused_and_the_old_one_stays(cast):
    hero = cast.owner.character
    cast.owner.do("set_portrait", character=hero, image=picture())
    before = portrait(cast.owner, hero).content
    for image in ["", "한글", b64encode(b"<svg/>").decode(), picture((400, 400))[:1200], picture(format="TIFF")]:
        assert cast.owner.refused("set_portrait", character=hero, image=image) == (400, "not_a_picture")
    for image in [picture((2049, 1), "PNG"), "A" * 440_000]:
        assert cast.owner.refused("set_portrait", character=hero, image=image) == (413, "picture_too_large")
    assert portrait(cast.owner, hero).content == before


def test_it_is_on_the_sheet_in_the_party_and_in_the_log_until_removed(cast):
    hero = cast.owner.character
    cast.owner.do("say", character=hero, text="Hello")

    def places():
        page = LexborHTMLParser(cast.other.browser.get(f"{cast.campaign.get_absolute_url()}?character={hero}").text)
        return [place for place in ("#main", "#party", "#log") if page.css(f"{place} img.portrait")]

    cast.owner.do("set_portrait", character=hero, image=picture())
    assert places() == ["#main", "#party", "#log"]
    cast.gm.do("remove_portrait", character=hero)
    assert places() == [] and error_of(portrait(cast.owner, hero)) == (404, "not_found")


def test_only_those_who_may_see_a_character_see_its_portrait(cast):
    npc = cast.gm.do("new_npc", name="Masked")["character"]
    cast.gm.do("set_portrait", character=npc, image=picture())

    def statuses():
        return [portrait(each, npc).status_code for each in (cast.gm, cast.owner, cast.outsider)]

    assert statuses() == [200, 404, 404]
    cast.gm.do("show_npc", character=npc)
    assert statuses() == [200, 200, 404]
    assert Client().get(f"/api/v1/characters/{npc}/portrait/").status_code == 401
    assert cast.gm.refused("share_sheet", character=npc) == (422, "npc_not_shared")


def test_another_player_changes_neither_and_is_not_shown_the_link(cast):
    hero = cast.owner.character
    path = cast.owner.do("share_sheet", character=hero)["path"]
    assert cast.other.refused("set_portrait", character=hero, image=picture()) == (403, "not_yours")
    for name in ("remove_portrait", "share_sheet", "unshare_sheet"):
        assert cast.other.refused(name, character=hero) == (403, "not_yours")
    panel = f"{cast.campaign.get_absolute_url()}panel/share_sheet/?character={hero}"
    assert [path in each.browser.get(panel).text for each in (cast.owner, cast.gm, cast.other)] == [True, True, False]


@pytest.mark.parametrize("slug", all_games())
def test_a_link_shows_the_sheet_and_nothing_private_until_it_is_revoked(slug, db, client):
    cast = Cast(slug)
    hero, friend = cast.owner.character, cast.other.character
    for character, field, text in [(hero, "name", TYPED), (hero, "private", "Hush"), (friend, "name", "Friend")]:
        cast.gm.do("write", character=character, field=field, text=text, revision=int(field == "name"))
    cast.owner.do("write", character=hero, field="appearance", text="Tall", revision=0)
    cast.owner.do("set_portrait", character=hero, image=picture())
    path = cast.owner.do("share_sheet", character=hero)["path"]
    assert cast.gm.do("share_sheet", character=hero)["path"] == path

    for reader, language in [(client, "en"), (cast.gm.browser, "ko")]:
        html = reader.get(path, headers={"Accept-Language": language}).text
        assert LexborHTMLParser(html).css_first("h1").text() == TYPED and "Tall" in html
        private = ["Hush", "Friend", "Olive", "Theo", "Two Rivers", str(cast.campaign.id), "hx-post", "<b>=1"]
        assert [each for each in private if each in html] == []
    assert client.get(path + "portrait/").status_code == 200

    cast.owner.do("unshare_sheet", character=hero)
    assert cast.owner.do("share_sheet", character=hero)["path"] != path
    assert client.get(path).status_code == client.get(path + "portrait/").status_code == 404


@pytest.mark.parametrize("slug", all_games())
def test_a_blank_draft_can_be_shared(slug, db, client):
    owner = Cast(slug).owner
    path = owner.do("share_sheet", character=owner.do("new_character")["character"])["path"]
    assert client.get(path).status_code == 200
