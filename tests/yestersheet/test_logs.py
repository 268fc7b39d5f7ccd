import io
import logging

import pytest
from django.test import Client

from accounts.models import DeviceLink
from campaigns.seating import recovery_path
from yestersheet.middleware.logs import Discreet, Tidy


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "yestersheet")
    handler = logging.StreamHandler(io.StringIO())
    handler.addFilter(Tidy())
    handler.setFormatter(Discreet())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def test_no_link_that_opens_anything_is_logged_even_by_a_failure(cast, log, monkeypatch):
    code, device, seat = cast.campaign.invite_code, DeviceLink.mint(user=cast.gm.user), recovery_path(cast.campaign)
    visitor = Client(raise_request_exception=False)
    for path in (f"/join/{code}/", f"/join/{code}/oops", f"/device/{device}/", seat, f"/?next=/join/{code}/"):
        visitor.get(path)
    cast.gm.do("say", text="a private word")
    monkeypatch.setattr("campaigns.seating.invited_to", lambda code: {}[code.lower()])
    assert visitor.get(f"/join/{code.upper()}/").status_code == 500

    text = log.getvalue()
    for secret in (code, device, seat, cast.gm.token, "a private word"):
        assert secret not in text.lower()
    assert "Failed: GET /join/<code>/" in text and "KeyError" in text
    assert f"POST /api/v1/campaigns/{cast.campaign.id}/actions/say/ 200" in text
