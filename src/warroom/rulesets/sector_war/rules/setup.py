"""Before the start: the map (AR-1), a faction, and saying that an armada is ready (AR-2)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import Field, about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.tasks import Caution, Task, Withheld
from warroom.engine.text import count, listed, plain, quoted
from warroom.kit import muster
from warroom.kit.drawing import Regenerate, chance_for_a_new_map
from warroom.kit.muster import keep_starts_equal
from warroom.rulesets.sector_war.rules import purchases, transfers
from warroom.rulesets.sector_war.rules.cards import is_for_hire, is_playable
from warroom.rulesets.sector_war.rules.fleet_import import Commission
from warroom.rulesets.sector_war.rules.fleets import everything_in, points_of
from warroom.rulesets.sector_war.rules.sector_map import Chart, SectorDrawing, System, generate
from warroom.rulesets.sector_war.rules.state import Armada, Position, SectorWar, World
from warroom.rulesets.sector_war.rules.view import SectorWarView


def playable(position: Position) -> list[str]:
    return [name for name, standing in position.world.factions.items() if is_playable(standing, position.settings)]


class Enlist(Action, frozen=True, tag="enlist"):
    label = "Choose your faction"
    faction: Annotated[str, one_of("factions", "Faction")]

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world, armada = view.game.world, view.game.world.armadas.get(view.me or "")
        owned = {world.cards[unit.card].faction for unit in everything_in(armada.fleets if armada else ())}
        is_bound = any(not is_for_hire(world.factions.get(faction), view.game.settings) for faction in owned)
        factions = [armada.faction] if armada and is_bound else playable(view.game)
        hints = {name: f"A {world.factions[name]} faction" for name in factions}

        def why_not(name: str) -> str:
            if is_bound:
                return "Remove your own faction's cards from your armada before you change sides."
            return f"{quoted(name)} is not played in this campaign; try {listed(factions, 'or')}."

        return {"factions": Choices({name: name for name in factions}, why_not, "AR-4", hints)}

    def apply(self, context: Context[SectorWar]) -> None:
        _enlist(context, context.player_id, self.faction)


def _enlist(context: Context[SectorWar], player: str, faction: str) -> None:
    world, rules = context.game.world, context.game.settings
    if player not in world.armadas:
        world.armadas[player] = Armada("", rules.credits)
        world.armadas[player].book("At the start", rules.starting_cp)
    # What they typed on joining is kept, unless it was this choice.
    if context.players[player].faction in ("", world.armadas[player].faction):
        context.players[player] = replace(context.players[player], faction=faction)
    world.armadas[player].faction = faction
    context.log(f"{context.players[player]} takes command for {faction}.", "AR-2")


class Muster(Action, frozen=True, tag="muster"):
    """You can go on changing it until the campaign starts."""

    label = "My armada is ready"

    def apply(self, context: Context[SectorWar]) -> None:
        fleets = context.game.world.armadas[context.player_id].fleets
        points = _armada_points(context.game.world, context.player_id)
        muster.enter(context, points, f"{count(len(fleets), 'fleet')}, {points:,} points", "AR-3")


def _armada_points(world: World, player: str) -> int:
    return points_of(world, everything_in(world.armadas[player].fleets))


def starters(world: World) -> list[str]:
    """List those who would begin the campaign: everyone with a ship, whether or not they have said so (CO-2)."""
    return [player for player, armada in world.armadas.items() if armada.fleets]


class Start(muster.Start, frozen=True, tag="start"):
    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        playing = starters(view.game.world)
        sentences = ["Start now? The map is then fixed, and the join link closes."]
        if unready := [player for player in playing if player not in view.game.fleets]:
            sentences.append(f"Not marked ready, but taking part with what they have bought: {view.names(unready)}.")
        if left_out := [player for player in view.present if player not in playing]:
            sentences.append(f"Left out with no ship, but free to join late: {view.names(left_out)}.")
        return plain(" ".join(sentences))

    def apply(self, context: Context[SectorWar]) -> None:
        game = context.game
        for player in starters(game.world):
            if player not in game.fleets:
                game.fleets[player] = _armada_points(game.world, player)
                context.log(f"{context.players[player]} begins with the armada that they have bought so far.", "CO-2")
        super().apply(context)


def drawing_of(world: World) -> SectorDrawing:
    chart = world.chart
    places = tuple(
        System(place.name, place.x, place.y, sector in chart.home_sectors, sector, place.id in world.depots)
        for place, sector in zip(chart.graph.places, chart.sectors, strict=True)
    )
    routes = tuple((int(one), int(other)) for one, other in chart.graph.routes)
    return SectorDrawing(places, routes, (), chart.graph.backdrop)


def _use(world: World, drawing: SectorDrawing) -> None:
    world.chart = Chart.of(drawing)
    world.depots = [str(number) for number, place in enumerate(drawing.places, 1) if place.depot]


class SetMap(Action, frozen=True, tag="set_map"):
    """The map then stays as it is when players join."""

    label = "Edit the map"
    map: Annotated[SectorDrawing, about("Map")]

    def check(self, view: SectorWarView, subject: str) -> None:
        self.map.check("AR-1")
        if self.map.gates:
            raise Refusal("A sector map has lanes, but no gates.", "AR-1")
        names = [place.name.casefold() for place in self.map.places]
        if twice := next((place.name for place in self.map.places if names.count(place.name.casefold()) > 1), None):
            raise Refusal(f"Two systems are called {quoted(twice)}.", "AR-1")

    def apply(self, context: Context[SectorWar]) -> None:
        world, context.game.generated_for = context.game.world, None
        _use(world, self.map)
        homes, depots = count(len(world.chart.home_sectors), "home sector"), count(len(world.depots), "depot")
        text = f"The map has {count(len(self.map.places), 'system')}, {homes} and {depots}."
        context.log(f"{text} {world.chart.shortage(len(context.campaign.present))}".strip(), "AR-1")


def prepare(context: Context[SectorWar]) -> None:
    """Keeps a map ready for those who have joined, and takes a faction typed on joining as chosen."""
    game = context.game
    if random := chance_for_a_new_map(context):
        _use(game.world, generate(game.generated_for or 0, random))
    factions = {name.casefold(): name for name in playable(game)}
    for player in [context.players[each] for each in context.campaign.present]:
        if player.id not in game.world.armadas and player.faction.casefold() in factions:
            _enlist(context, player.id, factions[player.faction.casefold()])
    forget_empty_armadas(game)


def forget_empty_armadas(game: SectorWar) -> None:
    """Someone who takes back every ship is not ready after all."""
    for roll in (game.fleets, game.applicants):
        for player in [each for each in roll if each not in game.world.order and not game.world.armadas[each].fleets]:
            del roll[player]


def _fitting_out(game: SectorWar, task: Task) -> Task:
    armada, player = game.world.armadas.get(task.owners[0]), task.owners[0]
    if armada is None:
        return replace(task, offers=(Enlist,))
    offers = (*purchases.ACTIONS, Commission, *transfers.ACTIONS, Enlist)
    if not armada.fleets:
        return replace(task, offers=offers, withheld=(Withheld(Muster, "An armada needs a ship.", "AR-3"),))
    if player in game.fleets | game.applicants:
        return replace(task, offers=offers)
    if_silent = "If the campaign starts now, they begin with what they have bought." if task.waits else ""
    return replace(task, offers=(Muster, *offers), if_silent=if_silent)


def tasks(campaign: Campaign[SectorWar]) -> Iterator[Task]:
    game = campaign.game
    for task in muster.tasks(campaign, Muster):
        if task.kind == "fleet":
            yield _fitting_out(game, task)
        elif task.kind == "admit":
            yield task
    if campaign.status != "setup":
        return
    players = len(starters(game.world))
    has_players = players >= muster.FEWEST_PLAYERS
    has_homes = not game.world.chart.shortage(players)
    if has_players and has_homes:
        yield Task(id="start", title="Start the campaign", owners=(GAMESMASTER,), offers=(Start,), default=Start())
    loses_drawing = Caution(Regenerate, "Roll another map? It replaces the one that you drew.")
    yield Task(
        id="map",
        title="The map",
        owners=(GAMESMASTER,),
        offers=(SetMap, Regenerate),
        waits=False,
        is_request=has_players and not has_homes,
        warnings=(loses_drawing,) if game.generated_for is None else (),
    )


def before_new_rules(game: SectorWar, changing: Sequence[Field]) -> None:
    keep_starts_equal(changing, "credits", "starting_cp", "minor_factions", "other_eras", entered=game.world.armadas)
