"""How often one address may do what is costly or suspect. Each process counts for itself, in memory."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_network
from math import ceil

from flask import Flask, abort, current_app, request
from throttled import MemoryStore, Throttled, per_duration

from companion.web.context import settings
from companion.web.errors import failure
from companion.web.languages import N_, _

_ADDRESSES_REMEMBERED = 20_000


@dataclass(frozen=True)
class Rate:
    """`most` at once, and as many again in every `period`. A club's 200 phones behind one address stay far below."""

    most: int
    period: timedelta
    message: str

    def spend(self) -> None:
        """Count one, or refuse the request."""
        if not settings().rate_limit:
            return
        result = current_app.extensions["rates"][self].limit(_sender())
        if result.limited:
            seconds = ceil(result.state.retry_after)
            refusal = failure(429, "too_many_requests", _(self.message) % {"seconds": seconds})
            refusal.headers["Retry-After"] = str(seconds)
            abort(refusal)


NEW_CIRCLES = Rate(
    600, timedelta(hours=1), N_("Too many circles have been started from this network. Try again in %(seconds)s s.")
)
WRONG_KEYS = Rate(
    600,
    timedelta(hours=1),
    N_("Too many links that open nothing have been tried from this network. Try again in %(seconds)s s."),
)
SOLVER_CALLS = Rate(
    4800,
    timedelta(minutes=10),
    N_("The referee has been asked about too many hands from this network. Try again in %(seconds)s s."),
)


def _sender() -> str:
    """A home is given a whole /64 of IPv6, so that counts as one address."""
    sender = request.remote_addr or "unknown"
    try:
        address = IPv6Address(sender)
    except ValueError:
        return sender
    return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))


def init_app(app: Flask) -> None:
    app.extensions["rates"] = {
        rate: Throttled(
            using="gcra",
            quota=per_duration(rate.period, limit=rate.most, burst=rate.most),
            store=MemoryStore(options={"MAX_SIZE": _ADDRESSES_REMEMBERED}),
        )
        for rate in (NEW_CIRCLES, WRONG_KEYS, SOLVER_CALLS)
    }
