import pytest

from accounts.addresses import SharedLink, reach


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("localhost:8000", "machine"),
        ("127.0.0.1", "machine"),
        ("[::1]:8000", "machine"),
        ("0.0.0.0", "machine"),
        ("192.168.0.5:8000", "network"),
        ("[fd00::5]", "network"),
        ("gwens-laptop", "network"),
        ("gwen.local", "network"),
        ("table.example.com", "internet"),
    ],
)
def test_how_far_an_address_reaches(host, expected):
    assert reach(f"http://{host}/join/x/") == expected


@pytest.mark.parametrize(
    ("host", "network", "public", "expected"),
    [
        ("localhost:8000", "", "", "http://localhost:8000"),
        ("localhost:8000", "http://192.168.0.5:8000", "", "http://192.168.0.5:8000"),
        ("gwen.local", "http://192.168.0.5:8000", "", "http://gwen.local"),
        ("gwen.local", "http://192.168.0.5:8000", "https://table.example.com", "https://table.example.com"),
    ],
)
def test_a_link_uses_the_address_that_others_can_open(rf, settings, host, network, public, expected):
    settings.NETWORK_URL, settings.PUBLIC_URL = network, public
    link = SharedLink.to("/join/x/", rf.get("/", headers={"Host": host}))
    assert link.url == f"{expected}/join/x/"
    assert link.qr.startswith("<svg") and "style" not in link.qr
