"""Counts what each address does, against `web/shared/rates.py`. Each process counts for itself, in memory."""

from datetime import timedelta
from ipaddress import IPv6Address, ip_network
from math import ceil
from typing import TYPE_CHECKING

from flask import request

if TYPE_CHECKING:
    from throttled import Throttled

_ADDRESSES_REMEMBERED = 20_000


class Limiter:
    def __init__(self) -> None:
        self._counters: dict[str, Throttled] = {}

    def spend(self, name: str, most: int, period: timedelta, cost: int = 1) -> int | None:
        """Count `cost` for the sender of this request. If that is too many, returns the seconds to wait."""
        counter = self._counters.get(name) or self._counters.setdefault(name, _counter(most, period))
        result = counter.limit(_sender(), cost)
        return ceil(result.state.retry_after) if result.limited else None


def _counter(most: int, period: timedelta) -> "Throttled":
    from throttled import MemoryStore, Throttled, per_duration

    return Throttled(
        using="gcra",
        quota=per_duration(period, limit=most, burst=most),
        store=MemoryStore(options={"MAX_SIZE": _ADDRESSES_REMEMBERED}),
    )


def _sender() -> str:
    """A home is given a whole /64 of IPv6, so that counts as one address."""
    sender = request.remote_addr or "unknown"
    try:
        address = IPv6Address(sender)
    except ValueError:
        return sender
    return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))
