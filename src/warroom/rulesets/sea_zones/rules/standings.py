"""The standings: by Control Points, and then by XP (SZ-37)."""

from warroom.engine.standings import Standing, rank
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, XP
from warroom.rulesets.sea_zones.rules.settings import VICTORIES
from warroom.rulesets.sea_zones.rules.state import Fleet
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


def standings(view: SeaZonesView) -> list[Standing]:
    game = view.game
    figures = {
        player: (_control_points(fleet), LEDGER.working(game.accounts[player], XP, "XP"))
        for player, fleet in game.fleets.items()
    }
    notes = {player: _wins_and_losses(fleet) for player, fleet in game.fleets.items()}
    return rank(figures, notes, game.champion)


def _control_points(fleet: Fleet) -> Working:
    terms = tuple(Term(zone, signed(points), "SZ-34") for zone, points in fleet.control.items())
    return Working("Control Points", fleet.control_points, terms or (Term("None yet", "0", "SZ-34"),))


def _wins_and_losses(fleet: Fleet) -> str:
    won = sum(fleet.results.get(grade, 0) for grade in VICTORIES)
    return f"{won} won, {fleet.results.get('draw', 0)} drawn, {fleet.results.get('defeat', 0)} lost"
