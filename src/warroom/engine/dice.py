"""Dice keyed by their purpose, so that one roll never disturbs another."""

import hashlib
import hmac
from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from warroom.engine.limits import MOST_ROLLS, Runaway


class Die(Struct, frozen=True):
    """A die that a person could roll."""

    WORDING: ClassVar[tuple[str, ...]] = ("label",)

    purpose: str
    sides: int
    label: str


class Roll(Struct, frozen=True, omit_defaults=True):
    WORDING: ClassVar[tuple[str, ...]] = ("label",)

    purpose: str
    sides: int
    face: int
    label: str = ""
    is_real: bool = False


class NeedsSeed(Exception):
    """A preview has reached something that only the real action may learn."""


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Dice:
    """The dice for one action. Without a seed, as in a preview, they refuse to roll."""

    def __init__(self, seed: str | None, fallen: Mapping[str, Roll] | None = None) -> None:
        """`fallen` are earlier rolls by purpose, which a replay keeps."""
        self._seed = seed
        self._fallen = fallen or {}
        self.typed: Mapping[str, int] = {}
        self.rolls: list[Roll] = []

    @property
    def seed(self) -> str:
        if self._seed is None:
            raise NeedsSeed
        return self._seed

    def stop_any_preview(self) -> None:
        """Call this before using a secret that only the real action may bring to light."""
        if self._seed is None:
            raise NeedsSeed

    def roll(self, purpose: str, sides: int = 6, label: str = "") -> int:
        """Rolls one die. With a `label`, which says what it is for, a real die may stand in for it."""
        if len(self.rolls) >= MOST_ROLLS:
            raise Runaway(f"One move has rolled {MOST_ROLLS:,} dice, and asks for another: {purpose}")
        roll = self._fallen.get(purpose)
        if roll is None or roll.sides != sides:
            typed = self.typed.get(purpose, 0)
            is_real = 0 < typed <= sides
            roll = Roll(purpose, sides, typed if is_real else self._face(purpose, sides), label, is_real)
        self.rolls.append(roll)
        return roll.face

    def _face(self, purpose: str, sides: int) -> int:
        digest = hmac.digest(self.seed.encode(), purpose.encode(), "sha256")
        return int.from_bytes(digest) % sides + 1
