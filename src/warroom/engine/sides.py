"""Sides: who is allied with whom (CO-7). Friend or foe is decided here, and nowhere else."""

from collections.abc import Collection, Iterable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.text import with_emblem

FEWEST_SIDES = 2
MOST_SIDES = 6
# A side's badge stands before its name as an emblem, numbered above any player's.
BADGE_EMBLEMS = 200

Colours = Literal["blue", "orange", "green", "pink", "gold", "grey"]
Badge = Literal["shield", "wings", "tower", "sun", "bolt", "sword", "pennant", "crown"]
COLOURS: tuple[Colours, ...] = get_args(Colours)
BADGES: tuple[Badge, ...] = get_args(Badge)


class Side(Struct, frozen=True, omit_defaults=True):
    # From "s1" to "s6".
    id: str
    name: str
    # Those who have left included.
    members: tuple[str, ...] = ()
    # Players who will become members when they are let into a campaign that has begun.
    expected: tuple[str, ...] = ()
    colours: Colours = "blue"
    badge: Badge = "shield"

    @property
    def number(self) -> int:
        return int(self.id.removeprefix("s"))

    @property
    def emblem(self) -> int:
        return BADGE_EMBLEMS + self.number

    @property
    def mention(self) -> "Side":
        """Its id and name alone, which is all that an event needs to speak of it."""
        return Side(self.id, self.name)

    def __str__(self) -> str:
        return with_emblem(self.emblem, self.name)


class Sides(Struct, frozen=True, omit_defaults=True):
    """A campaign's sides, which are public. A player who is on none stands alone, as all do if there are none."""

    named: tuple[Side, ...] = ()
    # Until the start.
    players_pick: bool = False
    # How often players have been dealt out, so that each deal has dice of its own.
    deals: int = 0

    def __bool__(self) -> bool:
        return bool(self.named)

    def with_id(self, side_id: str) -> Side:
        return next(side for side in self.named if side.id == side_id)

    def of(self, player: str) -> Side | None:
        for side in self.named:
            if player in side.members:
                return side
        return None

    def among(self, players: Collection[str]) -> list[Side]:
        """Lists the sides that any of those players is on."""
        return [side for side in self.named if any(member in players for member in side.members)]

    def team(self, player: str) -> tuple[str, ...]:
        """Lists a player and their allies. The list is the same for each of them."""
        side = self.of(player)
        return side.members if side else (player,)

    def allies(self, player: str) -> tuple[str, ...]:
        return tuple(member for member in self.team(player) if member != player)

    def are_friends(self, one: str, other: str) -> bool:
        """Whether those are allies, or the same player."""
        return one == other or other in self.team(one)

    def are_foes(self, one: str, other: str) -> bool:
        return not self.are_friends(one, other)

    def teams_among(self, players: Iterable[str]) -> list[tuple[str, ...]]:
        """Groups those players by side, in the order in which they are given."""
        teams: dict[str, list[str]] = {}
        for player in players:
            teams.setdefault(self.team(player)[0], []).append(player)
        return [tuple(team) for team in teams.values()]

    def have_foes(self, players: Iterable[str]) -> bool:
        """Whether any two of those players are foes."""
        return len(self.teams_among(players)) >= FEWEST_SIDES

    def without(self, players: Collection[str]) -> "Sides":
        """Gives the sides with those players on none, and expected by none."""
        named = []
        for side in self.named:
            members = tuple(player for player in side.members if player not in players)
            expected = tuple(player for player in side.expected if player not in players)
            named.append(replace(side, members=members, expected=expected))
        return replace(self, named=tuple(named))

    def joined_by(self, player: str, side: Side) -> "Sides":
        rest = self.without([player])
        return rest._with(replace(rest.with_id(side.id), members=(*rest.with_id(side.id).members, player)))

    def expecting(self, player: str, side: Side) -> "Sides":
        rest = self.without([player])
        return rest._with(replace(rest.with_id(side.id), expected=(*rest.with_id(side.id).expected, player)))

    def _with(self, changed: Side) -> "Sides":
        return replace(self, named=tuple(changed if side.id == changed.id else side for side in self.named))
