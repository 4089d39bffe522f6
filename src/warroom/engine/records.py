"""Records: facts from the past, such as each turn's roster, kept outside the state so that the state does not grow."""

from typing import Protocol

import msgspec
from msgspec import Struct

SCORES = "scores"
# The subject of a record that is about nobody in particular.
EVERYONE = "all"


class Record(Struct, frozen=True):
    kind: str
    subject: str
    number: int
    # As JSON.
    data: bytes
    # Then only its subject, if that is a player, and those who may see all secrets can read it.
    is_secret: bool
    # What the JSON was made from. A check of the journal learns from it which fields are only wording.
    value_type: type = object

    @classmethod
    def of(cls, kind: str, subject: str, number: int, value: object, is_secret: bool) -> "Record":
        return cls(kind, subject, number, msgspec.json.encode(value), is_secret, type(value))


class Records(Protocol):
    """The JSON of the records that a seat may read."""

    def record(self, kind: str, subject: str, number: int) -> bytes | None: ...

    def records(self, kind: str, subject: str, until: int, most: int) -> tuple[tuple[int, bytes], ...]:
        """With their numbers, newest first."""
