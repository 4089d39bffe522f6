"""This machine's addresses and ports."""

import errno
import re
import socket
import time
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr
import psutil

from warroom.engine.refusal import Refusal

# Adapters' names on Linux and macOS, and their descriptions on Windows.
_VIRTUAL = re.compile(
    r"^(vbox|vmnet|virbr|docker|br-|veth|lx[cd]|cni|podman|bridge|u?tun|tap|wg|ppp|ipsec|zt|feth|ham|nordlynx|proton)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_VIRTUALBOX = ip_network("192.168.56.0/24")
_HOME = ip_network("192.168.0.0/16")
_CONTAINERS = ip_network("172.16.0.0/12")


class LanAddress(NamedTuple):
    address: str
    adapter: str


def lan_addresses() -> list[LanAddress]:
    """Lists this machine's addresses, starting with the one that phones are likeliest to reach."""
    switched_off = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            # An IPv6 address is a tuple.
            is_usable = isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
            if is_usable and ip.nice_name not in switched_off:
                found.append(LanAddress(str(ip.ip), adapter.nice_name))
    if not found:
        raise Refusal("This machine is on no network, so --lan has no address to offer.")
    return sorted(found, key=_doubts_about)


def _doubts_about(candidate: LanAddress) -> tuple[bool, ...]:
    """Gives the reasons why phones may not reach it, the strongest first."""
    address = ip_address(candidate.address)
    is_virtual = bool(_VIRTUAL.search(candidate.adapter)) or address in _VIRTUALBOX
    is_wireless = bool(_WIRELESS.search(candidate.adapter))
    return is_virtual, not is_wireless, address not in _HOME, address in _CONTAINERS


def check_port(address: str, port: int) -> str:
    """Refuses a port that is in use, and gives the address as numbers.

    granian shares ports, so without this check a second server would start and take half of the requests.
    """
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        with socket.create_server((address, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if isinstance(error.__context__ or error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(f"{address} is not an address of this machine.") from error
        raise Refusal(f"Port {port} is taken or not allowed; choose another with --port.") from error


def wait_until_listening(address: str, port: int) -> None:
    own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((own_address, port), timeout=1).close()
        except OSError:
            time.sleep(0.01)
        else:
            return
