"""This machine's address on the home network, read from its interfaces: nothing is sent anywhere."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, which a phone in the same room cannot reach.
VIRTUAL_PREFIXES = ("br-", "bridge", "cni", "lxc", "lxd", "podman", "tap", "tun", "utun", "veth", "virbr", "wg", "zt")
VIRTUAL_WORDS = ("docker", "hamachi", "tailscale", "vbox", "virtual", "vmnet", "vpn", "wireguard", "zerotier")
# What home routers hand out, the likeliest first.
HOME_RANGES = [ip_network(name) for name in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def home_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[IPv4Address]:
    """The addresses at which another device might reach this machine, the likeliest first."""
    ranked = sorted(
        (_is_virtual(adapter), [address not in home for home in HOME_RANGES], address)
        for adapter in adapters
        for address in [IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4]
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    )
    return [address for _virtual, _ranges, address in ranked]


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    name = adapter.nice_name.lower()
    return name.startswith(VIRTUAL_PREFIXES) or any(word in name for word in VIRTUAL_WORDS)


def local_url(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that listens on the address `host`."""
    address = ip_address(host)
    return f"http://localhost:{port}" if address.is_unspecified or host == "127.0.0.1" else _url(address, port)


def network_urls(host: str, port: int) -> list[str]:
    """Where other devices may find it: nowhere, if it listens on this machine only."""
    address = ip_address(host)
    if address.is_unspecified:
        return [_url(home, port) for home in home_addresses(ifaddr.get_adapters())]
    return [] if address.is_loopback else [_url(address, port)]


def _url(address: IPv4Address | IPv6Address, port: int) -> str:
    return f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"
