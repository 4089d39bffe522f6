"""Before the start: the chart, who begins as a rebel, and the tables, which can be edited later too."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Annotated

from msgspec.structs import asdict, replace

from warroom.club.sides import fix_sides
from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import Field, about
from warroom.engine.parts import Part
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.kit.board import Graph
from warroom.kit.lobby import FEWEST_PLAYERS, keep_starts_equal
from warroom.kit.rolls import pick_at_random, seeded
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.rules import chart_generator, knowledge
from warroom.rulesets.galaxy.rules.empire import empires
from warroom.rulesets.galaxy.rules.events.setup import (
    CampaignBegan,
    ChartEdited,
    ChartRedrawn,
    RoleChosen,
    RoleOverruled,
    TablesEdited,
)
from warroom.rulesets.galaxy.rules.settings import Defences, HouseRules, MissionLimits, Missions, Worlds
from warroom.rulesets.galaxy.rules.starts import place_fleet, room_for_players, show_start, spread_starts
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView


class Start(Action, frozen=True, tag="start"):
    label = "Start the campaign"
    warning = "Start now? The chart is then fixed, and the join link closes."

    def apply(self, context: Context[Galaxy]) -> None:
        fix_sides(context, list(context.game.fleets))
        context.campaign.status = "running"


class Redraw(Action, frozen=True, tag="redraw"):
    label = "Roll another chart"

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        game.chart = Graph()
        game.starts = ()
        game.is_chart_edited = False
        context.emit(ChartRedrawn())


class SetChart(Action, frozen=True, tag="set_map"):
    """The chart then stays as it is when players join. If it has no starts, they are spread out in secret."""

    label = "Edit the chart"
    map: Annotated[Drawing, about("Chart")]

    def check(self, view: GalaxyView, subject: str) -> None:
        self.map.check("GX-1")

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        game.chart = self.map.chart
        game.starts = self.map.starts
        game.is_chart_edited = True
        context.emit(ChartEdited(len(game.chart.places), len(game.starts), len(game.fleets)))


class EditTables(Action, frozen=True, tag="edit_tables"):
    """Planets that have been rolled, and missions that have been set, stay as they are."""

    label = "Edit the tables"
    worlds: Worlds
    missions: Missions
    self_defence: Defences
    mission_limits: MissionLimits = ""

    def _applied_to(self, rules: HouseRules) -> HouseRules:
        return replace(rules, **asdict(self))

    def check(self, view: GalaxyView, subject: str) -> None:
        self._applied_to(view.game.settings).check()

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.settings = self._applied_to(context.game.settings)
        context.emit(TablesEdited())


class ChooseRole(Action, frozen=True, tag="choose_role"):
    label = "Choose how to begin"
    rebel: Annotated[bool, about("As a rebel", "With no home planet and no penalty.")] = False

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.fleets[context.player_id].status = "rebel" if self.rebel else "empire"
        context.emit(RoleChosen(context.player, self.rebel))


class Setup(Part[Galaxy]):
    """It stands in for the kit's lobby, since a Galaxy player is dealt a fleet and enters nothing."""

    actions = (Start, Redraw, SetChart, EditTables, ChooseRole)

    def prepare(self, context: Context[Galaxy]) -> None:
        """Keeps a fleet for each who has joined, and a chart with a start for each fleet."""
        game = context.game
        for player in context.campaign.present:
            game.fleets.setdefault(player, Fleet(path=[]))
        players = len(game.fleets)
        if game.is_chart_edited or players < FEWEST_PLAYERS or players == len(game.starts):
            return
        game.charts_drawn += 1
        random = seeded(context, f"chart {game.charts_drawn}")
        game.chart, game.starts = chart_generator.draw(players, game.settings.locations_each, random)

    def tasks(self, campaign: Campaign[Galaxy]) -> Iterator[Task]:
        if campaign.status == "setup":
            yield from _tasks_before_the_start(campaign.game)
        yield Task(key=TaskKey("tables"), title="The tables", owners=(GAMESMASTER,), offers=(EditTables,), waits=False)

    def why_over(self, view: GalaxyView, key: TaskKey) -> str:
        return "the campaign has started" if view.turn and key.kind in ("start", "chart", "role") else ""

    def before_new_rules(self, game: Galaxy, changing: Sequence[Field]) -> None:
        if any(fleet.status == "rebel" for fleet in game.fleets.values()):
            keep_starts_equal(changing, ["rebels"])
        if not game.is_chart_edited and any(field.attribute == "locations_each" for field in changing):
            # With no starts, `prepare` draws a chart of the new size.
            game.starts = ()


def _tasks_before_the_start(game: Galaxy) -> Iterator[Task]:
    if game.sides.have_foes(game.fleets) and len(game.fleets) <= room_for_players(game.chart, game.starts):
        key = TaskKey("start")
        yield Task(key=key, title="Start the campaign", owners=(GAMESMASTER,), offers=(Start,), default=Start())
    loss = Caution(Redraw, "Roll another chart? The one that you drew or edited is lost, with its starts.")
    yield Task(
        key=TaskKey("chart"),
        title="The chart",
        owners=(GAMESMASTER,),
        offers=(SetChart, Redraw) if game.chart.places else (SetChart,),
        warnings=(loss,) if game.is_chart_edited else (),
        waits=False,
    )
    if game.settings.rebels == "on":
        for player in game.fleets:
            key = TaskKey("role", player=player)
            yield Task(key=key, title="Your role", owners=(player,), offers=(ChooseRole,), waits=False)


def begin_campaign(context: Context[Galaxy]) -> None:
    """Fixes the target, and deals out the starts (GX-1, GX-31)."""
    game = context.game
    game.target = game.settings.target or _usual_target(game)
    context.emit(CampaignBegan(len(game.chart.places), game.target, has_sides=bool(game.sides)))
    starts = list(game.starts or spread_starts(game.chart, len(game.fleets), seeded(context, "starts")))
    for player, fleet in game.fleets.items():
        if fleet.status == "rebel" and _is_empire_needed(game, player):
            fleet.status = "empire"
            context.emit(RoleOverruled(context.players[player]))
        start = pick_at_random(context, starts, f"start {player}")
        starts.remove(start)
        place_fleet(game, player, start)
    for player in game.fleets:
        show_start(context, player, knowledge.RESULTS)


def _is_empire_needed(game: Galaxy, rebel: str) -> bool:
    """Whether no two empires are foes yet, and that player's would be their side's first (GX-30)."""
    so_far = empires(game)
    return not game.sides.have_foes(so_far) and all(game.sides.are_foes(rebel, player) for player in so_far)


def _usual_target(game: Galaxy) -> int:
    rules = game.settings
    target = ceil(len(game.chart.places) * rules.target_percent / (100 * len(game.fleets)))
    return max(target, rules.home_cp + 1)
