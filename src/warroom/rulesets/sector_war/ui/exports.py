"""Sector War's spreadsheets and printouts."""

from collections.abc import Iterator

from warroom.engine.exports import Exports, Fixture, RosterRow
from warroom.engine.parts import Part
from warroom.rulesets.sector_war.rules.fleets import (
    cards_of,
    located,
    name_of,
    place_of,
    points_of,
    with_their_upgrades,
)
from warroom.rulesets.sector_war.rules.forces import fielded_fleets, left_out, yet_to_pick
from warroom.rulesets.sector_war.rules.map_editing import drawing_of
from warroom.rulesets.sector_war.rules.state import Fleet, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView
from warroom.rulesets.sector_war.upgrades import is_format_1_result


class Printouts(Part[SectorWar]):
    """Gives the rosters sheet its rows, and lists the battles that are to be played."""

    def roster_rows(self, view: SectorWarView) -> Iterator[RosterRow]:
        world = view.game.world
        for player, armada in world.armadas.items():
            # The armada of someone who never entered the war was only a plan, and may name others' characters.
            if view.outcome and player not in world.order:
                continue
            for fleet in armada.fleets:
                yield from _rows(world, player, fleet)

    def fixtures(self, view: SectorWarView) -> Iterator[Fixture]:
        world = view.game.world
        for battle in world.battles.values():
            rows: list[RosterRow] = []
            for player, fleets in fielded_fleets(view.game, battle).items():
                for fleet in fleets:
                    rows += _rows(world, player, fleet)
            notes = ["A commander affects only their own fleet"]
            for player in yet_to_pick(view.sides, battle):
                notes.append(f"{view.players[player]} has yet to pick, so this is a proposal")
            for player in left_out(view.sides, battle):
                notes.append(f"{view.players[player]} has picked no force, and is left out unless they do")
            versus = " v ".join(map(view.names, battle.parties))
            title = f"{versus}, a skirmish" if battle.is_skirmish else f"{versus} at {place_of(world, battle)}"
            yield Fixture(battle.id, title, battle.players, tuple(notes), rows)


def _rows(world: World, player: str, fleet: Fleet) -> Iterator[RosterRow]:
    for unit in (*fleet.ships, *fleet.squadrons):
        card = world.cards[unit.card]
        yield RosterRow(
            player,
            _name_and_place(world, fleet),
            name_of(world, unit),
            card.kind,
            points_of(world, with_their_upgrades([unit])),
            hull=card.hull or "",
            hull_left=card.hull - unit.damage if card.hull else "",
            notes=", ".join(upgrade.name for upgrade in cards_of(world, unit.upgrades)),
        )


def _name_and_place(world: World, fleet: Fleet) -> str:
    return str(located(world, fleet)) if fleet.at else fleet.name


def _fleets_to_order(view: SectorWarView, player: str) -> list[str]:
    armada = view.game.world.armadas.get(player)
    return [_name_and_place(view.game.world, fleet) for fleet in armada.fleets] if armada else []


EXPORTS = Exports(
    is_format_1_result=is_format_1_result,
    orders=_fleets_to_order,
    how_to_order="Beside each fleet, write where it goes, or Hold, or Blockade.",
    map="chart.html",
    drawing=lambda view: drawing_of(view.game.world),
)
