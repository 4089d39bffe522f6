"""Who is ahead: by the objectives and homes held (HX-20), and then by surviving points (HX-24)."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.engine.standings import Standing, rank
from warroom.engine.text import count, signed
from warroom.engine.working import Term, Working
from warroom.kit.teams import evened_out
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
    is_objective: bool = False


def prizes(view: HexConquestView) -> Iterator[Prize]:
    game = view.game
    for sector, objective in game.ground.objectives.items():
        yield Prize(sector, game.ground.name(sector), objective.value, holder(game.world, sector), is_objective=True)
    for player, home in game.world.homes.items():
        yield Prize(home, f"The home of {view.players[player]}", game.settings.home_value, holder(game.world, home))


def worth_to(view: HexConquestView, player: str, prize: Prize) -> int:
    """Gives a prize's value, which for an objective is more if the player's side is outnumbered (HX-32)."""
    if prize.is_objective and player in view.game.fleets:
        return evened_out(prize.value, view.sides, player, view.game.fleets)
    return prize.value


def standings(view: HexConquestView) -> list[Standing]:
    every_prize = list(prizes(view))
    surviving = surviving_units(view.game.world)
    figures = {}
    notes = {}
    for player, pool in view.game.fleets.items():
        score = _score(view, [prize for prize in every_prize if prize.holder == player])
        points_left = _points_left(surviving.get(player, []), pool)
        figures[player] = (score, points_left)
        notes[player] = "" if points_left.total else "No units left"
    with_units = [player for player, (_, points_left) in figures.items() if points_left.total]
    winner = ""
    if with_units and not view.sides.have_foes(with_units):
        winner = max(with_units, key=lambda player: [figure.total for figure in figures[player]])
    return rank(figures, notes, winner, out=figures.keys() - with_units)


def _score(view: HexConquestView, held: list[Prize]) -> Working:
    terms = []
    total = 0
    for prize in held:
        worth = worth_to(view, prize.holder, prize)
        total += worth
        terms.append(Term(prize.name, signed(prize.value), "HX-20"))
        if worth > prize.value:
            terms.append(Term("More for it, since their side is outnumbered", signed(worth - prize.value), "HX-32"))
    return Working("Standing", total, tuple(terms) or (Term("Nothing held", "0", "HX-20"),))


def _points_left(units: list[Unit], pool: Pool) -> Working:
    points = points_of(units) + pool.points
    return Working("Points left", points, (Term(count(len(units) + len(pool.models), "unit"), f"{points:,}", "HX-24"),))
