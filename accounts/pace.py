"""How fast one address or one person may go. Counted in this process's memory, so that it costs no query."""

from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil
from threading import Lock
from time import monotonic

from django.conf import settings

from rules.refusals import Kind, Refused
from rules.words import Text, _

MINUTE, HOUR = 60, 3600
MOST_REMEMBERED = 20_000  # for each allowance; past it, whoever has been quiet longest is forgotten
SOON = 5  # seconds to wait for something that is busy rather than used up


@dataclass
class Visit:
    address: str
    retry_after: int = SOON


#: The request being served. The command line has none, so no address's allowance applies to it.
current_visit: ContextVar[Visit | None] = ContextVar("current_visit", default=None)


def network_of(address: str) -> str:
    """What counts as one address. An IPv6 machine can take any of its network's."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)


def _too_fast(code: str, what: Text, seconds: int) -> Refused:
    if visit := current_visit.get():
        visit.retry_after = seconds
    message = _("{what} Try again in {seconds:second|seconds}.", what=what, seconds=seconds)
    return Refused(code, message, Kind.TOO_FAST, retry_after=seconds)


class Allowance:
    """`most` at once, which come back evenly over `seconds`. It is the client address's, unless given a `who`."""

    def __init__(self, code: str, most: int, seconds: int, what: Text) -> None:
        self.code, self.most, self.seconds, self.what = code, most, seconds, what
        self._whole_at: OrderedDict[Hashable, float] = OrderedDict()
        self._lock = Lock()

    def spend(self, who: Hashable = None, count: int = 1) -> None:
        visit = current_visit.get()
        who = who or (visit and visit.address)
        if not settings.RATE_LIMITS or not who:
            return
        with self._lock:
            now = monotonic()
            owed = max(self._whole_at.get(who, now) - now, 0) + count * self.seconds / self.most
            if (wait := round(owed - self.seconds, 3)) > 0:
                raise _too_fast(self.code, self.what, ceil(wait))
            self._whole_at[who] = now + owed
            self._whole_at.move_to_end(who)
            if len(self._whole_at) > MOST_REMEMBERED:
                self._whole_at.popitem(last=False)

    def give_back(self, who: Hashable = None) -> None:
        """For a try that proved right. It is paid for first, so that many at once cannot all slip through."""
        self.spend(who, -1)


class AtOnce:
    """How many of something one address or person may have going."""

    def __init__(self, code: str, most: int, what: Text) -> None:
        self.code, self.most, self.what = code, most, what
        self._held: Counter[Hashable] = Counter()  # touched only on the event loop

    @contextmanager
    def held_by(self, who: Hashable) -> Iterator[None]:
        if settings.RATE_LIMITS and self._held[who] >= self.most:
            raise _too_fast(self.code, self.what, SOON)
        self._held[who] += 1
        try:
            yield
        finally:
            self._held[who] -= 1
            if not self._held[who]:
                del self._held[who]


# For each address, which a whole club may share.
PASSWORDS = Allowance("too_many_sign_ins", 100, 5 * MINUTE, _("There have been too many sign-ins from your network."))
GUESSES = Allowance("too_many_guesses", 100, 10 * MINUTE, _("Too many wrong links or codes came from your network."))
GUESTS = Allowance("too_many_guests", 300, HOUR, _("Too many new people have arrived from your network."))
CAMPAIGNS = Allowance("too_many_campaigns", 200, HOUR, _("Too many campaigns have been started from your network."))
CONNECTIONS = Allowance("too_many_connections", 3_000, MINUTE, _("Too many pages are connecting from your network."))
FILES = AtOnce("too_many_uploads", 10, _("Your network is sending too much at once."))
UPLOADS = AtOnce("too_many_uploads", 100, _("Your network is sending too much at once."))

# For each sign-in name, and for each person.
WRONG_PASSWORDS = Allowance("too_many_passwords", 20, 10 * MINUTE, _("Too many wrong passwords were tried."))
ACTIONS = Allowance("too_many_actions", 300, MINUTE, _("You are going too fast."))
SIGNALS = Allowance("too_many_signals", 1_200, MINUTE, _("You are going too fast."))
SOCKETS = AtOnce("too_many_sockets", 30, _("You have too many pages open."))
