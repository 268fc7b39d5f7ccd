import ifaddr
import pytest

from yestersheet.hosting.network import local_url, network_urls


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(adapters):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug_in


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        (
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
                "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.219.104",
            },
            "192.168.219.104",
        ),
        ({"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en0": "172.30.1.5"}, "172.30.1.5"),
        ({"eth0": "203.0.113.9", "eth1": "10.1.1.1", "wlan0": "192.168.0.5"}, "192.168.0.5"),
        ({"lo": "127.0.0.1", "tailscale0": "100.64.0.3"}, "100.64.0.3"),
    ],
)
def test_the_home_network_comes_first(plug_in, adapters, best):
    plug_in(adapters)
    assert network_urls("0.0.0.0", 8000)[0] == f"http://{best}:8000"


def test_addresses_that_no_phone_can_use_are_left_out(plug_in):
    plug_in({"lo": "127.0.0.1", "eth0": "169.254.3.4", "eth1": ("fe80::1", 0, 2), "eth2": "0.0.0.0"})
    assert network_urls("0.0.0.0", 8000) == []


@pytest.mark.parametrize(
    ("host", "local", "network"),
    [
        ("127.0.0.1", "http://localhost:80", []),
        ("::1", "http://[::1]:80", []),
        ("0.0.0.0", "http://localhost:80", ["http://192.168.0.5:80", "http://10.0.0.7:80"]),
        ("::", "http://localhost:80", ["http://192.168.0.5:80", "http://10.0.0.7:80"]),
        ("10.0.0.7", "http://10.0.0.7:80", ["http://10.0.0.7:80"]),
    ],
)
def test_only_addresses_that_are_listened_on_are_offered(plug_in, host, local, network):
    plug_in({"eth0": "10.0.0.7", "wlan0": "192.168.0.5"})
    assert (local_url(host, 80), network_urls(host, 80)) == (local, network)
