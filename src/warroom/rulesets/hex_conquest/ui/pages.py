"""What the ruleset's own pages show: the map, one sector, and a player's army."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warroom.engine.records import Records
from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.rosters import whose_roster
from warroom.rulesets.hex_conquest.rules.forces import sectors_of, units_at
from warroom.rulesets.hex_conquest.rules.settings import GROUND
from warroom.rulesets.hex_conquest.rules.state import Battle, Forces
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Unit, points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView
from warroom.rulesets.hex_conquest.ui import move_form
from warroom.rulesets.hex_conquest.ui.cards import map_notes

_MOVING = ("aggression", "march", "reinforcement")
# The kinds of task whose cards stand under the map as well as on the Now page.
_ON_THE_MAP = (*_MOVING, "queue", "reopen", "regroup", "veterans", "map")


class ShownSector(NamedTuple):
    title: str
    # None if it is empty, or has a battle, whose sheet shows both parties.
    holder: Player | None
    # By player, those that are not on the form for a move, or on a battle's sheet.
    units: dict[Player, list[Unit]]
    facts: list[str]
    neighbours: list[str]
    battle: Battle | None = None


class UnitGroup(NamedTuple):
    title: str
    # The sector whose page its title links to, if any.
    sector: str
    units: tuple[Unit, ...]
    detail: str = ""


def map_page(view: HexConquestView, query: Mapping[str, str], records: Records) -> dict[str, object]:
    at = query.get("at", "")
    return {
        "at": at if at in view.game.ground.terrain else "",
        "tasks": [task for task in view.tasks if task.kind in _ON_THE_MAP],
        "notes": map_notes(view) if view.status == "setup" else [],
        "is_asked_only_to_move": _is_asked_only_to_move(view),
    }


def sector_page(view: HexConquestView, query: Mapping[str, str], records: Records) -> dict[str, object]:
    at = query.get("at", "")
    if at not in view.game.ground.terrain and not (at == RESERVE and view.me):
        at = ""
    moving_task = _moving_task(view)
    movable = move_form.movable(view, at) if moving_task else []
    return {
        "at": at,
        "sector": _shown_sector(view, at, movable) if at else None,
        "moving_task": moving_task,
        "move": move_form.opening(view, at) if movable else None,
        "is_asked_only_to_move": _is_asked_only_to_move(view),
    }


def army_page(view: HexConquestView, query: Mapping[str, str], records: Records) -> dict[str, object]:
    pools = view.game.fleets | view.game.applicants
    player, owners = whose_roster(view, query, pools)
    return {"player": player, "owners": owners, "pool": pools.get(player), "groups": list(_unit_groups(view, player))}


def _moving_task(view: HexConquestView) -> Task | None:
    return next((task for task in view.tasks if task.kind in _MOVING), None)


def _is_asked_only_to_move(view: HexConquestView) -> bool:
    return all(task.kind in _MOVING for task in view.asked)


def _shown_sector(view: HexConquestView, sector: str, movable: list[Unit]) -> ShownSector:
    world = view.game.world
    ground = view.game.ground
    if sector == RESERVE:
        reserves = {view.me or "": units_at(world, view.me or "", RESERVE)}
        return ShownSector("Off the map", None, _less_the_movable(view, reserves, movable), [], [])
    facts = list(_facts_about(view, sector))
    neighbours = sorted(ground.grid.neighbours[sector])
    if sector in world.battles:
        return ShownSector(f"Battle at {ground.name(sector)}", None, {}, facts, neighbours, world.battles[sector])
    if sector not in world.stacks:
        return ShownSector(ground.name(sector), None, {}, facts, neighbours)
    stack = world.stacks[sector]
    units = _less_the_movable(view, stack.forces, movable)
    return ShownSector(ground.name(sector), view.players[stack.owner], units, facts, neighbours)


def _less_the_movable(view: HexConquestView, forces: Forces, movable: list[Unit]) -> dict[Player, list[Unit]]:
    shown = {}
    for player, units in forces.items():
        if others := [unit for unit in units if player != view.me or unit not in movable]:
            shown[view.players[player]] = others
    return shown


def _facts_about(view: HexConquestView, sector: str) -> Iterator[str]:
    world = view.game.world
    ground = view.game.ground
    yield GROUND[ground.terrain[sector]]
    if sector not in ground.capacity:
        yield "impassable"
    elif sector in world.stacks:
        yield f"{world.stacks[sector].points:,} of {count(ground.capacity[sector], 'point')}"
    else:
        yield f"holds {count(ground.capacity[sector], 'point')}"
    if sector in ground.objectives:
        yield f"objective worth {ground.objectives[sector].value}"
    if sector in ground.gates:
        yield "gate"
    if sector in ground.lines_through:
        yield "rail"
    for player, home in world.homes.items():
        if home == sector:
            yield f"home of {view.players[player].name}"


def _unit_groups(view: HexConquestView, player: str) -> Iterator[UnitGroup]:
    world = view.game.world
    ground = view.game.ground
    for battle in world.battles.values():
        if player in battle.attacking:
            yield UnitGroup(f"Attacking {ground.name(battle.sector)}", battle.sector, battle.attack[player])
    for sector, units in sorted(sectors_of(world, player).items()):
        details = ["home"] if sector == world.homes[player] else []
        details.append(count(points_of(units), "point"))
        if allies := [view.players[each].name for each in world.stacks[sector].forces if each != player]:
            details.append(f"with {listed(allies)}")
        yield UnitGroup(ground.name(sector), sector, units, " · ".join(details))
    for rout in world.routs:
        if rout.player == player:
            yield UnitGroup(f"Retreating from {rout.sector}", "", rout.units)
    if reserves := world.reserves.get(player):
        can_be_moved = player == view.me and view.turn > 0
        yield UnitGroup("Off the map", RESERVE if can_be_moved else "", reserves)
