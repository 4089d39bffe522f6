"""What the host's terminal is told. A link is a password, so none may appear."""

import logging
import re

from django.db import OperationalError

from warroom.engine.refusal import Refusal

_SECRETS = re.compile(r"(/(?:seat|host|join|watch|calendar|lab)/)[\w-]{8,}|(\b\w+://)[^\s'\"]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fault = record.exc_info and record.exc_info[1]
        # A full disk or a lost database is no fault in the code, so its traceback would only be noise.
        if isinstance(fault, OperationalError | OSError | Refusal):
            text = f"{record.getMessage()}: {str(fault).strip().partition(chr(10))[0].removesuffix('.')}."
        else:
            text = super().format(record)
        return _SECRETS.sub(r"\1\2…", text)
