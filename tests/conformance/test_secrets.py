"""Marks are planted in every hidden field, then looked for in everything that a player can receive."""

import re
from contextlib import contextmanager
from io import BytesIO
from urllib.parse import urlencode
from zipfile import ZipFile

from campaigns.models import Campaign, Event
from rules.files import Notes
from sheets.files.formats import FORMATS
from sheets.models import SheetLink, Webhook
from tests import live, routes
from tests.cast import Cast
from tests.yestersheet.shell import ROOT

# The GM alone may read a `gmonly…`, the owner too an `ours…`, and nobody a `gone…`.
MARK = re.compile(r"(?:gmonly|ours|gone)x[a-z]+", re.IGNORECASE)
# What differs between two readings of the same thing.
FRESH = re.compile(r'(?:data-csrf|name="(?:csrfmiddlewaretoken|once)" value)="[^"]*"')


def plant_tsoy(cast, npc):
    cast.gm.do("add_item", character=npc, name="gmonlyxitem", note="gmonlyxitemnote")
    cast.gm.do("roll_number", score=3, name="gmonlyxroller", gm_only=True)
    cast.gm.do("roll", character=cast.owner.character, skill="sway", gm_only=True)
    cast.gm.do("take_damage", character=npc, amount=1, pool="vigor", cause="gmonlyxcause")
    cast.gm.do("restat_npc", character=npc, stats="7, Melee 9, Vigor 8")


def plant_starfarers(cast, npc):
    cast.gm.do("restat_npc", character=npc, stats="gmonlyxweapon 3, Armour 1")
    cast.gm.do("add_follower", character=npc, name="gmonlyxfollower", note="gmonlyxfollowernote")
    cast.gm.do("add_modifier", character=npc, amount=1, note="gmonlyxmodifier")


def plant_amadeus(cast, npc):
    cast.gm.do("restat_npc", character=npc, stats="12, gmonlyxthreat")
    cast.gm.do("write_gift", character=npc, name="gmonlyxgift", kind="rite", effect="gmonlyxeffect")
    cast.gm.do("add_item", character=npc, name="gmonlyxitem", note="gmonlyxitemnote")
    unshown, shown = cast.gm.table()["state"]["prophecies"]
    card = {"face": "A storm", "holder": cast.other.id, "revision": 1}
    cast.gm.do("rewrite_prophecy", prophecy=unshown, truth="gmonlyxtruth", **card)
    cast.gm.do("rewrite_prophecy", prophecy=shown, truth="oursxtruth", **card)
    cast.gm.do("show_truth", prophecy=shown, seat=cast.owner.id)


def plant_skirmish(cast, npc):
    cast.gm.do("restat_npc", character=npc, stats="Health 35, Armour 2, gmonlyxweapon 8 1d8 10-20")
    cast.gm.do("write_guard_stance", character=npc, name="gmonlyxstance", block=2)
    cast.owner.do("roll", character=cast.owner.character, what="insight", to_gm=True)
    cast.gm.do("set_up_fight", map="ruins")


def set_the_scene(cast):
    """All that is done in the open. Returns an NPC whom the players have met, and a build that was sent back."""
    system = cast.campaign.system
    assert cast.owner.character and cast.other.character
    cast.gm.do("start_session")
    cast.gm.do("connect_discord", url=f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 30}")
    cast.owner.do("share_sheet", character=cast.owner.character)
    for _card in range(2 if "add_prophecy" in system.actions else 0):
        cast.gm.do("add_prophecy", face="A storm", truth="gonextruth", holder=cast.other.id)
    ready = next(iter(system.ready_characters(system.preset())))
    returned = cast.owner.take_ready()
    cast.gm.do("reopen", character=returned)
    cast.owner.do("submit", character=returned)
    cast.gm.do("send_back", character=returned, note="oursxreturned")
    return cast.gm.do("new_npc", name="Guard", ready=ready, shown=True)["character"], returned


def plant(cast, npc):
    """All that is done in secret. Returns an NPC whom the players have not met."""
    gm, owner = cast.gm, cast.owner
    for field in Notes.model_fields:
        revisions = {each["field"]: each["revision"] for each in gm.sheet(npc)["revisions"]}
        gm.do("write", character=npc, field=field, text=f"gmonlyx{field}", revision=revisions.get(field, 0))
    field = gm.do("add_field", character=npc, label="gmonlyxlabel")
    gm.do("write", character=npc, text="gmonlyxfield", **field)
    gm.do("award_xp", character=npc, amount=7, reason="gmonlyxaward")
    gm.do("award_xp", character=npc, amount=3, reason="gmonlyxundone")
    gm.do("undo", seq=gm.seq)
    gm.do("write_notes", field="private", text="gmonlyxplans", revision=0)
    gm.do("send", text="/gr 3d6 gmonlyxroll")
    gm.do("say", text="oursxreply", to=owner.id)
    owner.do("write", character=owner.character, field="private", text="oursxprivate", revision=0)
    owner.do("send", text="/gr 2d6 oursxroll")
    owner.do("say", text="gonexedited", to_gm=True)
    owner.do("edit_speech", seq=owner.seq, text="oursxwhisper")
    owner.do("say", text="gonexdeleted", to_gm=True)
    owner.do("delete_speech", seq=owner.seq)
    if plant_own := globals().get(f"plant_{cast.campaign.game}"):  # a game may hide nothing of its own
        plant_own(cast, npc)
    Webhook.objects.update(token="gonexwebhook")
    SheetLink.objects.update(code="oursxlink")
    Campaign.objects.update(invite_code="gmonlyxinvite")
    for event in Event.objects.exclude(receipt=None):
        Event.objects.filter(pk=event.pk).update(receipt=event.receipt | {"mark": "gonexreceipt"})
    return gm.do("new_npc", name="gmonlyxname")["character"]


def pages(cast, characters):
    """Every GET that names nothing but the table and its characters: pages, the API and exports."""
    parts = {"campaign_id": cast.campaign.id, "number": 1, "to": "{to}", "character_id": "{character}"}
    found = ["/", "/api/v1/campaigns/"]
    for route, (readers, _writers) in routes.ROUTES.items():
        if readers and "_id}" in route and set(re.findall(r"{(\w+)}", route)) <= parts.keys():
            path = "/" + route.format(**parts)
            found += [path.format(character=id, to=to) for id in characters for to in ["file", *FORMATS]]
    views = ["?table", "earlier/?before=9999", "story/?q=x", *(f"updates/?character={id}" for id in characters)]
    return list(dict.fromkeys(found + [cast.campaign.get_absolute_url() + view for view in views]))


def panels(cast, id):
    """Every panel, asked about this character, the latest check and the first prophecy."""
    state = cast.gm.table()["state"]
    query = dict.fromkeys(["character", "token", "fighter"], id) | {"entry": 1}
    for check in [*state.get("checks", [])][-1:]:
        query["check"] = check if isinstance(check, str) else check["id"]
    query["prophecy"] = next(iter(state.get("prophecies", [])), "")
    folders = ("panels", f"games/{cast.campaign.game}/panels")
    names = {path.stem for folder in folders for path in (ROOT / "templates" / folder).glob("*.html")}
    return [f"{cast.campaign.get_absolute_url()}panel/{name}/?{urlencode(query)}" for name in sorted(names)]


def received(person, address):
    response = person.browser.get(address, follow=True)
    content = routes.content_of(response)
    if content.startswith(b"PK"):
        with ZipFile(BytesIO(content)) as files:
            content = b"".join(name.encode() + files.read(name) for name in files.namelist())
    return FRESH.sub("", f"{response.status_code} {content.decode(errors='replace')}")


def marks_in(texts):
    return {mark.lower() for text in texts for mark in MARK.findall(text)}


@contextmanager
def numbered_alike():
    """That something happened is no secret, so the sequence number is held still."""
    seq = Campaign.objects.get().seq
    Campaign.objects.update(seq=1_000)
    yield
    Campaign.objects.update(seq=seq)


def test_no_secret_reaches_a_player_by_any_road(system, transactional_db):
    cast = Cast(system.slug)
    npc, returned = set_the_scene(cast)
    characters = [cast.owner.character, returned, npc]
    with numbered_alike():
        before = {address: received(cast.other, address) for address in pages(cast, characters)}

    with (
        live.sockets() as listen,
        listen(cast.owner.browser, cast.campaign, character=npc) as owners,
        listen(cast.other.browser, cast.campaign, character=cast.owner.character) as others,
    ):
        hidden = plant(cast, npc)
        to_owner, to_other = (live.heard_until(socket, cast.gm.seq) for socket in (owners, others))
    everywhere = pages(cast, [*characters, hidden]) + panels(cast, npc) + panels(cast, cast.owner.character)
    with numbered_alike():
        after = {address: received(cast.other, address) for address in everywhere}
    the_main_roads = [each for each in before if re.search(r"/api/(?!.*(export|reference|replay))|updates/", each)]
    owner_reads, gm_reads = (marks_in(received(who, each) for each in the_main_roads) for who in (cast.owner, cast.gm))

    after["shared"] = received(cast.outsider, "/sheet/oursxlink/").replace("oursxlink", "")

    assert after["shared"].startswith("200")
    assert {address: marks for address, text in after.items() if (marks := marks_in([text]))} == {}
    assert marks_in(to_other) == set()
    # Numbers and dice carry no mark, but if any had come through, something would now read differently.
    for address, text in before.items():
        assert after[address].split("<") == text.split("<"), address
    assert not [mark for mark in marks_in(to_owner) if mark.startswith("gmonly")]
    assert "oursxwhisper" in marks_in(to_owner)
    assert owner_reads == {mark for mark in gm_reads if mark.startswith("ours")}
    assert gm_reads >= {"gmonlyxinvite", "gmonlyxplans", "gmonlyxname", "gmonlyxnotes", "oursxreturned"}
    assert not [mark for mark in gm_reads if mark.startswith("gone")]
