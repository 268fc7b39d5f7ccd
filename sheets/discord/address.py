"""Reading what a GM pastes. Only its numbers and token are kept, so the server never calls a host that was typed."""

import re
import unicodedata
from typing import NamedTuple

from rules.refusals import Kind, Refused
from rules.words import _

_HOST = r"https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com"
_ID = r"([0-9]{15,20})"
_WEBHOOK = re.compile(_HOST + r"/api(?:/v[0-9]+)?/webhooks/" + _ID + r"/([\w-]{20,200})/?(?:\?(\S*))?", re.I | re.A)
_THREAD_IN_QUERY = re.compile(r"(?:^|&)thread_id=([^&]*)")
_THREAD = re.compile(rf"(?:{_HOST}/channels/[0-9]+/(?:[0-9]+/threads/)?)?{_ID}(?:/[0-9]*)?", re.I | re.A)


class Address(NamedTuple):
    number: str
    token: str
    thread: str


def read_address(url: str, thread: str = "") -> Address:
    # A refusal never repeats what was pasted: it may be a real webhook with one slip in it.
    if not (found := _WEBHOOK.fullmatch(_bare(url))):
        message = _("That is not a Discord webhook URL. One begins https://discord.com/api/webhooks/")
        raise Refused("not_a_webhook", message, Kind.MALFORMED)
    in_query = _THREAD_IN_QUERY.search(found[3] or "")
    return Address(found[1], found[2], read_thread(thread or (in_query[1] if in_query else "")))


def read_thread(thread: str) -> str:
    """A thread's id, from the id itself or from the thread's link."""
    found = _THREAD.fullmatch(_bare(thread))
    if thread and not found:
        message = _("That is not a thread’s link or ID. In Discord, open the thread’s menu and choose Copy Link.")
        raise Refused("not_a_thread", message, Kind.MALFORMED)
    return found[1] if found else ""


def _bare(pasted: str) -> str:
    return unicodedata.normalize("NFKC", pasted).strip(" <>\"'`")
