"""What the Now page, the desk and the battle sheet show of a battle."""

from typing import NamedTuple

from warroom.engine.sides import Sides
from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.working import Working
from warroom.rulesets.sector_war.rules.conquest import is_at_stake
from warroom.rulesets.sector_war.rules.fleets import commander_of, place_of, points_of
from warroom.rulesets.sector_war.rules.forces import PickForce, fielded_fleets, picked_by
from warroom.rulesets.sector_war.rules.outcomes import aftermath, outcome_of, workings_of
from warroom.rulesets.sector_war.rules.retreats import is_trapped
from warroom.rulesets.sector_war.rules.state import Battle, BattleReport, Clash, Fleet, World
from warroom.rulesets.sector_war.rules.unplayed import NotPlaying, Ready, absentees, characters_at_stake, ready_players
from warroom.rulesets.sector_war.rules.view import SectorWarView, me
from warroom.rulesets.sector_war.ui.common import Query, ShipLine, by_card, ship_line
from warroom.rulesets.sector_war.ui.report_facts import Fact, facts_of_report


def _sheet_address(battle: Battle) -> str:
    return f"sheet?at={battle.system or battle.id}"


class Corner(NamedTuple):
    """One party, as it stands before the game."""

    # The name of its side, if the campaign has sides.
    side: str
    names: str
    # None until someone on it has picked.
    points: int | None
    # A line for each player, such as "Picked · ready".
    statuses: list[str]


def corners(view: SectorWarView, battle: Battle) -> list[Corner]:
    world = view.game.world
    # Each line is about one player, so here an ally's readiness does not count.
    ready = ready_players(Sides(), battle, view.game.filings.get(battle.id))

    def status(player: str) -> str:
        text = "Picked" if player in battle.forces else "Picking"
        if player in ready:
            text += " · ready"
        elif player in absentees(battle):
            text += " · cannot play"
        return f"{view.players[player].name}: {text}" if battle.partners_of(player) else text

    found = []
    for party in battle.parties:
        units = picked_by(world, battle, party)
        points = points_of(world, units) if units else None
        found.append(Corner(str(view.sides.of(party[0]) or ""), view.names(party), points, list(map(status, party))))
    return found


class BattleCard(NamedTuple):
    """A battle that has no report yet, for one of its players."""

    sheet: str
    # Empty for a skirmish.
    system_name: str
    corners: list[Corner]
    limit: int
    # The names of the allies who share that limit.
    allies: str
    is_system_at_stake: bool
    has_picked: bool
    is_ready: bool
    has_answered: bool
    # The names of the others who have said that they cannot play, if no ally can stand in for them.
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
    is_ready = player in ready_players(view.sides, battle)
    absent_teams = [team for team in view.sides.teams_among(battle.players) if set(team) <= set(absentees(battle))]
    others_absent = [absentee for team in absent_teams if player not in team for absentee in team]
    labels: dict[str, str | None] = {}
    if has_picked:
        labels[PickForce.tag()] = "Change your force"
    # Picking a force says that one is ready. The button is then needed only to close a battle that another cannot play.
    if is_ready and not others_absent:
        labels[Ready.tag()] = None
    if player in absentees(battle):
        labels[NotPlaying.tag()] = None
    return BattleCard(
        sheet=_sheet_address(battle),
        system_name=place_of(world, battle),
        corners=corners(view, battle),
        limit=view.game.settings.battle_points,
        allies=view.names(battle.partners_of(player)) if view.sides else "",
        is_system_at_stake=not battle.is_skirmish and is_at_stake(view.game, battle.system, player),
        has_picked=has_picked,
        is_ready=is_ready,
        has_answered=player in battle.readiness,
        absentees=view.names(others_absent),
        why_no_report=task.withheld[0].sentence if has_picked and task.withheld else "",
        is_trapped=is_trapped(view.game, battle, player),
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
    return ReportCard(aftermath(view, outcome), facts, workings_of(view.game, view.players, outcome))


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
    address: str
    # Empty for a skirmish.
    system_name: str
    corners: list[Corner]
    # Only of those who have picked.
    fleets: list[FleetOnSheet]
    # The viewer's task to play it and its card, if they have one.
    task: Task | None
    card: BattleCard | None


def build_sheet_page(view: SectorWarView, query: Query) -> SheetPage | None:
    """Gives None if the address names neither a skirmish nor a system in which a battle is on."""
    world = view.game.world
    at = query.get("at", "")
    battle = world.clashes[at].battle if at in world.clashes else world.skirmishes.get(at)
    if battle is None:
        return None
    fleets = [
        _fleet_on_sheet(world, view.players[player], fleet)
        for player, fielded in fielded_fleets(view.game, battle).items()
        if player in battle.forces
        for fleet in fielded
    ]
    task = next((task for task in view.tasks if task.kind == "battle" and task.subject == battle.id), None)
    card = battle_card(view, task) if task else None
    return SheetPage(_sheet_address(battle), place_of(world, battle), corners(view, battle), fleets, task, card)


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
    parties: str
    system_name: str
    battles_to_come: int
    stage: str


def clash_lines(view: SectorWarView) -> list[ClashLine]:
    world = view.game.world
    lines = []
    for system, clash in world.clashes.items():
        address = _sheet_address(clash.battle) if clash.battle else "map"
        parties = " v ".join(map(view.names, clash.battle.parties if clash.battle else clash.parties))
        lines.append(ClashLine(address, parties, world.chart.name(system), len(clash.queue), _stage(view, clash)))
    for skirmish in world.skirmishes.values():
        parties = " v ".join(map(view.names, skirmish.parties))
        lines.append(ClashLine(_sheet_address(skirmish), parties, "A skirmish", 0, _stage_of_battle(view, skirmish)))
    return lines


def _stage(view: SectorWarView, clash: Clash) -> str:
    if clash.routs:
        return "Retreating"
    return _stage_of_battle(view, clash.battle) if clash.battle else "Forming"


def _stage_of_battle(view: SectorWarView, battle: Battle) -> str:
    filing = view.game.filings.get(battle.id)
    if filing is None:
        return "To be fought"
    return "Disputed" if filing.disputer else "Reported"
