"""What this node has found wrong with its storage, for the pages to show.

It is kept in memory, since a full disk or a damaged database could not store it.
"""

from typing import NamedTuple


class Trouble(NamedTuple):
    title: str
    # Only the host's text may name the machine's folders.
    for_host: str
    for_gamesmasters: str


DAMAGE = "The database is damaged"
NO_BACKUPS = "Backups have stopped"
_troubles: dict[str, Trouble] = {}


def report(trouble: Trouble) -> None:
    _troubles[trouble.title] = trouble


def clear(title: str) -> None:
    _troubles.pop(title, None)


def troubles() -> list[Trouble]:
    return list(_troubles.values())


def is_damaged() -> bool:
    return DAMAGE in _troubles
