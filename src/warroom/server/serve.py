"""Runs the site on granian."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from warroom.server.network import wait_until_listening

_MOST_CONNECTIONS = 10_240


def application() -> Any:
    """Builds the ASGI application and starts the background jobs. granian calls this in its worker process."""
    from django.core.wsgi import get_wsgi_application
    from django.urls import resolve

    os.environ["DJANGO_SETTINGS_MODULE"] = "warroom.server.worker_settings"
    site = get_wsgi_application()
    from warroom.server import upkeep
    from warroom.server.gateway import Gateway
    from warroom.storage import background

    # Resolving an address imports every page. That code is never garbage, so the collector is told to skip it.
    resolve("/")
    gc.freeze()
    threading.Thread(target=_end_with_parent, args=[upkeep.finish], daemon=True).start()
    background.start()
    upkeep.start()
    return Gateway(site)


def _end_with_parent(tidy_up: Callable[[], None]) -> None:
    """Ends this worker when its parent ends, so that a killed server does not leave it holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        try:
            tidy_up()
        finally:
            os._exit(1)


def allow_many_connections() -> None:
    """Raises the limit on open files. Each open phone takes one, and the usual limit is 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, min(most, _MOST_CONNECTIONS)), most))


def run(address: str, port: int, on_listening: Callable[[], None], target: str = f"{__name__}:application") -> None:
    """Serves until it is told to stop, and returns once the worker has ended."""
    allow_many_connections()
    server = Granian(
        target,
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        factory=True,
        # After a restart every open phone asks at once, and each would rather wait than be refused.
        backlog=4096,
        backpressure=4096,
        websockets=False,
        log_level=LogLevels.error,
        workers_kill_timeout=3,
        respawn_failed_workers=True,
    )
    if sys.platform != "win32":
        # granian takes a closed terminal to mean "reload", and would serve on unseen. Under nohup it stays ignored.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hangup = signal.SIG_IGN if is_ignored else _stop
        # This runs after granian has set its own handlers.
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    # granian has no hook for this: the port opens in the worker, a second or more after `on_startup`.
    threading.Thread(target=_call_once_listening, args=(address, port, on_listening), daemon=True).start()
    server.serve()


def _call_once_listening(address: str, port: int, on_listening: Callable[[], None]) -> None:
    wait_until_listening(address, port)
    on_listening()


def _stop(signal_number: int, frame: object) -> None:
    signal.raise_signal(signal.SIGTERM)
