"""Every address that the server answers, and whom it lets in. A new route fails the tests until it is listed here."""

import re

from django.urls import get_resolver

# Each takes in the one before. A `rival` is the GM of another campaign; a `stranger` is not signed in.
NOBODY = frozenset()
GM = NOBODY | {"gm"}
OWNER = GM | {"owner"}
MEMBER = OWNER | {"other"}
SIGNED_IN = MEMBER | {"removed", "rival"}
ANYONE = SIGNED_IN | {"stranger"}

TABLE, CHARACTER = "c/{campaign_id}/", "characters/{character_id}/"
API = "api/v1/"
API_TABLE, API_CHARACTER = API + "campaigns/{campaign_id}/", API + CHARACTER

#: Who may GET, and who may POST. A link's code or secret is taken as known.
ROUTES = {
    "": (ANYONE, NOBODY),
    "healthz": (ANYONE, ANYONE),
    "language/": (ANYONE, ANYONE),
    "new/": (ANYONE, ANYONE),
    "alone/": (NOBODY, ANYONE),
    "sample/": (NOBODY, ANYONE),
    "bring/": (ANYONE, ANYONE),
    "blank-sheet/{slug}/": (ANYONE, NOBODY),
    "sign-in/": (ANYONE, ANYONE),
    "sign-out/": (NOBODY, ANYONE),
    "account/": (SIGNED_IN, SIGNED_IN),
    "account/device/": (ANYONE, SIGNED_IN),
    "account/tokens/new/": (SIGNED_IN, SIGNED_IN),
    "account/tokens/{token_id}/revoke/": (NOBODY, SIGNED_IN),  # and only their own
    "docs/api/": (ANYONE, NOBODY),
    "sheet/{code}/": (ANYONE, NOBODY),
    "sheet/{code}/portrait/": (ANYONE, NOBODY),
    "device/{secret}/": (ANYONE, ANYONE),
    "join/{code}/": (ANYONE, ANYONE),
    "join/{code}/back/": (ANYONE, ANYONE),
    "link/{secret}/": (ANYONE, ANYONE),
    "mine/{code}/": (ANYONE, ANYONE),
    TABLE: (MEMBER, NOBODY),
    TABLE + "do/{name}/": (NOBODY, MEMBER),
    TABLE + "updates/": (MEMBER, NOBODY),
    TABLE + "earlier/": (MEMBER, NOBODY),
    TABLE + "panel/{name}/": (MEMBER, NOBODY),
    TABLE + "switch/": (NOBODY, NOBODY),  # only at a sample table
    TABLE + "bring/": (MEMBER, MEMBER),
    TABLE + "blank-sheet/": (MEMBER, NOBODY),
    TABLE + "story/": (MEMBER, NOBODY),
    TABLE + "story/recap/": (MEMBER, NOBODY),
    TABLE + "story/dice/": (MEMBER, NOBODY),
    TABLE + "story/replay/": (MEMBER, NOBODY),
    TABLE + "story/replay/read/": (MEMBER, NOBODY),
    TABLE + "replay.html": (MEMBER, NOBODY),
    TABLE + "replay.txt": (MEMBER, NOBODY),
    TABLE + "campaign.zip": (GM, NOBODY),
    TABLE + "keep/": (MEMBER, GM),
    CHARACTER + "print/": (MEMBER, NOBODY),
    CHARACTER + "other-tables/": (MEMBER, NOBODY),
    API + "schema/": (ANYONE, NOBODY),
    API + "games/": (ANYONE, NOBODY),
    API + "games/{slug}/odds/": (ANYONE, NOBODY),
    API + "games/{slug}/character-schema/": (ANYONE, NOBODY),
    API + "campaigns/": (SIGNED_IN, SIGNED_IN),
    API + "invites/{code}/join/": (NOBODY, SIGNED_IN),
    API_TABLE: (MEMBER, NOBODY),
    API_TABLE + "actions/{name}/": (NOBODY, MEMBER),
    API_TABLE + "characters/": (NOBODY, MEMBER),
    API_TABLE + "characters/preview/": (NOBODY, MEMBER),
    API_TABLE + "events/": (MEMBER, NOBODY),
    API_TABLE + "house-rules/": (MEMBER, NOBODY),
    API_TABLE + "reference/": (MEMBER, NOBODY),
    API_TABLE + "notes/": (MEMBER, NOBODY),
    API_TABLE + "read/": (MEMBER, MEMBER),
    API_TABLE + "discord/": (GM, NOBODY),
    API_TABLE + "story/": (MEMBER, NOBODY),
    API_TABLE + "sessions/": (MEMBER, NOBODY),
    API_TABLE + "sessions/{number}/": (MEMBER, NOBODY),
    API_TABLE + "faces/": (MEMBER, NOBODY),
    API_TABLE + "replay.html": (MEMBER, NOBODY),
    API_TABLE + "replay.txt": (MEMBER, NOBODY),
    API_TABLE + "campaign.zip": (GM, NOBODY),
    API_TABLE + "delete/": (NOBODY, GM),
    API_CHARACTER: (MEMBER, NOBODY),
    API_CHARACTER + "ledger/": (MEMBER, NOBODY),
    API_CHARACTER + "export/{to}/": (MEMBER, NOBODY),
    API_CHARACTER + "portrait/": (MEMBER, NOBODY),
    API_CHARACTER + "copy/": (NOBODY, {"owner"}),
}


def served(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:(\w+)>", r"{\1}", str(each.pattern))
        yield from served(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def content_of(response):
    """A download is read to its end, which gives its place back to the server."""
    return b"".join(response.streaming_content) if response.streaming else response.content
