"""Dice keyed by their purpose, so that one roll never disturbs another."""

import hashlib
import hmac

from msgspec import Struct


class Roll(Struct, frozen=True):
    purpose: str
    sides: int
    face: int


class NeedsSeed(Exception):
    """A preview has reached something that only the real action may learn."""


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Dice:
    """The dice for one action. Without a seed, as in a preview, they refuse to roll."""

    def __init__(self, seed: str | None) -> None:
        self._seed = seed
        self.rolls: list[Roll] = []

    @property
    def seed(self) -> str:
        if self._seed is None:
            raise NeedsSeed
        return self._seed

    def roll(self, purpose: str, sides: int = 6) -> int:
        face = self._face(purpose, sides)
        self.rolls.append(Roll(purpose, sides, face))
        return face

    def _face(self, purpose: str, sides: int) -> int:
        digest = hmac.digest(self.seed.encode(), purpose.encode(), "sha256")
        return int.from_bytes(digest) % sides + 1
