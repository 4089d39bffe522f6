"""Before the start: the chart, who begins as a rebel, and the tables, which can be edited later too."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import asdict, replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import Field, about
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import count
from warroom.kit.board import Graph
from warroom.kit.muster import FEWEST_PLAYERS, keep_starts_equal
from warroom.kit.rolls import seeded
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy.rules import chart_generator
from warroom.rulesets.galaxy.rules.knowledge import RESULTS, brief, survey
from warroom.rulesets.galaxy.rules.settings import Defences, HouseRules, MissionLimits, Missions, Worlds
from warroom.rulesets.galaxy.rules.starts import shortage, spread_starts
from warroom.rulesets.galaxy.rules.state import HOME, Fleet, Galaxy, Planet
from warroom.rulesets.galaxy.rules.view import GalaxyView


class Start(Action, frozen=True, tag="start"):
    label = "Start the campaign"
    warning = "Start now? The chart is then fixed, and the join link closes."

    def apply(self, context: Context[Galaxy]) -> None:
        context.campaign.status = "running"


class Redraw(Action, frozen=True, tag="redraw"):
    label = "Roll another chart"

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.chart, context.game.starts, context.game.is_chart_edited = Graph(), (), False
        context.log("The gamesmaster rolled another chart.", "GX-1")


class SetChart(Action, frozen=True, tag="set_map"):
    """The chart then stays as it is when players join. If it has no starts, they are spread out in secret."""

    label = "Edit the chart"
    map: Annotated[Drawing, about("Chart")]

    def check(self, view: GalaxyView, subject: str) -> None:
        self.map.check("GX-1")

    def apply(self, context: Context[Galaxy]) -> None:
        game = context.game
        game.chart, game.starts, game.is_chart_edited = self.map.chart, self.map.starts, True
        starts = f", and {count(len(game.starts), 'start')} that the gamesmaster chose" if game.starts else ""
        text = f"The chart has {count(len(game.chart.places), 'location')}{starts}."
        context.log(f"{text} {shortage(game.chart, game.starts, len(game.fleets))}".strip(), "GX-1")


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
        context.log("The gamesmaster edited the tables. The rulebook shows them, and they apply from now on.", "GX-3")


class ChooseRole(Action, frozen=True, tag="choose_role"):
    label = "Choose how to begin"
    rebel: Annotated[bool, about("As a rebel", "With no home planet and no penalty.")] = False

    def apply(self, context: Context[Galaxy]) -> None:
        context.game.fleets[context.player_id].status = "rebel" if self.rebel else "empire"
        context.log(f"{context.player} will begin {'as a rebel' if self.rebel else 'with a home planet'}.", "GX-30")


def prepare(context: Context[Galaxy]) -> None:
    """Keeps a chart ready for those who have joined."""
    game = context.game
    for player in context.campaign.present:
        game.fleets.setdefault(player, Fleet([]))
    if not game.is_chart_edited and len(game.starts) != len(game.fleets) and len(game.fleets) >= FEWEST_PLAYERS:
        game.charts_drawn += 1
        random = seeded(context, f"chart {game.charts_drawn}")
        game.chart, game.starts = chart_generator.draw(len(game.fleets), game.settings.locations_each, random)


def begin(context: Context[Galaxy]) -> None:
    """Deals out the starts, and fixes the target (GX-1, GX-31)."""
    game, rules = context.game, context.game.settings
    starts = list(game.starts or spread_starts(game.chart, len(game.fleets), seeded(context, "starts")))
    game.turn = 1
    locations = len(game.chart.places)
    game.target = rules.target or max(
        rules.home_cp + 1, -(-locations * rules.target_percent // (100 * len(game.fleets)))
    )
    context.log(
        f"The campaign has begun, on {count(locations, 'location')}. {game.target} CP wins.", "GX-31", loud=True
    )
    for player, fleet in game.fleets.items():
        if fleet.status == "rebel" and sum(each.status == "empire" for each in game.fleets.values()) < FEWEST_PLAYERS:
            fleet.status = "empire"
            context.log(
                f"The campaign needs two empires, so {context.players[player]} has a home planet after all.", "GX-30"
            )
        fleet.path = [starts.pop(context.dice.roll(f"start {player}", len(starts)) - 1)]
        if fleet.status == "empire":
            game.planets[fleet.location] = Planet(HOME, rules.home_cp, owner=player)
    for player, fleet in game.fleets.items():
        seen = survey(context, player, fleet.location, RESULTS)
        brief(
            context, [player], f"{context.players[player]} starts at {game.chart.by_id[fleet.location]}: {seen}", "GX-1"
        )


def tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    game, owners = campaign.game, (GAMESMASTER,)
    if campaign.status == "setup":
        if len(game.fleets) >= FEWEST_PLAYERS and not shortage(game.chart, game.starts, len(game.fleets)):
            yield Task(id="start", title="Start the campaign", owners=owners, offers=(Start,), default=Start())
        offers = (SetChart, Redraw) if game.chart.places else (SetChart,)
        loss = Caution(Redraw, "Roll another chart? The one that you drew or edited is lost, with its starts.")
        warnings = (loss,) if game.is_chart_edited else ()
        yield Task(id="chart", title="The chart", owners=owners, offers=offers, warnings=warnings, waits=False)
        for player in game.fleets if game.settings.rebels == "on" else ():
            yield Task(id=f"role-{player}", title="Your role", owners=(player,), offers=(ChooseRole,), waits=False)
    yield Task(id="tables", title="The tables", owners=owners, offers=(EditTables,), waits=False)


def before_new_rules(game: Galaxy, changing: Sequence[Field]) -> None:
    keep_starts_equal(changing, "rebels", entered=any(fleet.status == "rebel" for fleet in game.fleets.values()))
    if not game.is_chart_edited and any(field.attribute == "locations_each" for field in changing):
        game.starts = ()
