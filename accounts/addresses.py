"""The address to put in a link that will be opened on another device."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup

Reach = Literal["machine", "network", "internet"]


def origin(request: HttpRequest) -> str:
    """The address that the caller used. Behind a proxy, only the public one says that it was HTTPS."""
    public: str = settings.PUBLIC_URL
    return public if urlsplit(public).netloc == request.get_host() else request.build_absolute_uri("/").rstrip("/")


def reach(url: str) -> Reach:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "machine"
        return (
            "network" if "." not in host or host.endswith((".local", ".lan", ".internal", ".home.arpa")) else "internet"
        )
    if address.is_loopback or address.is_unspecified:
        return "machine"
    return "internet" if address.is_global else "network"


@dataclass(frozen=True)
class SharedLink:
    url: str

    @classmethod
    def to(cls, path: str, request: HttpRequest) -> "SharedLink":
        here = origin(request)
        if reach(here) == "machine":
            here = settings.NETWORK_URL or here
        return cls((settings.PUBLIC_URL or here) + path)

    @property
    def reach(self) -> Reach:
        return reach(self.url)

    @property
    def qr(self) -> Markup:
        return Markup(segno.make(self.url, error="l").svg_inline(omitsize=True, light="#fff", dark="#221e2b", border=3))
