"""What the cards of tasks show, on the Now page, the desk and the map."""

from typing import NamedTuple

from warroom.engine.state import Player
from warroom.engine.tasks import Task
from warroom.engine.working import Working
from warroom.rulesets.hex_conquest.rules import map_checks
from warroom.rulesets.hex_conquest.rules.advancements import Improvement, improvement
from warroom.rulesets.hex_conquest.rules.armies import NO_ROOM, has_room_for_a_latecomer
from warroom.rulesets.hex_conquest.rules.battle_results import verdict
from warroom.rulesets.hex_conquest.rules.forces import excess_in, is_friendly, sectors_of
from warroom.rulesets.hex_conquest.rules.one_battle import is_busy
from warroom.rulesets.hex_conquest.rules.orders import Cancel, describe_order
from warroom.rulesets.hex_conquest.rules.retreats import holds_them_all, refuges, where_all_go
from warroom.rulesets.hex_conquest.rules.state import Battle, Rout
from warroom.rulesets.hex_conquest.rules.units import points_of
from warroom.rulesets.hex_conquest.rules.view import HexConquestView, queued_units
from warroom.rulesets.hex_conquest.ui import consequences
from warroom.rulesets.hex_conquest.ui.move_form import movable, opening

_MOST_STACKS = 6
_MOST_BATTLES = 20


class ReadyStack(NamedTuple):
    sector: str
    points: int
    faces_enemy: bool
    faces_objective: bool
    # How many sectors next to it are not friendly.
    exits: int


class MarchOption(NamedTuple):
    """A stack that could make a forced march, and the weakest of the sectors that it could attack."""

    sector: str
    points: int
    place: str
    defence: int


class FiledReport(NamedTuple):
    consequences: list[str]
    # What it changes in the report that it corrects.
    corrections: list[str]
    losses: tuple[Working, ...]


class BattleRow(NamedTuple):
    sector: str
    place: str
    attackers: str
    defenders: str
    status: str


class WholeRetreat(NamedTuple):
    sector: str
    # Such as "to 0305, and some spill out".
    words: str


def map_notes(view: HexConquestView) -> list[str]:
    """Says what is amiss with the map under the present house rules."""
    ground = view.game.ground
    if faults := list(map_checks.faults(ground)):
        return [*faults, "The campaign cannot start until the map is edited, or the house rules are changed back."]
    return [str(warning) for warning in map_checks.warnings(ground, len(view.present))]


def why_not_admitted(view: HexConquestView, task: Task) -> str:
    """Says why a latecomer cannot be let in, on their own card and the gamesmaster's; or gives ""."""
    is_about_a_latecomer = task.kind == "admit" or (task.kind == "fleet" and view.me in view.game.applicants)
    if is_about_a_latecomer and not has_room_for_a_latecomer(view.game, view.game.fleets):
        return NO_ROOM
    return ""


def ready_stacks(view: HexConquestView) -> list[ReadyStack]:
    """Picks the few likeliest to move: those beside an enemy, then beside an objective, then beside open ground."""
    world = view.game.world
    ground = view.game.ground
    queued = queued_units(view)
    stacks = []
    for sector in sorted(sectors_of(world, view.me or "")):
        units = [unit for unit in movable(view, sector) if unit.id not in queued]
        if not units:
            continue
        beyond = [each for each in ground.neighbours[sector] if not is_friendly(view.game, view.me or "", each)]
        faces_enemy = any(each in world.stacks for each in beyond)
        faces_objective = any(each in ground.objectives for each in beyond)
        stacks.append(ReadyStack(sector, points_of(units), faces_enemy, faces_objective, len(beyond)))
    stacks.sort(key=lambda stack: (stack.faces_enemy, stack.faces_objective, stack.exits), reverse=True)
    return stacks[:_MOST_STACKS]


def queued_moves(view: HexConquestView) -> dict[str, str]:
    """Describes each of the viewer's queued moves, by the value that cancels it."""
    return dict(Cancel.choices(view, "")["waiting"].labels)


def march_options(view: HexConquestView) -> list[MarchOption]:
    """Picks the viewer's strongest few stacks."""
    game = view.game
    stacks = game.world.stacks
    options = []
    for sector in sorted(sectors_of(game.world, view.me or "")):
        form = opening(view, sector)
        if form.destinations:
            weakest = min((each.sector for each in form.destinations), key=lambda to: stacks[to].points)
            points = points_of(chip.unit for chip in form.chips if chip.is_ticked)
            options.append(MarchOption(sector, points, game.ground.name(weakest), stacks[weakest].points))
    return sorted(options, key=lambda option: -option.points)[:_MOST_STACKS]


def has_their_battle(view: HexConquestView) -> bool:
    """Whether the viewer has the one battle that they may fight this turn."""
    return is_busy(view.game, view.me or "")


def allies_orders(view: HexConquestView) -> dict[Player, list[str]]:
    """Describes the sealed deployment or the queued moves of each of the viewer's allies who has any."""
    game = view.game
    orders = {}
    for ally in view.sides.allies(view.me or ""):
        if ally in game.sealed_plans:
            sectors = ", ".join(lot.sector for lot in game.sealed_plans[ally])
            orders[view.players[ally]] = [f"Deploys in {sectors}" if sectors else "Deploys around home"]
        elif ally in game.queued:
            orders[view.players[ally]] = [describe_order(game, order) for order in game.queued[ally]]
    return orders


def filed_report(view: HexConquestView, battle_id: str) -> FiledReport:
    battle = view.game.world.battle(battle_id)
    filing = view.game.filings[battle_id]
    report = filing.report
    if report is None:
        return FiledReport([], [], ())
    corrections = []
    if filing.previous and filing.previous.report:
        corrections = list(consequences.of_correction(view, battle, filing.previous.report, report))
    losses = verdict(view.game, battle, report, view.players).workings
    return FiledReport(list(consequences.of_report(view, battle, report)), corrections, losses)


def battle_rows(view: HexConquestView) -> list[BattleRow]:
    return [
        BattleRow(
            battle.sector,
            view.game.ground.name(battle.sector),
            view.names(battle.attacking),
            view.names(battle.defending),
            _status(view, battle),
        )
        for battle in view.game.world.battles_in_order()[:_MOST_BATTLES]
    ]


def _status(view: HexConquestView, battle: Battle) -> str:
    if battle.result:
        return "Decided"
    if battle.id in view.game.filings:
        return "Reported"
    return "To be fought" if battle.has_final_forces else "Forming"


def whole_retreat(view: HexConquestView, rout: Rout) -> WholeRetreat:
    """Suggests the best refuge that holds them all, or else the best."""
    options = refuges(view.game, rout)
    sector = next((each for each in options if holds_them_all(view.game, rout, each)), options[0])
    return WholeRetreat(sector, where_all_go(view.game, rout, sector))


def points_to_spill(view: HexConquestView, task: Task) -> int:
    return excess_in(view.game, task.subject)


def claimed_improvement(view: HexConquestView, task: Task) -> Improvement | None:
    return improvement(view.game, view.game.world.advancements[task.subject])
