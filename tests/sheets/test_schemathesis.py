"""Requests made up from the API's own schema, valid and not, get a documented answer and never a 500.

A run takes a few of the operations. For all of them: FUZZ=10 pytest tests/sheets/test_schemathesis.py
"""

import json
import os
from urllib.parse import quote

import schemathesis
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rules.games import all_games
from sheets.actions import actions_of
from tests.cast import Cast, error_of
from tests.routes import content_of

FUZZ = int(os.environ.get("FUZZ", 0))
FEW = ["/api/v1/games/tsoy/odds/"]
FEW += [f"/api/v1/campaigns/{{campaign_id}}/{end}/" for end in ("events", "read", "actions/award_xp", "actions/paint")]


def test_no_request_crashes(db, client):
    document = client.get("/api/v1/schema/").json()
    if not FUZZ:
        document["paths"] = {path: document["paths"][path] for path in FEW}
    schema = schemathesis.openapi.from_dict(document)
    casts = [Cast(slug) for slug in all_games()]
    assert all(cast.owner.character and cast.gm.program for cast in casts)
    for operation in [each.ok() for each in schema.get_all_operations()]:
        name = operation.path.rstrip("/").rpartition("/actions/")[2]
        tables = [cast for cast in casts if name in actions_of(cast.campaign.system)] or casts
        cases = st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode])

        @settings(max_examples=FUZZ or 5, phases=[Phase.generate])
        @given(cases, st.sampled_from(tables))
        def attempt(case, cast):
            with transaction.atomic():
                response = send(case, cast)
                content_of(response)
                transaction.set_rollback(True)
            if response.status_code >= 400:
                assert error_of(response)[0] < 500
            else:
                assert str(response.status_code) in case.operation.definition.raw["responses"]

        attempt()


def send(case, cast):
    """With real ids in place of made-up ones, which would all stop at a 404."""
    parts = {name: quote(str(value), safe="") or "x" for name, value in (case.path_parameters or {}).items()}
    path = case.path.format(**parts | {"campaign_id": cast.campaign.id, "character_id": cast.owner.character})
    body = case.body
    if isinstance(body, dict) and "character" in body:
        body = body | {"character": cast.owner.character}
    query = {name: str(value) for name, value in (case.query or {}).items()}
    data = body if isinstance(body, bytes) else json.dumps(body, default=lambda _unset: {})
    return cast.gm.program.generic(case.method, path, data, "application/json", query_params=query)
