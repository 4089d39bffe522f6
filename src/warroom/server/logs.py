"""What the host's terminal is told. A link is a password, so none may appear."""

import logging
import re
import sqlite3

from django.db import OperationalError

from warroom.engine.refusal import Refusal

_SECRETS = re.compile(r"(/(?:seat|host|join|watch|calendar|lab)/)[\w-]{8,}|(\b\w+://)[^\s'\"]+")
_SECONDS_BETWEEN_OUTAGES = 10


def _outside_fault(record: logging.LogRecord) -> BaseException | None:
    """Gives the record's exception if it is no bug, such as a full disk, and so needs no traceback."""
    fault = record.exc_info[1] if record.exc_info else None
    return fault if isinstance(fault, OperationalError | sqlite3.OperationalError | OSError | Refusal) else None


class DropRepeatedOutages(logging.Filter):
    """Logs a lost database only now and then, though every request fails in the same way."""

    _last_told = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if isinstance(_outside_fault(record), OperationalError):
            if abs(record.created - self._last_told) < _SECONDS_BETWEEN_OUTAGES:
                return False
            self._last_told = record.created
        return True


class HideLinks(logging.Formatter):
    """Cuts tokens and addresses out of each message."""

    def format(self, record: logging.LogRecord) -> str:
        if fault := _outside_fault(record):
            first_line, _, _ = str(fault).strip().partition("\n")
            text = f"{record.getMessage()}: {first_line.removesuffix('.')}."
        else:
            text = super().format(record)
        return _SECRETS.sub(r"\1\2…", text)
