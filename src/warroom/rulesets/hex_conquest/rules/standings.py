"""Who is ahead: by the objectives and homes held (HX-20), and then by surviving points (HX-24)."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.engine.standings import Standing, rank
from warroom.engine.text import count, signed
from warroom.engine.working import Term, Working
from warroom.rulesets.hex_conquest.rules.forces import holder, surviving_units
from warroom.rulesets.hex_conquest.rules.units import Pool, Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Prize(NamedTuple):
    """An objective or a home."""

    sector: str
    name: str
    value: int
    # "" if nobody holds it.
    holder: str


def prizes(view: HexConquestView) -> Iterator[Prize]:
    game = view.game
    for sector, objective in game.ground.objectives.items():
        yield Prize(sector, game.ground.name(sector), objective.value, holder(game.world, sector))
    for player, home in game.world.homes.items():
        yield Prize(home, f"The home of {view.players[player]}", game.settings.home_value, holder(game.world, home))


def standings(view: HexConquestView) -> list[Standing]:
    every_prize = list(prizes(view))
    surviving = surviving_units(view.game.world)
    figures = {}
    notes = {}
    for player, pool in view.game.fleets.items():
        score = _score([prize for prize in every_prize if prize.holder == player])
        points_left = _points_left(surviving.get(player, []), pool)
        figures[player] = (score, points_left)
        notes[player] = "" if points_left.total else "No units left"
    with_units = [player for player, (_, points_left) in figures.items() if points_left.total]
    winner = ""
    if with_units and not view.sides.have_foes(with_units):
        winner = max(with_units, key=lambda player: [figure.total for figure in figures[player]])
    return rank(figures, notes, winner, out=figures.keys() - with_units)


def _score(held: list[Prize]) -> Working:
    terms = tuple(Term(prize.name, signed(prize.value), "HX-20") for prize in held)
    return Working("Standing", sum(prize.value for prize in held), terms or (Term("Nothing held", "0", "HX-20"),))


def _points_left(units: list[Unit], pool: Pool) -> Working:
    points = points_of(units) + pool.points
    return Working("Points left", points, (Term(count(len(units) + len(pool.models), "unit"), f"{points:,}", "HX-24"),))
