"""The forms of a battle: picking a force, and reporting the result."""

from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.state import Player
from warroom.rulesets.sector_war.rules.fleets import fleets_for, ids_of, located, of_kind, points_of, units_for
from warroom.rulesets.sector_war.rules.forces import fielded_fleets, left_out, picked_by, proposed_force
from warroom.rulesets.sector_war.rules.state import Battle, Fleet, World
from warroom.rulesets.sector_war.rules.view import SectorWarView, me
from warroom.rulesets.sector_war.ui.common import Inputs, ShipLine, TickBox, ship_line, squadron_boxes, tick_box


class ShipPick(NamedTuple):
    box: TickBox
    # Without its upgrades, which have boxes of their own.
    line: ShipLine
    upgrades: list[TickBox]


class FleetPicks(NamedTuple):
    name: str
    ships: list[ShipPick]
    squadrons: list[TickBox]


class Partner(NamedTuple):
    player: Player
    # None until they have picked.
    points: int | None
    can_play: bool


class ForceForm(NamedTuple):
    is_proposal: bool
    limit: int
    partners: list[Partner]
    fleets: list[FleetPicks]


def force_form(view: SectorWarView, battle_id: str, typed: Inputs | None) -> ForceForm:
    world = view.game.world
    battle = view.game.battle(battle_id)
    inputs = _force_inputs(view, battle) if typed is None else typed
    partners = []
    for partner in battle.partners_of(me(view)):
        points = points_of(world, picked_by(world, battle, [partner])) if partner in battle.forces else None
        partners.append(Partner(view.players[partner], points, battle.readiness.get(partner, True)))
    fleets = [_fleet_picks(world, battle, fleet, inputs) for fleet in fleets_for(world, me(view), battle)]
    return ForceForm(view.me not in battle.forces, view.game.settings.battle_points, partners, fleets)


def _force_inputs(view: SectorWarView, battle: Battle) -> Inputs:
    """Ticks what was picked, or else our proposal."""
    player = me(view)
    picked = (
        set(battle.forces[player]) if player in battle.forces else ids_of(proposed_force(view.game, battle, player))
    )
    ticked = set(picked)
    # A ship that stays behind has its upgrades ticked, so that ticking the ship brings them too.
    for unit in units_for(view.game.world, player, battle):
        if unit.id not in picked:
            ticked |= ids_of(unit.upgrades)
    return {f"units.{unit}": "on" for unit in ticked}


def _fleet_picks(world: World, battle: Battle, fleet: Fleet, inputs: Inputs) -> FleetPicks:
    ships = [
        ShipPick(
            tick_box(world, ship, "units", inputs),
            ship_line(world, replace(ship, upgrades=())),
            [tick_box(world, upgrade, "units", inputs) for upgrade in ship.upgrades],
        )
        for ship in fleet.ships
    ]
    name = str(located(world, fleet)) if battle.is_skirmish else fleet.name
    return FleetPicks(name, ships, squadron_boxes(world, fleet, "units", inputs))


class Room(NamedTuple):
    points: int
    squadron_points: int


def room_left(view: SectorWarView, battle_id: str) -> Room:
    """Gives the limits on the viewer's force, less what a partner has picked."""
    world = view.game.world
    rules = view.game.settings
    battle = view.game.battle(battle_id)
    taken = picked_by(world, battle, battle.partners_of(me(view)))
    squadrons = of_kind(world, taken, "squadron")
    return Room(rules.battle_points - points_of(world, taken), rules.squadron_points - points_of(world, squadrons))


class ShipToReport(NamedTuple):
    input_name: str
    line: ShipLine
    damage: str


class ForceToReport(NamedTuple):
    player: Player
    ships: list[ShipToReport]
    squadrons: list[TickBox]


class TokensInput(NamedTuple):
    input_name: str
    party: str
    points: str


class ReportForm(NamedTuple):
    # The names of any allies who have picked no force, and so are not in the game.
    left_out: str
    forces: list[ForceToReport]
    tokens: list[TokensInput]
    inputs: Inputs


def report_form(view: SectorWarView, battle_id: str, typed: Inputs | None) -> ReportForm:
    """Lays out both forces, with what was typed, or else what was last reported."""
    world = view.game.world
    battle = view.game.battle(battle_id)
    inputs = _report_inputs(view, battle_id) if typed is None else typed
    forces = []
    for player, fleets in fielded_fleets(view.game, battle).items():
        force = ForceToReport(view.players[player], [], [])
        for fleet in fleets:
            for ship in fleet.ships:
                name = f"damage.{ship.id}"
                force.ships.append(ShipToReport(name, ship_line(world, ship), inputs.get(name, str(ship.damage))))
            force.squadrons.extend(squadron_boxes(world, fleet, "squadrons_lost", inputs))
        if fleets:
            forces.append(force)
    tokens = []
    for party in battle.parties:
        name = f"tokens.{party[0]}"
        tokens.append(TokensInput(name, view.names(party), inputs.get(name, "")))
    return ReportForm(view.names(left_out(view.sides, battle)), forces, tokens, inputs)


def _report_inputs(view: SectorWarView, battle_id: str) -> Inputs:
    filing = view.game.filings.get(battle_id)
    if filing is None or filing.report is None:
        return {}
    report = filing.report
    inputs = {"second": report.second or "", "conceded": report.conceded or ""}
    inputs |= {f"damage.{hit.ship}": str(hit.damage) for hit in report.hits}
    inputs |= {f"squadrons_lost.{squadron}": "on" for squadron in report.squadrons_lost}
    inputs |= {f"tokens.{tokens.side}": str(tokens.points) for tokens in report.tokens}
    return inputs


def read_report(view: SectorWarView, subject: str, inputs: Inputs) -> dict[str, object]:
    def under(prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): value.strip() for name, value in inputs.items() if name.startswith(prefix)}

    return {
        "hits": [{"ship": ship, "damage": damage or 0} for ship, damage in under("damage.").items()],
        "squadrons_lost": list(under("squadrons_lost.")),
        "tokens": [{"side": party, "points": points} for party, points in under("tokens.").items() if points],
        "second": inputs.get("second") or None,
        "conceded": inputs.get("conceded") or None,
    }
