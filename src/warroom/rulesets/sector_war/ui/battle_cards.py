"""What the Now page, the desk and the battle sheet show of a battle."""

from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.working import Working
from warroom.rulesets.sector_war.rules.fleets import commander_of, points_of
from warroom.rulesets.sector_war.rules.forces import PickForce, fielded_fleets, picked_by
from warroom.rulesets.sector_war.rules.outcomes import outcome_of, where_losers_go, workings_of
from warroom.rulesets.sector_war.rules.retreats import is_trapped
from warroom.rulesets.sector_war.rules.state import Battle, BattleReport, Clash, Fleet, World
from warroom.rulesets.sector_war.rules.unplayed import NotPlaying, Ready, absentees, characters_at_stake, ready_players
from warroom.rulesets.sector_war.rules.view import SectorWarView, me
from warroom.rulesets.sector_war.ui.common import Query, ShipLine, by_card, ship_line
from warroom.rulesets.sector_war.ui.report_facts import Fact, facts_of_report


class Corner(NamedTuple):
    """One side, as it stands before the game."""

    names: str
    # None until someone on it has picked.
    points: int | None
    # A line for each player, such as "Picked · ready".
    statuses: list[str]


def corners(view: SectorWarView, battle: Battle) -> list[Corner]:
    world = view.game.world
    ready = ready_players(battle, view.game.filings.get(battle.id))

    def status(player: str) -> str:
        text = "Picked" if player in battle.forces else "Picking"
        if player in ready:
            text += " · ready"
        elif player in battle.readiness:
            text += " · cannot play"
        return f"{view.players[player].name}: {text}" if battle.partners_of(player) else text

    found = []
    for side in battle.sides:
        units = picked_by(world, battle, side)
        found.append(Corner(view.names(side), points_of(world, units) if units else None, list(map(status, side))))
    return found


class BattleCard(NamedTuple):
    """A battle that has no report yet, for one of its players."""

    system: str
    system_name: str
    corners: list[Corner]
    limit: int
    has_picked: bool
    is_ready: bool
    has_answered: bool
    # The names of the others who have said that they cannot play.
    absentees: str
    # Why the viewer cannot report yet, once they have picked their own force.
    why_no_report: str
    is_trapped: bool
    characters_at_stake: list[str]
    # By tag, the buttons that are renamed, or with None left out.
    labels: dict[str, str | None]


def battle_card(view: SectorWarView, task: Task) -> BattleCard:
    world = view.game.world
    player = me(view)
    battle = view.game.battle(task.subject)
    has_picked = player in battle.forces
    is_ready = player in ready_players(battle)
    others_absent = [absentee for absentee in absentees(battle) if absentee != player]
    labels: dict[str, str | None] = {}
    if has_picked:
        labels[PickForce.tag()] = "Change your force"
    # Picking a force says that one is ready. The button is then needed only to close a battle that another cannot play.
    if is_ready and not others_absent:
        labels[Ready.tag()] = None
    if player in absentees(battle):
        labels[NotPlaying.tag()] = None
    return BattleCard(
        system=battle.system,
        system_name=world.chart.name(battle.system),
        corners=corners(view, battle),
        limit=view.game.settings.battle_points,
        has_picked=has_picked,
        is_ready=is_ready,
        has_answered=player in battle.readiness,
        absentees=view.names(others_absent),
        why_no_report=task.withheld[0].sentence if has_picked and task.withheld else "",
        is_trapped=is_trapped(world, battle, player),
        characters_at_stake=characters_at_stake(world, battle, player),
        labels=labels,
    )


class ReportCard(NamedTuple):
    aftermath: str
    facts: tuple[Fact, ...]
    workings: tuple[Working, ...]


def report_card(view: SectorWarView, battle_id: str) -> ReportCard:
    """Spells out a filed report, for whoever must confirm or settle it."""
    battle = view.game.battle(battle_id)
    filing = view.game.filings[battle_id]
    report = filing.report or BattleReport()
    replaced = filing.previous.report if filing.previous else None
    outcome = outcome_of(view.game, battle, report)
    facts = facts_of_report(view, outcome, replaced)
    return ReportCard(where_losers_go(view, outcome), facts, workings_of(view.game, view.players, outcome))


class SquadronLine(NamedTuple):
    name: str
    copies: int
    points: int


class FleetOnSheet(NamedTuple):
    player: Player
    name: str
    # Empty if none serves.
    commander: str
    ships: list[ShipLine]
    squadrons: list[SquadronLine]


class SheetPage(NamedTuple):
    system: str
    system_name: str
    corners: list[Corner]
    # Only of those who have picked.
    fleets: list[FleetOnSheet]
    # The viewer's task to play it and its card, if they have one.
    task: Task | None
    card: BattleCard | None


def build_sheet_page(view: SectorWarView, query: Query) -> SheetPage | None:
    """Gives None if no battle is on in the system that the address names."""
    world = view.game.world
    clash = world.clashes.get(query.get("at", ""))
    if clash is None or clash.battle is None:
        return None
    battle = clash.battle
    fleets = [
        _fleet_on_sheet(world, view.players[player], fleet)
        for player, fielded in fielded_fleets(view.game, battle).items()
        if player in battle.forces
        for fleet in fielded
    ]
    task = next((task for task in view.tasks if task.kind == "battle" and task.subject == battle.id), None)
    card = battle_card(view, task) if task else None
    return SheetPage(battle.system, world.chart.name(battle.system), corners(view, battle), fleets, task, card)


def _fleet_on_sheet(world: World, player: Player, fleet: Fleet) -> FleetOnSheet:
    commander = commander_of(world, fleet)
    return FleetOnSheet(
        player,
        fleet.name,
        commander=world.cards[commander.card].name if commander else "",
        ships=[ship_line(world, ship) for ship in fleet.ships],
        squadrons=[
            SquadronLine(world.cards[card].name, len(group), points_of(world, group))
            for card, group in by_card(fleet.squadrons).items()
        ],
    )


class ClashLine(NamedTuple):
    address: str
    sides: str
    system_name: str
    battles_to_come: int
    stage: str


def clash_lines(view: SectorWarView) -> list[ClashLine]:
    world = view.game.world
    lines = []
    for system, clash in world.clashes.items():
        address = f"sheet?at={system}" if clash.battle else "map"
        sides = " v ".join(map(view.names, clash.battle.sides if clash.battle else clash.sides))
        lines.append(ClashLine(address, sides, world.chart.name(system), len(clash.queue), _stage(view, clash)))
    return lines


def _stage(view: SectorWarView, clash: Clash) -> str:
    if clash.routs:
        return "Retreating"
    if clash.battle is None:
        return "Forming"
    filing = view.game.filings.get(clash.battle.id)
    if filing is None:
        return "To be fought"
    return "Disputed" if filing.disputer else "Reported"
