"""Who counts as being on the same network, and where they will find this computer."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

# The likeliest to be a home's Wi-Fi first. `is_private` would let in reserved ranges too.
LOCAL_NETWORKS = tuple(
    map(
        IPv4Network,
        ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "169.254.0.0/16", "127.0.0.0/8"),
    )
)
LOOPBACK = "127.0.0.1"


def is_local(address: str) -> bool:
    return any(IPv4Address(address) in network for network in LOCAL_NETWORKS)


def own_address() -> str:
    """Loopback, if this computer is on no private network."""
    own = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    local = (ip for network in LOCAL_NETWORKS for ip in own if IPv4Address(ip) in network)
    return next(local, LOOPBACK)
