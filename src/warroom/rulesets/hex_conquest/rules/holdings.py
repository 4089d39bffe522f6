"""The part for what each player holds: its rows in the spreadsheets, and clearing it away when they leave (CO-4)."""

from collections.abc import Iterable, Iterator

from warroom.engine.context import Context
from warroom.engine.exports import Posting, RosterRow
from warroom.engine.parts import Part
from warroom.engine.records import Records
from warroom.rulesets.hex_conquest.rules.forces import is_hostile, sectors_of, take
from warroom.rulesets.hex_conquest.rules.standings import prizes, worth_to
from warroom.rulesets.hex_conquest.rules.state import HexConquest
from warroom.rulesets.hex_conquest.rules.units import Unit, ids_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Holdings(Part[HexConquest]):
    def withdraw(self, context: Context[HexConquest], player: str) -> None:
        world = context.game.world
        # A home that has been captured goes on counting for its captor.
        if player in world.homes and not is_hostile(context.game, player, world.homes[player]):
            del world.homes[player]
        for sector, units in sectors_of(world, player).items():
            take(world, player, sector, ids_of(units))
        world.reserves.pop(player, None)

    def roster_rows(self, view: HexConquestView) -> Iterator[RosterRow]:
        world = view.game.world
        ground = view.game.ground
        for player, pool in view.game.fleets.items():
            for entered in pool.models:
                yield RosterRow(player, "", entered.name, entered.kind, entered.points, entered.models)
            for sector, units in sorted(sectors_of(world, player).items()):
                yield from unit_rows(player, ground.name(sector), units)
            for battle in world.battles.values():
                if player in battle.attacking:
                    yield from unit_rows(player, f"Attacking {ground.name(battle.sector)}", battle.attack[player])
            for rout in world.routs:
                if rout.player == player:
                    yield from unit_rows(player, "Retreating", rout.units)
            yield from unit_rows(player, "Off the map", world.reserves.get(player, ()))

    def postings(self, view: HexConquestView, records: Records) -> Iterator[Posting]:
        """Lists what each standing is made of, since nothing is bought or paid in these rules."""
        every_prize = list(prizes(view))
        for player in view.game.fleets:
            for prize in every_prize:
                if prize.holder == player:
                    yield Posting(player, prize.name, worth_to(view, player, prize), "standing")


def unit_rows(player: str, where: str, units: Iterable[Unit]) -> Iterator[RosterRow]:
    for unit in units:
        yield RosterRow(
            player, where, str(unit), unit.kind, unit.points, unit.models, notes=", ".join(unit.advancements)
        )
