"""Advancements for units that fought, which that battle's opponent confirms (HX-22)."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.events.regrouping import (
    AdvancementClaimed,
    AdvancementDenied,
    AdvancementGained,
    AdvancementLapsed,
    Gain,
)
from warroom.rulesets.hex_conquest.rules.forces import PlacedUnit, exchange, unit_choices, whereabouts
from warroom.rulesets.hex_conquest.rules.settings import MOST_POINTS
from warroom.rulesets.hex_conquest.rules.spills import note_crowding
from warroom.rulesets.hex_conquest.rules.state import Advancement, HexConquest, Position
from warroom.rulesets.hex_conquest.rules.units import RESERVE, Unit, UnitId
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


class Advance(Action, frozen=True, tag="advance"):
    label = "Claim an advancement"
    unit: UnitId
    note: Annotated[str, about("What it gains", min_length=1, max_length=80)]
    points: Annotated[int, about("Change in its points", "Such as 15, or -10.", ge=-MOST_POINTS, le=MOST_POINTS)] = 0

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        units = (veteran.unit for veteran in veterans_of(view.game, view.me or ""))
        return {"units": unit_choices(units, "did not fight this turn, or has made its claim", "HX-22")}

    def check(self, view: HexConquestView, subject: str) -> None:
        sector, unit = whereabouts(view.game.world, view.me or "")[self.unit]
        most = _most_points(view.game, sector)
        points = unit.points + self.points
        if not 0 < points <= most:
            raise Refusal(f"That unit can be worth 1 to {count(most, 'point')}, and that makes {points:,}.", "HX-2")

    def apply(self, context: Context[HexConquest]) -> None:
        world = context.game.world
        player = context.player_id
        opponent = world.veterans[player].pop(self.unit)
        claim_id = f"{context.game.turn}-{player}-{self.unit}"
        world.advancements[claim_id] = Advancement(player, self.unit, self.note, self.points, opponent)
        unit = whereabouts(world, player)[self.unit].unit
        gain = Gain(self.note, self.points)
        context.emit(AdvancementClaimed(context.player, unit.full_name, gain, context.players[opponent]))


class Grant(Action, frozen=True, tag="grant"):
    label = "Confirm it"

    def apply(self, context: Context[HexConquest]) -> None:
        grant(context, context.subject)


class Deny(Action, frozen=True, tag="deny"):
    label = "That is not right"

    def apply(self, context: Context[HexConquest]) -> None:
        claim = context.game.world.advancements.pop(context.subject)
        context.emit(AdvancementDenied(context.players[claim.player], Gain(claim.note, claim.points), context.player))


class Improvement(NamedTuple):
    sector: str
    before: Unit
    after: Unit


def veterans_of(position: Position, player: str) -> list[PlacedUnit]:
    """Lists the player's units that fought this turn, and have made no claim yet."""
    fought = position.world.veterans.get(player)
    if not fought:
        return []
    return [placed for unit_id, placed in whereabouts(position.world, player).items() if unit_id in fought]


def improvement(position: Position, claim: Advancement) -> Improvement | None:
    """Works out what a claim would do. Gives None if its unit has since merged into another."""
    placed = whereabouts(position.world, claim.player).get(claim.unit)
    if placed is None:
        return None
    sector, unit = placed
    points = min(unit.points + claim.points, _most_points(position, sector))
    better = replace(unit, rate_points=points, rate_models=unit.models, advancements=(*unit.advancements, claim.note))
    return Improvement(sector, unit, better)


def grant(context: Context[HexConquest], claim_id: str) -> None:
    game = context.game
    claim = game.world.advancements.pop(claim_id)
    player = context.players[claim.player]
    change = improvement(game, claim)
    if change is None:
        context.emit(AdvancementLapsed(player, claim.unit))
        return
    exchange(game.world, claim.player, change.sector, [claim.unit], change.after, game.turn)
    if change.sector != RESERVE:
        note_crowding(game, change.sector)
    context.emit(AdvancementGained(player, change.after.full_name, Gain(claim.note, claim.points)))


def _most_points(position: Position, sector: str) -> int:
    """Gives the most that one unit may be worth there."""
    if sector == RESERVE:
        return position.settings.capacity
    return min(position.settings.capacity, position.ground.capacity[sector])


def tasks(game: HexConquest) -> Iterator[Task]:
    for claim_id, claim in game.world.advancements.items():
        key = TaskKey("advancement", subject=claim_id)
        yield Task(
            key=key,
            title="Confirm an advancement",
            owners=(claim.opponent,),
            offers=(Grant, Deny),
            default=Grant(),
            if_silent="It is confirmed." if improvement(game, claim) else "It lapses.",
            clock=key.id,
            subject=claim_id,
        )


def free_tasks(game: HexConquest, player: str) -> Iterator[Task]:
    if veterans_of(game, player):
        key = TaskKey("veterans", game.turn, player=player)
        yield Task(key=key, title="Veterans", owners=(player,), offers=(Advance,), waits=False)
