import unicodedata

import pytest

from accounts.models import Token, User
from tests.cast import error_of


def test_one_account_however_its_name_is_typed_and_every_token_works(db, client):
    tokens = [Token.objects.issue(name) for name in ("나리 Bot", unicodedata.normalize("NFD", " 나리 BOT"))]
    assert not User.objects.get().has_usable_password()
    for token in tokens:
        assert client.get("/api/v1/campaigns/", headers={"Authorization": f"bearer  {token}"}).status_code == 200
    assert not any(token in str(Token.objects.values()) for token in tokens)


@pytest.mark.parametrize("header", ["Bearer", "Bearer wrong", "Bearer é", "Basic Z206Z20="])
def test_a_wrong_token_is_a_401_that_says_what_is_wanted(db, client, header):
    response = client.get("/api/v1/campaigns/", headers={"Authorization": header})
    assert (error_of(response), response.headers["WWW-Authenticate"]) == ((401, "signed_out"), "Bearer")
