"""The table of which side is ahead, made from the players' own (CO-7)."""

import math
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from warroom.engine.sides import Side
from warroom.engine.standings import Standing
from warroom.engine.view import View
from warroom.engine.working import Term, Working


class SideStanding(Struct, frozen=True):
    side: Side
    place: int
    # The score first, then each tie-break. A mean is rounded up here, but sides are ranked on the exact one.
    figures: tuple[Working, ...]
    members: tuple[Standing, ...]
    # The sides differ in size, so each figure is the members' mean and not their total.
    is_mean: bool
    is_out: bool

    @property
    def score(self) -> int:
        return self.figures[0].total


def rank_sides(view: View[Any], standings: Sequence[Standing]) -> list[SideStanding]:
    """Orders the sides that have anyone in the table. Equals share a place."""
    members = {side: tuple(row for row in standings if row.player in side.members) for side in view.sides.named}
    members = {side: rows for side, rows in members.items() if rows}
    is_mean = len({len(rows) for rows in members.values()}) > 1
    merits = {side: _merit(rows) for side, rows in members.items()}
    ladder = sorted(merits.values(), reverse=True)
    table = [
        SideStanding(side, ladder.index(merits[side]) + 1, _figures(view, rows, is_mean), rows, is_mean, _is_out(rows))
        for side, rows in members.items()
    ]
    return sorted(table, key=lambda row: row.place)


def leaders(view: View[Any], standings: Sequence[Standing]) -> tuple[str, ...]:
    """Lists who would win now: the players in first place or, with sides, all those on a side that is."""
    if not view.sides:
        return tuple(row.player for row in standings if row.place == 1)
    return tuple(member.player for row in rank_sides(view, standings) if row.place == 1 for member in row.members)


def scores_by_side(table: Sequence[SideStanding], scores: Mapping[str, int]) -> dict[str, int]:
    """Turns the players' scores at some earlier time into their sides', reckoned as in that table."""
    by_side = {}
    for row in table:
        amounts = [scores[member] for member in row.side.members if member in scores]
        if amounts:
            by_side[row.side.id] = _mean(amounts) if row.is_mean else sum(amounts)
    return by_side


def _mean(amounts: Collection[int]) -> int:
    return math.ceil(Fraction(sum(amounts), len(amounts)))


def _is_out(members: Sequence[Standing]) -> bool:
    return all(member.is_out for member in members)


def _merit(members: Sequence[Standing]) -> tuple[Fraction | bool, ...]:
    # Between sides of one size, means are in the same order as totals.
    columns = zip(*(member.figures for member in members), strict=True)
    means = (Fraction(sum(figure.total for figure in column), len(members)) for column in columns)
    return any(member.has_won_outright for member in members), not _is_out(members), *means


def _figures(view: View[Any], members: Sequence[Standing], is_mean: bool) -> tuple[Working, ...]:
    figures = []
    for index, figure in enumerate(members[0].figures):
        amounts = {member.player: member.figures[index].total for member in members}
        terms = [Term(str(view.players[player]), f"{amount:,}", "CO-7") for player, amount in amounts.items()]
        total = sum(amounts.values())
        if is_mean:
            terms.append(Term("Mean, since the sides differ in size", f"{total:,} ÷ {len(members)}", "CO-7"))
            total = _mean(amounts.values())
        figures.append(Working(figure.title, total, tuple(terms)))
    return tuple(figures)
