"""The table of who is ahead."""

from collections.abc import Container, Mapping

from msgspec import Struct

from warroom.engine.working import Working


class Standing(Struct, frozen=True):
    player: str
    place: int
    # The score first, then each tie-break.
    figures: tuple[Working, ...]
    note: str = ""
    has_won_outright: bool = False
    is_out: bool = False

    @property
    def score(self) -> int:
        return self.figures[0].total


def rank(
    figures: Mapping[str, tuple[Working, ...]], notes: Mapping[str, str], winner: str = "", out: Container[str] = ()
) -> list[Standing]:
    """Orders players by their figures, with any outright `winner` first and those who are `out` last.

    Equals share a place (CO-5).
    """
    totals = {
        player: [player == winner, player not in out, *(each.total for each in workings)]
        for player, workings in figures.items()
    }
    order = sorted(totals, key=totals.__getitem__, reverse=True)
    ladder = [totals[player] for player in order]
    return [
        Standing(
            player, ladder.index(totals[player]) + 1, figures[player], notes[player], player == winner, player in out
        )
        for player in order
    ]
