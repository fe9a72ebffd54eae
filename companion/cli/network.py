"""Finds the addresses at which phones can reach this computer, from its network adapters and with nothing sent."""

from collections.abc import Iterable
from ipaddress import ip_address

import ifaddr

_EVERYWHERE = ("0.0.0.0", "::", "")
#: Parts of the names of virtual adapters, such as `bridge100` on macOS and `vEthernet` on Windows.
_VIRTUAL = (
    *("docker", "br-", "bridge1", "veth", "virbr", "vbox", "vmnet", "vmenet", "vnic", "virtual", "vmware"),
    *("tun", "wg", "tailscale"),
)


def addresses_for(host: str, port: int) -> list[str]:
    """List the URLs of a server that listens on `host`, with the likeliest to work from a phone first."""
    hosts = [host]
    if host in _EVERYWHERE:
        adapters = ifaddr.get_adapters()
        hosts = likeliest_first((each.nice_name, str(ip.ip)) for each in adapters for ip in each.ips if ip.is_IPv4)
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}" for each in hosts or ["127.0.0.1"]]


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """Return the usable addresses among (adapter, address) pairs, home Wi-Fi before containers and VPNs."""
    usable = [(name, ip) for name, ip in found if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    usable.sort(
        key=lambda each: (any(word in each[0].lower() for word in _VIRTUAL), not each[1].startswith("192.168."))
    )
    return [ip for _, ip in usable]
