"""Merging weakened units (HX-18) and moving a home (HX-19), both in the reinforcement phase."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import one_of
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.events.regrouping import HomeMoved, UnitsMerged
from warroom.rulesets.hex_conquest.rules.forces import exchange, holder, sectors_of
from warroom.rulesets.hex_conquest.rules.state import HexConquest, Position
from warroom.rulesets.hex_conquest.rules.units import Unit
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Merger(NamedTuple):
    sector: str
    weakened: Unit
    into: Unit

    @property
    def merged(self) -> Unit:
        models = self.weakened.models + self.into.models
        return replace(
            self.into,
            full_strength=max(self.into.full_strength, models),
            models=models,
            rate_points=self.weakened.points + self.into.points,
            rate_models=models,
            moved_in=max(self.weakened.moved_in, self.into.moved_in),
        )


class Merge(Action, frozen=True, tag="merge"):
    label = "Merge units"
    pair: Annotated[str, one_of("pairs", "Which", "The first joins the second, which keeps its name and advancements.")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        labels = {}
        hints = {}
        for pair, merger in mergers(view.game, view.me or "").items():
            merged = merger.merged
            labels[pair] = f"{merger.weakened} into {merger.into}"
            hints[pair] = f"In {merger.sector}: {count(merged.models, 'model')}, {count(merged.points, 'point')}"
        why_not = "A weakened unit can merge only into another of its type in its sector."
        return {"pairs": Choices(labels, lambda _: why_not, "HX-18", hints)}

    def apply(self, context: Context[HexConquest]) -> None:
        game = context.game
        player = context.player_id
        merger = mergers(game, player)[self.pair]
        merged = merger.merged
        exchange(game.world, player, merger.sector, [merger.weakened.id, merger.into.id], merged, game.turn)
        context.emit(
            UnitsMerged(context.player, merger.weakened.full_name, merged.full_name, merged.models, merged.points)
        )


class MoveHome(Action, frozen=True, tag="move_home"):
    label = "Move your home"
    to: Annotated[str, one_of("sites", "Where to")]

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        labels = {site: view.game.ground.name(site) for site in _new_home_sites(view.game, view.me or "")}
        why_not = "A home moves to an adjacent sector of yours that is no objective or other home."
        return {"sites": Choices(labels, lambda _: why_not, "HX-19")}

    def apply(self, context: Context[HexConquest]) -> None:
        context.game.world.homes[context.player_id] = self.to
        context.game.world.moved_home.append(context.player_id)
        context.emit(HomeMoved(context.player, context.game.ground.name(self.to)))


def mergers(position: Position, player: str) -> dict[str, Merger]:
    """Pairs each weakened unit with each that it could join, by their numbers."""
    return {
        f"{unit.id}-{other.id}": Merger(sector, unit, other)
        for sector, units in sectors_of(position.world, player).items()
        for unit in units
        if unit.models < unit.full_strength
        for other in units
        if _can_join(position, unit, other)
    }


def _can_join(position: Position, unit: Unit, other: Unit) -> bool:
    """Whether they are two of one type that would not outgrow a usual sector."""
    is_same_type = unit.kind.casefold() == other.kind.casefold()
    return unit.id != other.id and is_same_type and unit.points + other.points <= position.settings.capacity


def _new_home_sites(position: Position, player: str) -> list[str]:
    world = position.world
    home = world.homes[player]
    if holder(world, home) != player or player in world.moved_home:
        return []
    taken = (*position.ground.objectives, *world.homes.values())
    return [each for each in position.ground.neighbours[home] if holder(world, each) == player and each not in taken]


def free_tasks(game: HexConquest, player: str) -> Iterator[Task]:
    # Regrouping could change what a waiting move stands on. The task is secret, or its absence would show the queue.
    if player in game.queued or player not in game.world.homes:
        return
    offers: list[type[Action]] = []
    if mergers(game, player):
        offers.append(Merge)
    if _new_home_sites(game, player):
        offers.append(MoveHome)
    if offers:
        key = TaskKey("regroup", game.turn, player=player)
        yield Task(key=key, title="Regroup", owners=(player,), offers=tuple(offers), waits=False, secret=True)
