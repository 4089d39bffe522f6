"""Galaxy's spreadsheets and printouts."""

from collections.abc import Iterable, Iterator

from warroom.engine.exports import Exports, Fixture, Posting, RosterRow, postings
from warroom.engine.records import Records
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.rules.empire import campaign_points, planets_of
from warroom.rulesets.galaxy.rules.state import Unit
from warroom.rulesets.galaxy.rules.view import GalaxyView


def _army(player: str, units: Iterable[Unit]) -> list[RosterRow]:
    return [
        RosterRow(player, "", each.name, "", each.points, notes=", ".join((f"{each.experience} XP", *each.skills)))
        for each in units
    ]


def _pieces(view: GalaxyView) -> Iterator[RosterRow]:
    for player, fleet in view.game.fleets.items():
        yield from _army(player, fleet.army)


def _fixtures(view: GalaxyView) -> Iterator[Fixture]:
    for battle in view.game.battles.values():
        if battle.result:
            continue
        names = [str(view.players[side]) if side in battle.fighters else "The natives" for side in battle.sides]
        roles = ("defending" if side == battle.terms.defender else "attacking" for side in battle.sides)
        sides = (
            f"{name}: {points.total:,} points, {role}"
            for name, points, role in zip(names, battle.points, roles, strict=True)
        )
        armies = zip(battle.fighters, view.game.lineups[battle.id], strict=False)
        pieces = [piece for side, lineup in armies for piece in _army(side, lineup.army)]
        yield Fixture(
            battle.id,
            f"The battle at {view.game.chart.by_id[battle.location]}",
            tuple(side for side in battle.sides if side in view.players),
            (f"Mission: {battle.terms.mission}", *sides),
            pieces,
            is_secret=True,
        )


def _ledger(view: GalaxyView, kept: Records) -> Iterator[Posting]:
    for player, fleet in view.game.fleets.items():
        yield from postings(
            player, campaign_points(fleet, planets_of(view.game.planets, player), view.game.settings), "CP"
        )


def chart_as_drawn(view: GalaxyView) -> Drawing:
    """Generated starts are left out, since marking them would fix how many can play."""
    return Drawing.of(view.game.chart, view.game.starts if view.game.is_chart_edited else ())


EXPORTS = Exports(
    is_format_1_result=lambda line: line.text.startswith("The battle at") and not line.text.endswith("carries over."),
    orders=lambda view, player: ("Purchases", "A probe's route", "The fleet's path", "Invade, or come in peace"),
    how_to_order="Give locations by their numbers.",
    map="chart.html",
    drawing=chart_as_drawn,
)
