"""Numbers that remember how they were reached."""

from typing import ClassVar

from msgspec import Struct

from warroom.engine.text import MENTION


class Term(Struct, frozen=True, omit_defaults=True):
    WORDING: ClassVar[tuple[str, ...]] = ("label", "value", "rule")

    label: str
    value: str
    rule: str = ""
    dice: tuple[int, ...] = ()


class Working(Struct, frozen=True, omit_defaults=True):
    WORDING: ClassVar[tuple[str, ...]] = ("title", "loud")

    title: str
    total: int
    terms: tuple[Term, ...]
    # Shown unfolded, since it must be read before something is sent.
    loud: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(face for term in self.terms for face in term.dice)

    @property
    def is_one_die(self) -> bool:
        return len(self.terms) == 1 and self.dice == (self.total,)

    @property
    def is_by_player(self) -> bool:
        """Whether each term is a seat's own dice, as in a roll-off."""
        return all(
            term.dice and (MENTION.fullmatch(term.label) or term.label == "the gamesmaster") for term in self.terms
        )
