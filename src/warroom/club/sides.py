"""Naming the sides, putting players on them, and fixing them as play begins (CO-7)."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.sides import BADGES, COLOURS, FEWEST_SIDES, MOST_SIDES, Badge, Colours, Side, Sides
from warroom.engine.state import G, Player
from warroom.engine.text import listed, quoted
from warroom.engine.view import View

_LONGEST_NAME = 30
# The faces of the die that each player rolls when they are dealt out.
_LOTS = 1_000_000
T = TypeVar("T")
SideNames = Annotated[
    tuple[Annotated[str, about("A side's name", max_length=_LONGEST_NAME)], ...], about("Sides", max_length=MOST_SIDES)
]


class SidesNamed(Event, frozen=True, tag="sides_named"):
    rule = "CO-7"
    sides: tuple[Side, ...]
    players_pick: bool = False

    def words(self) -> str:
        picking = " Each player may pick one." if self.players_pick else ""
        return f"The campaign will be fought between {listed(self.sides)}.{picking}"


class SideRestyled(Event, frozen=True, tag="side_restyled"):
    rule = "CO-7"
    side: Side
    old_name: str

    def words(self) -> str:
        if self.old_name == self.side.name:
            return f"The gamesmaster changed the badge or colours of {self.side}."
        return f"The gamesmaster renamed {quoted(self.old_name)} as {self.side}."


class SidesDropped(Event, frozen=True, tag="sides_dropped"):
    rule = "CO-7"

    def words(self) -> str:
        return "There will be no sides: each player stands alone."


class JoinedSide(Event, frozen=True, tag="joined_side"):
    rule = "CO-7"
    player: Player
    side: Side

    def words(self) -> str:
        return f"{self.player} fights for {self.side}."


class SidePromised(Event, frozen=True, tag="side_promised"):
    rule = "CO-7"
    player: Player
    side: Side

    def words(self) -> str:
        return f"{self.player} will fight for {self.side} once the gamesmaster lets them in."


class SidesDealt(Event, frozen=True, tag="sides_dealt"):
    rule = "CO-7"
    is_afresh: bool

    def words(self) -> str:
        return "Dice dealt everyone out among the sides." if self.is_afresh else "Dice dealt out those with no side."


class EmptySidesDropped(Event, frozen=True, tag="empty_sides_dropped"):
    rule = "CO-7"
    names: tuple[str, ...]

    def words(self) -> str:
        return f"Nobody fights for {listed(self.names, 'or')}, so the campaign goes on without them."


class NameSides(Action, frozen=True, tag="name_sides"):
    """Sets the sides, before the start. The first name is that of side `s1`, and so on, and a blank one means none.

    A side that had a name already keeps its players, badge and colours.
    """

    label = "Name the sides"
    names: SideNames
    players_pick: Annotated[
        bool, about("Players may pick their own side", "Until the start. You can still move anyone.")
    ] = False

    @classmethod
    def as_it_stands(cls, view: View[Any]) -> "NameSides":
        names = {side.number: side.name for side in view.sides.named}
        in_order = tuple(names.get(number, "") for number in range(1, MOST_SIDES + 1))
        return cls(in_order, players_pick=view.sides.players_pick or not view.sides)

    def check(self, view: View[Any], subject: str) -> None:
        names = [name for name in self.names if name]
        if len(names) < FEWEST_SIDES:
            raise Refusal(f"Name at least {FEWEST_SIDES} sides.", "CO-7")
        _check_names(names)

    def apply(self, context: Context[G]) -> None:
        sides = context.game.sides
        names = {f"s{number}": name for number, name in enumerate(self.names, 1) if name}
        named = {side.id: replace(side, name=names[side.id]) for side in sides.named if side.id in names}
        for side_id, name in names.items():
            if side_id not in named:
                colours = _first_unused(COLOURS, (side.colours for side in named.values()))
                badge = _first_unused(BADGES, (side.badge for side in named.values()))
                named[side_id] = Side(side_id, name, colours=colours, badge=badge)
        in_order = tuple(named[side_id] for side_id in names)
        context.game.sides = replace(sides, named=in_order, players_pick=self.players_pick)
        context.emit(SidesNamed(tuple(side.mention for side in in_order), self.players_pick))


class RestyleSide(Action, frozen=True, tag="restyle_side"):
    """Changes a side's name, colours or badge. Another side that has the new colours or badge takes the old ones."""

    label = "Rename or restyle a side"
    side: Annotated[str, one_of("sides", "Side")]
    name: Annotated[str, about("Name", min_length=1, max_length=_LONGEST_NAME)]
    colours: Annotated[Colours, about("Colours", options=COLOURS)]
    badge: Annotated[Badge, about("Badge", options=BADGES)]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"sides": side_choices(view)}

    def check(self, view: View[Any], subject: str) -> None:
        _check_names([*(side.name for side in view.sides.named if side.id != self.side), self.name])

    def apply(self, context: Context[G]) -> None:
        sides = context.game.sides
        old = sides.with_id(self.side)
        new = replace(old, name=self.name, colours=self.colours, badge=self.badge)
        if new == old:
            return
        named = []
        for side in sides.named:
            if side.colours == new.colours:
                side = replace(side, colours=old.colours)
            if side.badge == new.badge:
                side = replace(side, badge=old.badge)
            named.append(new if side.id == new.id else side)
        context.game.sides = replace(sides, named=tuple(named))
        context.emit(SideRestyled(new.mention, old.name))


class DropSides(Action, frozen=True, tag="drop_sides"):
    """Goes back to having no sides, before the start."""

    label = "Play without sides"
    warning = "Drop the sides, so that each player stands alone?"

    def apply(self, context: Context[G]) -> None:
        context.game.sides = Sides(deals=context.game.sides.deals)
        context.emit(SidesDropped())


class PlaceOnSide(Action, frozen=True, tag="place_on_side"):
    """Puts a player on a side. After the start it chooses the side that a latecomer will join when they are let in."""

    label = "Put a player on a side"
    player: Annotated[str, one_of("players", "Player")]
    side: Annotated[str, one_of("sides", "Side")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        def why_not(player: str) -> str:
            if player not in view.present:
                return "Choose a player who is still here."
            if view.sides.of(player):
                return "Nobody changes side once play has begun."
            return "A latecomer does not choose their own side."

        return {"players": Choices(placeable_players(view), why_not, "CO-7"), "sides": side_choices(view)}

    def apply(self, context: Context[G]) -> None:
        side = context.game.sides.with_id(self.side)
        if context.campaign.status == "setup":
            _place(context, self.player, side)
            return
        context.game.sides = context.game.sides.expecting(self.player, side)
        context.emit(SidePromised(context.players[self.player], side.mention))


class PickSide(Action, frozen=True, tag="pick_side"):
    """Puts you on a side, before the start, if the gamesmaster lets players pick."""

    label = "Pick your side"
    side: Annotated[str, one_of("sides", "Your side")]

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"sides": side_choices(view)}

    def apply(self, context: Context[G]) -> None:
        _place(context, context.player_id, context.game.sides.with_id(self.side))


class DealSides(Action, frozen=True, tag="deal_sides"):
    """Deals players out by lot, each to whichever side is then the smallest."""

    label = "Deal the players out"
    afresh: Annotated[bool, about("Everyone", "Otherwise, only those who have no side.")] = False

    def check(self, view: View[Any], subject: str) -> None:
        if not self.afresh and all(view.sides.of(player) for player in view.present):
            raise Refusal("Everyone has a side already. Deal everyone afresh, or move someone.", "CO-7")

    def apply(self, context: Context[G]) -> None:
        sides = context.game.sides
        present = context.campaign.present
        players = [player for player in present if self.afresh or not sides.of(player)]
        deal = sides.deals + 1
        lots = {player: context.dice.roll(f"sides/deal {deal}/{player}", _LOTS) for player in players}
        context.game.sides = replace(sides.without(players), deals=deal)
        context.emit(SidesDealt(self.afresh))
        place_the_rest(context, sorted(players, key=lots.__getitem__), present)


def side_choices(view: View[Any]) -> Choices:
    """Offers every side, with who is on it."""
    labels = {side.id: str(side) for side in view.sides.named}
    hints = {
        side.id: view.names(member for member in side.members if member not in view.gone) or "Nobody yet"
        for side in view.sides.named
    }
    return Choices(labels, lambda _: "There is no such side. The gamesmaster may have changed them.", "CO-7", hints)


def placeable_players(view: View[Any]) -> dict[str, str]:
    """Names everyone during set-up. After it, names those who have yet to enter play, except the viewer."""
    if view.status == "setup":
        return {seat: str(player) for seat, player in view.present.items()}
    return {seat: str(player) for seat, player in view.present.items() if not view.sides.of(seat) and seat != view.me}


def side_for(sides: Sides, player: str, in_play: Collection[str], *, has_begun: bool) -> Side:
    """Gives the side that a player would join now: the one that expects them, or else the smallest."""
    for side in sides.named:
        if player in side.expected:
            return side
    sizes = {side: sum(member in in_play for member in side.members) for side in sides.named}
    # A side that is out stays out, unless the gamesmaster sends it somebody.
    candidates = [side for side in sizes if sizes[side] or not has_begun] or list(sizes)
    return min(candidates, key=sizes.__getitem__)


def place_the_rest(context: Context[G], players: Iterable[str], in_play: Collection[str]) -> None:
    """Gives a side to each of those players who has none. Only those `in_play` count towards a side's size."""
    has_begun = context.campaign.status != "setup"
    for player in players:
        sides = context.game.sides
        if sides and not sides.of(player):
            _place(context, player, side_for(sides, player, in_play, has_begun=has_begun))


def fix_sides(context: Context[G], starters: Sequence[str]) -> None:
    """Settles the sides just before the start. Whoever is left out shares no secrets until they are let in."""
    if not context.game.sides:
        return
    place_the_rest(context, starters, starters)
    named = []
    empty = []
    for side in context.game.sides.named:
        members = tuple(player for player in starters if player in side.members)
        left_out = tuple(player for player in side.members if player not in starters)
        if members:
            named.append(replace(side, members=members, expected=left_out))
        else:
            empty.append(side.name)
    context.game.sides = replace(context.game.sides, named=tuple(named))
    if empty:
        context.emit(EmptySidesDropped(tuple(empty)))


def _place(context: Context[G], player: str, side: Side) -> None:
    context.game.sides = context.game.sides.joined_by(player, side)
    context.emit(JoinedSide(context.players[player], side.mention))


def _check_names(names: Sequence[str]) -> None:
    taken = set()
    for name in names:
        if not any(character.isalnum() for character in name):
            raise Refusal(f"A side's name needs a letter, and {quoted(name)} has none.", "CO-7")
        if name.casefold() in taken:
            raise Refusal(f"Two sides are called {quoted(name)}; give each a name of its own.", "CO-7")
        taken.add(name.casefold())


def _first_unused(options: Sequence[T], used: Iterable[T]) -> T:
    taken = set(used)
    return next(option for option in options if option not in taken)
