"""Limits what one request may unpack and parse, since a small file can take a great deal of memory."""

from dataclasses import dataclass

from warroom.engine.refusal import Refusal

MOST_UNPACKED_BYTES = 30_000_000
# Tags, attributes and values, each of which takes about 250 bytes once parsed. A 10 MB catalogue has this many.
MOST_PARTS = 400_000


@dataclass
class Allowance:
    """What the files of one request may still take between them."""

    unpacked_bytes: int = MOST_UNPACKED_BYTES
    parts: int = MOST_PARTS

    def take_unpacked(self, size: int) -> None:
        self.unpacked_bytes -= size
        if self.unpacked_bytes < 0:
            raise Refusal(f"That unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB.")

    def take_parts(self, number: int) -> None:
        self.parts -= number
        if self.parts < 0:
            raise Refusal(
                f"That is too much to read at once: it has more than {MOST_PARTS:,} tags and values. "
                "Give fewer files, or smaller ones."
            )
