"""Advancements for units that fought, which that battle's opponent confirms (HX-22)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.tasks import Task
from warroom.engine.text import signed
from warroom.rulesets.hex_conquest.rules.forces import put, take, unit_choices, whereabouts
from warroom.rulesets.hex_conquest.rules.retreats import note_crowding
from warroom.rulesets.hex_conquest.rules.settings import MOST_POINTS
from warroom.rulesets.hex_conquest.rules.state import RESERVE, Advancement, HexConquest, Position, Unit, UnitId
from warroom.rulesets.hex_conquest.rules.view import HexConquestView


def eligible(position: Position, player: str) -> list[Unit]:
    fought = position.world.veterans.get(player)
    return [unit for id, (_, unit) in whereabouts(position.world, player).items() if id in fought] if fought else []


def _most_points(position: Position, sector: str) -> int:
    return min(position.settings.capacity, position.ground.capacity.get(sector, MOST_POINTS))


class Advance(Action, frozen=True, tag="advance"):
    label = "Claim an advancement"
    unit: UnitId
    note: Annotated[str, about("What it gains", min_length=1, max_length=80)]
    points: Annotated[int, about("Change in its points", "Such as 15, or -10.", ge=-MOST_POINTS, le=MOST_POINTS)] = 0

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        units = eligible(view.game, view.me or "")
        return {"units": unit_choices(units, "did not fight this turn, or has made its claim", "HX-22")}

    def check(self, view: HexConquestView, subject: str) -> None:
        sector, unit = whereabouts(view.game.world, view.me or "")[self.unit]
        most = _most_points(view.game, sector)
        if not 0 < (points := unit.points + self.points) <= most:
            raise Refusal(f"That unit can be worth 1 to {most:,} points, and that makes {points:,}.", "HX-2")

    def apply(self, context: Context[HexConquest]) -> None:
        world, player = context.game.world, context.player_id
        claim = Advancement(player, self.unit, self.note, self.points, world.veterans[player].pop(self.unit))
        world.advancements[f"{context.game.turn}-{player}-{self.unit}"] = claim
        unit, opponent = whereabouts(world, player)[self.unit][1], context.players[claim.opponent]
        context.log(f"{context.player} claims {in_words(claim)} for {unit}, if {opponent} confirms.", "HX-22")


def in_words(claim: Advancement) -> str:
    return f"“{claim.note}”" + (f" ({signed(claim.points)} points)" if claim.points else "")


class Grant(Action, frozen=True, tag="grant"):
    label = "Confirm it"

    def apply(self, context: Context[HexConquest]) -> None:
        grant(context, context.subject)


def advanced(position: Position, claim: Advancement) -> tuple[str, Unit, Unit] | None:
    """Returns the unit's sector, and the unit before and after; or None if it has merged into another."""
    found = whereabouts(position.world, claim.player).get(claim.unit)
    if found is None:
        return None
    sector, unit = found
    points = min(unit.points + claim.points, _most_points(position, sector))
    better = replace(unit, rate_points=points, rate_models=unit.models, advancements=(*unit.advancements, claim.note))
    return sector, unit, better


def grant(context: Context[HexConquest], key: str) -> None:
    game = context.game
    claim = game.world.advancements.pop(key)
    change = advanced(game, claim)
    if change is None:
        context.log("That unit has merged into another, so its advancement lapses.", "HX-22")
        return
    sector, unit, better = change
    take(game.world, claim.player, sector, [unit.id])
    put(game.world, claim.player, sector, [better], game.turn)
    if sector != RESERVE:
        note_crowding(game, sector)
    context.log(f"{context.players[claim.player]}: {unit} gains {in_words(claim)}.", "HX-22")


class Deny(Action, frozen=True, tag="deny"):
    label = "That is not right"

    def apply(self, context: Context[HexConquest]) -> None:
        claim = context.game.world.advancements.pop(context.subject)
        context.log(
            f"{context.player} does not confirm {in_words(claim)} for {context.players[claim.player]}.", "HX-22"
        )


def tasks(game: HexConquest) -> Iterator[Task]:
    for key, claim in game.world.advancements.items():
        yield Task(
            id=f"advancement-{key}",
            title="Confirm an advancement",
            owners=(claim.opponent,),
            offers=(Grant, Deny),
            default=Grant(),
            if_silent="It is confirmed." if advanced(game, claim) else "It lapses.",
            clock=f"advancement-{key}",
            subject=key,
        )


def free_tasks(game: HexConquest, player: str) -> Iterator[Task]:
    if game.phase == "reinforcement" and player not in game.world.done and eligible(game, player):
        yield Task(
            id=f"veterans-{game.turn}-{player}", title="Veterans", owners=(player,), offers=(Advance,), waits=False
        )
