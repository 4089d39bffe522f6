"""What the host's terminal is told. A link is a password, so none may appear."""

import logging
import re
import sqlite3

from django.db import OperationalError

from warroom.engine.refusal import Refusal

_SECRETS = re.compile(r"(/(?:seat|host|join|watch|calendar|lab)/)[\w-]{8,}|(\b\w+://)[^\s'\"]+")
_SECONDS_BETWEEN_ALIKE = 10


def _plain_fault(record: logging.LogRecord) -> BaseException | None:
    """A full disk or a lost database is no fault in the code, so its traceback would only be noise."""
    fault = record.exc_info[1] if record.exc_info else None
    return fault if isinstance(fault, OperationalError | sqlite3.OperationalError | OSError | Refusal) else None


class Sparing(logging.Filter):
    """While the database is away, every request fails alike."""

    _last_told = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if isinstance(_plain_fault(record), OperationalError):
            if abs(record.created - self._last_told) < _SECONDS_BETWEEN_ALIKE:
                return False
            self._last_told = record.created
        return True


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if fault := _plain_fault(record):
            text = f"{record.getMessage()}: {str(fault).strip().partition(chr(10))[0].removesuffix('.')}."
        else:
            text = super().format(record)
        return _SECRETS.sub(r"\1\2…", text)
