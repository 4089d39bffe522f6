"""Hex Conquest's spreadsheets and printouts."""

from collections.abc import Iterable, Iterator

from warroom.engine.exports import Exports, Fixture, Posting, RosterRow, postings
from warroom.engine.records import Records
from warroom.rulesets.hex_conquest.rules.battles import forces
from warroom.rulesets.hex_conquest.rules.forces import sectors_of
from warroom.rulesets.hex_conquest.rules.state import Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, standings


def _units(player: str, where: str, units: Iterable[Unit]) -> list[RosterRow]:
    return [
        RosterRow(player, where, str(each), each.kind, each.points, each.models, notes=", ".join(each.advancements))
        for each in units
    ]


def _pieces(view: HexConquestView) -> Iterator[RosterRow]:
    world, name = view.game.world, view.game.ground.name
    for player, pool in view.game.fleets.items():
        yield from (RosterRow(player, "", each.name, each.kind, each.points, each.models) for each in pool.models)
        for sector, stack in sorted(sectors_of(world, player).items()):
            yield from _units(player, name(sector), stack.units)
        for battle in (each for each in world.battles.values() if each.attacker == player):
            yield from _units(player, f"Attacking {name(battle.sector)}", battle.attackers)
        yield from _units(player, "Retreating", world.rout.units if world.rout and world.rout.player == player else ())
        yield from _units(player, "Off the map", world.reserves.get(player, ()))


def _fixtures(view: HexConquestView) -> Iterator[Fixture]:
    game = view.game
    for battle in (each for each in game.world.battles.values() if each.call == "over" and not each.result):
        pieces = [piece for side, units in forces(game, battle).items() for piece in _units(side, "", units)]
        called = ", ".join(f"#{unit}" for unit in battle.called)
        notes = (
            game.settings.effect_of(game.ground.terrain[battle.sector]).note,
            called and f"Called as help: {called}",
        )
        sides = f"{view.players[battle.attacker]} attacks {view.players[battle.defender]}"
        title = f"{sides} at {game.ground.name(battle.sector)}"
        yield Fixture(battle.id, title, battle.sides, tuple(filter(None, notes)), pieces)


def _ledger(view: HexConquestView, kept: Records) -> Iterator[Posting]:
    for standing in standings(view):
        yield from postings(standing.player, standing.figures[0], "standing")


EXPORTS = Exports(
    is_format_1_result=lambda line: line.rule == "HX-14",
    orders=lambda view, player: (
        f"{sector}: {' '.join(f'#{unit.id}' for unit in stack.units)}"
        for sector, stack in sorted(sectors_of(view.game.world, player).items())
    ),
    how_to_order="Beside each stack, write which units go to which sector.",
    map="chart.html",
    drawing=lambda view: view.game.world.land,
)
