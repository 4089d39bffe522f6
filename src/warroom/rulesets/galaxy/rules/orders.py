"""Sealed moves (GX-5), and programming probes (GX-29). Both are judged by what the player knows, and no more."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task
from warroom.engine.text import count, listed
from warroom.kit.board import Graph, first_gap
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.galaxy.rules.empire import in_play, leave_from
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy, Orders, Probe
from warroom.rulesets.galaxy.rules.view import GalaxyView, location_choices, my_fleet

LONGEST_ROUTE = 300
_Location = Annotated[str, one_of("locations", "Location")]


def _check_linked(chart: Graph, start: str, path: tuple[str, ...], rule: str) -> None:
    if gap := first_gap(chart.neighbours, start, path):
        here, there = (chart.by_id[location] for location in gap)
        ways = listed(sorted(chart.neighbours[here.id], key=int), "or")
        raise Refusal(f"No route or gate leads from {here} to {there}; from there you can go to {ways}.", rule)


class Move(Action, frozen=True, tag="move"):
    """The path lists the locations to enter, without the one where the fleet is. An empty one holds position."""

    label = "Plot a course"
    is_sealed = True
    path: Annotated[tuple[_Location, ...], about("Path", rule="GX-5", max_length=LONGEST_ROUTE)] = ()
    invade: Annotated[bool, about("Invade at its end")] = False

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"locations": location_choices(view.game.chart)}

    def check(self, view: GalaxyView, subject: str) -> None:
        fleet, most = my_fleet(view), view.game.settings.fleet_steps
        if fleet.misses_move and self.path:
            raise Refusal("Your fleet misses this move, since its game is unfinished.", "GX-17")
        _check_linked(view.game.chart, fleet.location, self.path, "GX-5")
        if len(self.path) > most:
            raise Refusal(f"A fleet makes at most {count(most, 'step')}; that path has {len(self.path)}.", "GX-5")

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Orders(self.path, self.invade))


class Hold(Action, frozen=True, tag="hold"):
    label = "Hold position"
    is_sealed = True

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Orders())


class Absent(Action, frozen=True, tag="absent"):
    """The fleet holds or backs off, as an absent player's does."""

    label = "Give no orders"
    is_sealed = True

    def apply(self, context: Context[Galaxy]) -> None:
        _seal(context, Orders(is_absent=True))


def _seal(context: Context[Galaxy], orders: Orders) -> None:
    game = context.game
    fleet = game.fleets[context.player_id]
    in_short = summary(
        orders, context.player_id, fleet, leave_from(game.fleets, context.player_id), game.chart, context.players
    )
    receipt = f"Orders of {context.player}: {in_short}"
    rule = "GX-20" if orders.is_absent else "GX-5"
    seal(context, game.sealed_orders, orders, what="their orders", receipt=receipt, rule=rule)


def summary(
    orders: Orders, player: str, fleet: Fleet, leave: tuple[str, ...], chart: Graph, players: Mapping[str, Player]
) -> str:
    """The order, and what the player's own map says of it. `leave` is from those whose defences they may pass."""
    if orders.is_absent:
        return "no orders, so the fleet holds or backs off."
    end = chart.by_id[(fleet.location, *orders.path)[-1]]
    seen, by_way = fleet.sightings.get(end.id), f" via {listed(orders.path[:-1])}" if len(orders.path) > 1 else ""
    text = f"to {end}{by_way}" if orders.path else f"hold at {end}"
    if seen and seen.owner == player:
        text += ", your own planet."
    elif seen is None:
        text += f", {'and invade' if orders.invade else 'in peace'}. It is unexplored."
    else:
        owner = f"held by {players[seen.owner]}" if seen.owner else "neutral"
        text += f", {'and invade' if orders.invade else 'in peace'}. It was {owner} in turn {seen.turn}."
    return text + _warning(orders.path, (player, *leave), fleet, "stop the fleet")


def _warning(path: tuple[str, ...], friends: tuple[str, ...], fleet: Fleet, harm: str) -> str:
    """Only a warning: the defences may have fallen since."""
    seen = fleet.sightings
    barred = [each for each in path if each in seen and seen[each].has_defences and seen[each].owner not in friends]
    return f" The defences seen at {listed(dict.fromkeys(barred))} may {harm}." if barred else ""


class LaunchProbe(Action, frozen=True, tag="launch_probe"):
    """Sends a probe from where the fleet is. The route lists the locations to enter."""

    label = "Programme a probe"
    path: Annotated[tuple[_Location, ...], about("Route", rule="GX-29", max_length=LONGEST_ROUTE)] = ()

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"locations": location_choices(view.game.chart)}

    def check(self, view: GalaxyView, subject: str) -> None:
        if not self.path:
            raise Refusal("Give the probe a route: it needs at least one step.", "GX-29")
        _check_linked(view.game.chart, my_fleet(view).location, self.path, "GX-29")

    def apply(self, context: Context[Galaxy]) -> None:
        fleet, rules = context.game.fleets[context.player_id], context.game.settings
        fleet.probes_in_store -= 1
        fleet.probes.append(Probe(fleet.location, self.path))
        moves, end = -(-len(self.path) // rules.probe_steps), context.game.chart.by_id[self.path[-1]]
        text = f"{context.player}: a probe to {end}, {count(len(self.path), 'context')} in {count(moves, 'move')}."
        context.log(
            text + _warning(self.path, (context.player_id,), fleet, "destroy it"), "GX-29", to=(context.player_id,)
        )


class RecallProbes(Action, frozen=True, tag="recall_probes"):
    """Puts the probes that were programmed this turn back in store."""

    label = "Cancel the launch"

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        fleet.probes_in_store += sum(not probe.is_launched for probe in fleet.probes)
        fleet.probes = [probe for probe in fleet.probes if probe.is_launched]
        context.log(f"{context.player} cancelled this turn's launches.", "GX-29", to=(context.player_id,))


def tasks(campaign: Campaign[Galaxy]) -> Iterator[Task]:
    game = campaign.game
    return sealed_tasks(
        f"move-{game.turn}",
        "Fleet orders",
        in_play(game),
        game.sealed_orders,
        offers=(Move, Hold, Absent),
        default=Absent(),
        if_silent="The fleet holds, or backs off from another player.",
    )


def probe_task(game: Galaxy, player: str) -> Iterator[Task]:
    fleet = game.fleets[player]
    offers: tuple[type[Action], ...] = (LaunchProbe,) if fleet.probes_in_store else ()
    offers += (RecallProbes,) if any(not probe.is_launched for probe in fleet.probes) else ()
    if offers and game.phase == "movement":
        task_id = f"probe-{game.turn}-{player}"
        yield Task(id=task_id, title="Probes", owners=(player,), offers=offers, waits=False, secret=True)
