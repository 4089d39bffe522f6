"""Runs the site on granian."""

import socket
from collections.abc import Callable
from typing import Any

import ifaddr
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from warroom.engine.refusal import Refusal


def application() -> Any:
    """Called in each worker."""
    from django.core.wsgi import get_wsgi_application

    handler = get_wsgi_application()
    from warroom.campaigns import clock

    clock.start()
    return handler


def lan_address() -> str:
    """This machine's address on its network. Home routers use 192.168, and containers tend to use 172."""
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    if not usable:
        raise Refusal("This machine is on no network, so --lan has no address to offer.")
    return min(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def check_port(address: str, port: int) -> None:
    """granian shares ports, so a second server would start and take half the requests."""
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        raise Refusal(f"Port {port} is taken or not allowed; choose another with --port.") from error


def run(address: str, port: int, on_start: Callable[[], None], target: str = f"{__name__}:application") -> None:
    server = Granian(
        target,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        factory=True,
        blocking_threads=4,
        websockets=False,
        log_level=LogLevels.error,
        workers_kill_timeout=3,
    )
    server.on_startup(on_start)
    server.serve()
