"""Counts each address's requests against the rates that the app declares. Each process counts for itself."""

from datetime import timedelta
from ipaddress import IPv6Address, ip_network
from math import ceil

from flask import request
from throttled import MemoryStore, Throttled, per_duration

#: This bounds the memory of each rate. An address that is forgotten starts afresh.
_ADDRESSES_REMEMBERED = 20_000


class Limiter:
    """Keeps a counter in memory for each rate and address."""

    def __init__(self) -> None:
        self._counters: dict[str, Throttled] = {}

    def spend(self, name: str, most: int, period: timedelta, cost: int = 1) -> int | None:
        """Count `cost` against this request's sender. Return the seconds to wait, or None if within the rate."""
        counter = self._counters.get(name) or self._counters.setdefault(name, _counter(most, period))
        result = counter.limit(_sender(), cost)
        return ceil(result.state.retry_after) if result.limited else None


def _counter(most: int, period: timedelta) -> Throttled:
    return Throttled(
        using="gcra",
        quota=per_duration(period, limit=most, burst=most),
        store=MemoryStore(options={"MAX_SIZE": _ADDRESSES_REMEMBERED}),
    )


def _sender() -> str:
    """Return the address that this request counts against. An IPv6 /64 is one home, and so one address."""
    sender = request.remote_addr or "unknown"
    try:
        address = IPv6Address(sender)
    except ValueError:
        return sender
    return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))
