"""Who fights whom, where each player has at most one battle a turn and may change opponent until it is reported."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from warroom.engine.context import Context
from warroom.engine.events import CitingEvent
from warroom.engine.results import Result
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.kit.filings import Duel, Filing, R, Report, V
from warroom.kit.lobby import GameWithLobby


class Contestant(Protocol):
    """What pairing needs to know of a player's force."""

    @property
    def can_fight(self) -> bool: ...

    @property
    def met(self) -> Mapping[str, int]:
        """How many battles it has had against each player."""


C = TypeVar("C", bound=Contestant)


class Pairing(Duel, Generic[V]):
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("settled_as",)

    status: Literal["open", "reported", "settled", "void", "dropped"] = "open"
    settled_as: Report[None, V] | None = None


class GameWithPairings(GameWithLobby[C, R, V], Generic[C, R, V], kw_only=True):
    # The id of the ruleset's rule on who fights.
    pairing_rule: ClassVar[str] = ""

    # This turn's.
    battles: dict[str, Pairing[V]] = {}
    sitting_out: list[str] = []

    def clear_pairings(self) -> None:
        self.battles = {}
        self.sitting_out = []


G = TypeVar("G", bound=GameWithPairings[Any, Any, Any])


class PairingsView(Struct, Generic[C, R, V], frozen=True, kw_only=True):
    """The public side of a `GameWithPairings`. A ruleset's view adds its own fields in a subclass."""

    pairing_rule: str
    fleets: dict[str, C]
    applicants: dict[str, C]
    battles: dict[str, Pairing[V]]
    filings: dict[str, Filing[R, V]]
    sitting_out: tuple[str, ...]

    @staticmethod
    def fields_from(game: GameWithPairings[C, R, V]) -> dict[str, Any]:
        return {
            "pairing_rule": game.pairing_rule,
            "fleets": dict(game.fleets),
            "applicants": dict(game.applicants),
            "battles": {battle.id: battle for battle in game.battles.values() if battle.status != "dropped"},
            "filings": dict(game.filings),
            "sitting_out": tuple(game.sitting_out),
        }


class ViewWithPairings(Protocol):
    """What pairing reads, which a game and its view both hold."""

    @property
    def pairing_rule(self) -> str: ...

    @property
    def fleets(self) -> Mapping[str, Contestant]: ...

    @property
    def battles(self) -> Mapping[str, Pairing[Any]]: ...

    @property
    def sitting_out(self) -> Collection[str]: ...


class PlayersPaired(CitingEvent, frozen=True, tag="players_paired"):
    pairs: tuple[tuple[Player, ...], ...]

    def words(self) -> str:
        return f"To fight: {listed(f'{first} v {second}' for first, second in self.pairs)}."


class PlayerRests(CitingEvent, frozen=True, tag="player_rests"):
    player: Player

    def words(self) -> str:
        return f"{self.player} has no opponent this turn."


def pairable(game: ViewWithPairings) -> list[str]:
    """Lists the players who can fight, and have no report of their own this turn."""
    reported = (battle for battle in game.battles.values() if battle.status not in ("open", "dropped"))
    fought = {side for battle in reported for side in battle.sides}
    return [player for player, force in game.fleets.items() if player not in fought and force.can_fight]


def open_battle_of(game: ViewWithPairings, player: str) -> Pairing[Result] | None:
    battles = (battle for battle in game.battles.values() if battle.status == "open" and player in battle.sides)
    return next(battles, None)


def other_opponents(game: ViewWithPairings, player: str, candidates: list[str]) -> list[str]:
    """Picks those of the `pairable` players whom this one could fight instead."""
    current = open_battle_of(game, player)
    ruled_out = current.sides if current else (player,)
    return [other for other in candidates if other not in ruled_out and other not in game.sitting_out]


def pair(context: Context[G], first: str, second: str) -> None:
    """Breaks up any battles that those two had, pairs them, and pairs whoever is left over."""
    game = context.game
    for player in (first, second):
        if battle := open_battle_of(game, player):
            battle.status = "dropped"
    game.sitting_out = [player for player in game.sitting_out if player not in (first, second)]
    _open_battle(game, (first, second))
    pair_the_free(context)


def pair_the_free(context: Context[G]) -> None:
    game = context.game
    candidates = set(pairable(game)) - set(game.sitting_out)
    table = [standing.player for standing in context.standings()]
    free = [player for player in table if player in candidates and not open_battle_of(game, player)]
    resting = None
    if len(free) % 2:
        # Whoever has fought most rests, and among those the lowest placed.
        resting = max(reversed(free), key=lambda player: sum(game.fleets[player].met.values()))
        free.remove(resting)
    pairs = best_pairs(free, table, game.fleets)
    for sides in pairs:
        _open_battle(game, sides)
    if pairs:
        context.emit(PlayersPaired(game.pairing_rule, tuple(context.people(sides) for sides in pairs)))
    if resting:
        context.emit(PlayerRests(game.pairing_rule, context.players[resting]))


def _open_battle(game: GameWithPairings[C, R, V], sides: tuple[str, str]) -> None:
    # A pair has one battle id a turn, so a report written before a change of mind still fits afterwards.
    battle_id = "-".join((str(game.turn), *sorted(sides)))
    game.battles[battle_id] = Pairing(battle_id, sides)


def best_pairs(players: list[str], table: list[str], forces: Mapping[str, Contestant]) -> list[tuple[str, str]]:
    """Finds the pairs with the fewest past meetings in all, and then the nearest places in `table`."""
    pairs = list(combinations(players, 2))
    if len(pairs) <= 1:
        return pairs
    import networkx  # Slow to import, and needed once a turn.

    graph = networkx.Graph()
    for index, (first, second) in enumerate(pairs):
        meetings = forces[first].met.get(second, 0)
        places_apart = table.index(first) - table.index(second)
        cost = meetings * len(table) ** 3 + places_apart**2
        # A bit of its own for each pair leaves one best answer, so replays never depend on the library's tie-breaks.
        graph.add_edge(first, second, weight=(cost << len(pairs)) + (1 << index))
    matched = networkx.min_weight_matching(graph)
    return [pair for pair in pairs if pair in matched or pair[::-1] in matched]
