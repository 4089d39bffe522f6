"""Runs the site on granian."""

import errno
import gc
import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ifaddr
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from warroom.engine.refusal import Refusal

_MOST_CONNECTIONS = 10_240


def application() -> Any:
    """Called in each worker."""
    from django.core.wsgi import get_wsgi_application
    from django.urls import resolve

    handler = get_wsgi_application()
    from warroom.campaigns import clock
    from warroom.server import backups

    # Loads every page's code, which lasts for good, so the collector need not stop a request to look it over.
    resolve("/")
    gc.freeze()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    clock.start()
    clock.every(backups.TICK_SECONDS, backups.Daily().back_up)
    return handler


def _end_with_parent() -> None:
    """Or a server that was killed would leave its worker holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def lan_address() -> str:
    """This machine's address on its network. Home routers use 192.168, and containers tend to use 172."""
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    if not usable:
        raise Refusal("This machine is on no network, so --lan has no address to offer.")
    return min(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def check_port(address: str, port: int) -> str:
    """Gives the address as numbers. granian shares ports, so a second server would start and take half the requests."""
    try:
        with socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        ) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if isinstance(error.__context__ or error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(f"{address} is not an address of this machine.") from error
        raise Refusal(f"Port {port} is taken or not allowed; choose another with --port.") from error


def allow_many_connections() -> None:
    """Each open phone holds one, and the usual allowance is 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, min(most, _MOST_CONNECTIONS)), most))


def run(address: str, port: int, on_start: Callable[[], None], target: str = f"{__name__}:application") -> None:
    allow_many_connections()
    server = Granian(
        target,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        factory=True,
        blocking_threads=8,
        # After a restart every open phone asks at once, and each would rather wait than be refused.
        backlog=4096,
        backpressure=4096,
        websockets=False,
        log_level=LogLevels.error,
        workers_kill_timeout=3,
        respawn_failed_workers=True,
    )
    server.on_startup(on_start)
    server.serve()
