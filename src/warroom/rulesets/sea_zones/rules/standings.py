"""The standings: by Control Points, and then by XP (SZ-37)."""

from warroom.engine.standings import Standing, rank
from warroom.engine.text import signed
from warroom.engine.working import Term, Working
from warroom.kit.awarded_score import AwardedScore, with_award
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, XP
from warroom.rulesets.sea_zones.rules.settings import VICTORIES
from warroom.rulesets.sea_zones.rules.state import Fleet, SeaZones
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
    in_zones = Working("Control Points", sum(fleet.control.values()), terms or (Term("None yet", "0", "SZ-34"),))
    return with_award(in_zones, fleet.awarded_control)


def _wins_and_losses(fleet: Fleet) -> str:
    won = sum(fleet.results.get(grade, 0) for grade in VICTORIES)
    return f"{won} won, {fleet.results.get('draw', 0)} drawn, {fleet.results.get('defeat', 0)} lost"


class AwardedControl(AwardedScore[SeaZones]):
    """An awarded Control Point is in no zone, but makes leaders and rivals like any other."""

    def add(self, game: SeaZones, player: str, amount: int) -> None:
        game.fleets[player].awarded_control += amount


SCORE = AwardedControl(standings, "Control Points", "Control Point")
