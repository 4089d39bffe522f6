"""Sides: who is allied with whom (CO-7). Friend or foe is decided here, and nowhere else."""

from collections.abc import Iterable

from msgspec import Struct

FEWEST_SIDES = 2
MOST_SIDES = 6


class Side(Struct, frozen=True):
    id: str
    name: str
    # Those who have left included.
    members: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name


class Sides(Struct, frozen=True, omit_defaults=True):
    """A campaign's sides, which are public. A player who is on none stands alone, as all do if there are none."""

    named: tuple[Side, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.named)

    def of(self, player: str) -> Side | None:
        for side in self.named:
            if player in side.members:
                return side
        return None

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
