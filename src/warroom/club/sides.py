"""Naming the sides, and putting players on them (CO-7)."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.fields import about, one_of
from warroom.engine.sides import FEWEST_SIDES, MOST_SIDES, Side, Sides
from warroom.engine.state import G, Player
from warroom.engine.text import listed
from warroom.engine.view import View


class SidesNamed(Event, frozen=True, tag="sides_named"):
    rule = "CO-7"
    names: tuple[str, ...]

    def words(self) -> str:
        return f"The campaign will be fought between {listed(self.names)}."


class JoinedSide(Event, frozen=True, tag="joined_side"):
    rule = "CO-7"
    player: Player
    side: str

    def words(self) -> str:
        return f"{self.player} fights for {self.side}."


class NameSides(Action, frozen=True, tag="name_sides"):
    """Sets the campaign's sides, before it starts."""

    label = "Name the sides"
    names: Annotated[
        tuple[Annotated[str, about("Side", min_length=1, max_length=30)], ...],
        about("Sides", min_length=FEWEST_SIDES, max_length=MOST_SIDES),
    ]

    def apply(self, context: Context[G]) -> None:
        context.game.sides = Sides(tuple(Side(f"s{number}", name) for number, name in enumerate(self.names, 1)))
        context.emit(SidesNamed(self.names))


class PlaceOnSide(Action, frozen=True, tag="place_on_side"):
    label = "Put a player on a side"
    player: Annotated[str, one_of("players", "Player")]
    side: Annotated[str, one_of("sides", "Side")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        sides = {side.id: side.name for side in view.sides.named}
        return {
            "players": Choices(placeable_players(view), lambda _: "Nobody changes side once play has begun.", "CO-7"),
            "sides": Choices(sides, lambda _: "There is no such side.", "CO-7"),
        }

    def apply(self, context: Context[G]) -> None:
        _place(context, self.player, self.side)


def placeable_players(view: View[Any]) -> dict[str, str]:
    """Names everyone during set-up, and after it those who have no side yet."""
    is_setup = view.status == "setup"
    return {seat: str(player) for seat, player in view.present.items() if is_setup or not view.sides.of(seat)}


def place_the_rest(context: Context[G], players: Iterable[str], in_play: Collection[str]) -> None:
    """Puts each of those players who has no side on the side that has the fewest of `in_play`."""
    for player in players:
        sides = context.game.sides
        if sides and not sides.of(player):
            smallest = min(sides.named, key=lambda side: sum(member in in_play for member in side.members))
            _place(context, player, smallest.id)


def _place(context: Context[G], player: str, side_id: str) -> None:
    named = []
    for side in context.game.sides.named:
        members = tuple(member for member in side.members if member != player)
        if side.id == side_id:
            members += (player,)
            context.emit(JoinedSide(context.players[player], side.name))
        named.append(replace(side, members=members))
    context.game.sides = Sides(tuple(named))
