"""The map during set-up (AR-1): generated for those who have joined, or drawn by the gamesmaster."""

from collections import Counter
from random import Random
from typing import Annotated

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.text import quoted
from warroom.kit.lobby import FEWEST_PLAYERS
from warroom.kit.maps import Maps
from warroom.rulesets.sector_war.rules.events.setup import MapDrawn
from warroom.rulesets.sector_war.rules.lobby import starters
from warroom.rulesets.sector_war.rules.map_generator import generate_map
from warroom.rulesets.sector_war.rules.sector_map import SectorDrawing, SectorMap, System
from warroom.rulesets.sector_war.rules.state import SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


def drawing_of(world: World) -> SectorDrawing:
    """Gives the map as its editor takes it."""
    chart = world.chart
    systems = tuple(
        System(place.name, place.x, place.y, sector in chart.home_sectors, sector, place.id in world.depots)
        for place, sector in zip(chart.graph.places, chart.sectors, strict=True)
    )
    lanes = tuple((int(start), int(end)) for start, end in chart.graph.routes)
    return SectorDrawing(systems, lanes, (), chart.graph.backdrop)


def _use_drawing(world: World, drawing: SectorDrawing) -> None:
    world.chart = SectorMap.of(drawing)
    world.depots = [str(number) for number, system in enumerate(drawing.places, 1) if system.depot]


class SetMap(Action, frozen=True, tag="set_map"):
    """The map then stays as it is when players join."""

    label = "Edit the map"
    map: Annotated[SectorDrawing, about("Map")]

    def check(self, view: SectorWarView, subject: str) -> None:
        self.map.check("AR-1")
        if self.map.gates:
            raise Refusal("A sector map has lanes, but no gates.", "AR-1")
        namesakes = Counter(system.name.casefold() for system in self.map.places)
        for system in self.map.places:
            if namesakes[system.name.casefold()] > 1:
                raise Refusal(f"Two systems are called {quoted(system.name)}.", "AR-1")

    def apply(self, context: Context[SectorWar]) -> None:
        world = context.game.world
        context.game.mark_map_as_drawn()
        _use_drawing(world, self.map)
        drawn = MapDrawn(
            systems=len(self.map.places),
            homes=len(world.chart.home_sectors),
            depots=len(world.depots),
            players=len(context.campaign.present),
        )
        context.emit(drawn)


class SectorMaps(Maps[SectorWar]):
    edit_action = SetMap

    def generate(self, context: Context[SectorWar], players: int, random: Random) -> None:
        _use_drawing(context.game.world, generate_map(players, random))

    def needs_editing(self, campaign: Campaign[SectorWar]) -> bool:
        world = campaign.game.world
        players = len(starters(world))
        return players >= FEWEST_PLAYERS and not world.chart.has_homes_for(players)
