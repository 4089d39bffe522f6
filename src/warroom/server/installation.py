"""The data folder: its secret key and its database."""

import os
import secrets
from pathlib import Path

from warroom.engine.refusal import Refusal


def secret_key(data: Path) -> str:
    """Made on first use, and readable by its owner alone."""
    file = data / "secret-key"
    if not file.exists():
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = data / f"secret-key.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        draft.replace(file)
    return file.read_text()


def open_installation(data: Path, *, url: str = "", any_host: bool = False) -> None:
    """Sets Django up on `data`, through the environment so that the server's workers get the same."""
    os.environ.update(
        DJANGO_SETTINGS_MODULE="warroom.server.settings",
        WARROOM_DATA=str(data.resolve()),
        WARROOM_URL=url,
        WARROOM_ANY_HOST="1" if any_host else "",
    )
    import django
    from django.core.management import call_command
    from django.db import DatabaseError, connection

    try:
        secret_key(data)
        # The database holds every secret, and SQLite gives its side files the same mode.
        (data / "warroom.sqlite3").touch(mode=0o600)
        django.setup()
        call_command("migrate", verbosity=0, skip_checks=True)
    except (OSError, DatabaseError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot keep data in {data}: {reason}.") from error
    # A connection must not cross into a forked worker.
    connection.close()
