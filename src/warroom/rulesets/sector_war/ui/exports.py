"""Sector War's spreadsheets and printouts."""

from collections.abc import Container, Iterator

from warroom.engine.exports import Exports, Fixture, Posting, RosterRow, postings
from warroom.engine.records import Records
from warroom.rulesets.sector_war.rules.fleets import name_of, points_of
from warroom.rulesets.sector_war.rules.setup import drawing_of
from warroom.rulesets.sector_war.rules.state import Fleet, SectorWar, Unit, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, credits_working
from warroom.rulesets.sector_war.ui.pages import fielded


def _where(world: World, fleet: Fleet) -> str:
    return f"{fleet.name} at {world.chart.name(fleet.at)}" if fleet.at else fleet.name


def _fleet(world: World, player: str, fleet: Fleet, among: Container[Unit]) -> Iterator[RosterRow]:
    for unit in (each for each in (*fleet.ships, *fleet.squadrons) if each in among):
        card, upgrades = world.cards[unit.card], [each for each in unit.upgrades if each in among]
        hull, left = (card.hull, card.hull - unit.damage) if card.hull else ("", "")
        names = ", ".join(world.cards[each.card].name for each in upgrades)
        yield RosterRow(
            player,
            _where(world, fleet),
            name_of(world, unit),
            card.kind,
            points_of(world, (unit, *upgrades)),
            "",
            hull,
            left,
            names,
        )


def _pieces(view: SectorWarView) -> Iterator[RosterRow]:
    for player, armada in view.game.world.armadas.items():
        # The armada of someone who never entered the war was only a plan, and may name others' characters.
        if view.outcome and player not in view.game.world.order:
            continue
        for fleet in armada.fleets:
            yield from _fleet(view.game.world, player, fleet, set(fleet.everything()))


def _fixtures(view: SectorWarView) -> Iterator[Fixture]:
    world = view.game.world
    for battle in (clash.battle for clash in world.clashes.values() if clash.battle):
        brought = ((player, *each) for player, fleets in fielded(view, battle.id).items() for each in fleets)
        pieces = [piece for player, fleet, units in brought for piece in _fleet(world, player, fleet, units)]
        notes = [
            f"{view.players[each]} has yet to pick, so this is a proposal"
            for each in battle.players
            if each not in battle.forces
        ]
        title = f"{' v '.join(map(view.names, battle.sides))} at {world.chart.name(battle.system)}"
        yield Fixture(battle.id, title, battle.players, ("A commander affects only their own fleet", *notes), pieces)


def _ledger(view: SectorWarView, kept: Records) -> Iterator[Posting]:
    for player, armada in view.game.world.armadas.items():
        yield from postings(player, credits_working(view, player), "credits")
        yield from (Posting(player, heading, cp, "CP") for heading, cp in armada.cp_book.items())


def _orders(view: SectorWarView, player: str) -> list[str]:
    armada = view.game.world.armadas.get(player)
    return [_where(view.game.world, fleet) for fleet in armada.fleets] if armada else []


def entry_title(game: SectorWar, holder: str, key: str, value: object) -> str:
    if isinstance(value, Unit):
        return name_of(game.world, value)
    return game.world.chart.name(key) if holder in ("owners", "clashes") and key in game.world.chart.graph.by_id else ""


EXPORTS = Exports(
    is_format_1_result=lambda line: line.rule == "AR-16",
    orders=_orders,
    how_to_order="Beside each fleet, write where it goes, or Hold, or Blockade.",
    map="chart.html",
    drawing=lambda view: drawing_of(view.game.world),
)
