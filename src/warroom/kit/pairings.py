"""Who fights whom, where each player has at most one battle a turn and may change opponent until it is reported."""

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from warroom.engine.context import Context
from warroom.engine.events import CitingEvent
from warroom.engine.results import Result
from warroom.engine.sides import Sides
from warroom.engine.state import G as AnyGame
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.kit.filings import Duel, Filing, R, Report, V
from warroom.kit.lobby import GameWithLobby
from warroom.kit.spare_players import find_partners, partners_in, set_aside
from warroom.kit.teams import Teams, versus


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


class Proposal(Struct):
    """A change of pairings that makes or breaks up a team game, and so waits for its players to agree (CO-7)."""

    battle: Duel
    by: str
    awaited: list[str]
    # The ids of the battles that it would break up. It lapses if its players' battles change.
    replaces: list[str]


class GameWithPairings(GameWithLobby[C, R, V], Generic[C, R, V], kw_only=True):
    # The id of the ruleset's rule on who fights.
    pairing_rule: ClassVar[str] = ""
    HIDDEN: ClassVar[tuple[str, ...]] = ("proposals",)

    # This turn's.
    battles: dict[str, Pairing[V]] = {}
    sitting_out: list[str] = []
    # By the id of the battle that each would make.
    proposals: dict[str, Proposal] = {}

    def clear_pairings(self) -> None:
        self.battles = {}
        self.sitting_out = []
        self.proposals = {}


G = TypeVar("G", bound=GameWithPairings[Any, Any, Any])


class PairingsView(Struct, Generic[C, R, V], frozen=True, kw_only=True):
    """The public side of a `GameWithPairings`. A ruleset's view adds its own fields in a subclass."""

    pairing_rule: str
    fleets: dict[str, C]
    applicants: dict[str, C]
    battles: dict[str, Pairing[V]]
    filings: dict[str, Filing[R, V]]
    sitting_out: tuple[str, ...]
    proposals: dict[str, Proposal]

    @staticmethod
    def fields_from(game: GameWithPairings[C, R, V]) -> dict[str, Any]:
        return {
            "pairing_rule": game.pairing_rule,
            "fleets": dict(game.fleets),
            "applicants": dict(game.applicants),
            "battles": {battle.id: battle for battle in game.battles.values() if battle.status != "dropped"},
            "filings": dict(game.filings),
            "sitting_out": tuple(game.sitting_out),
            "proposals": dict(game.proposals),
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
    # The battles in which allies fight together.
    team_games: tuple[Teams, ...] = ()

    def words(self) -> str:
        battles = [f"{first} v {second}" for first, second in self.pairs]
        if not self.team_games:
            return f"To fight: {listed(battles)}."
        return f"To fight: {'; '.join([*battles, *map(versus, self.team_games)])}."


class PlayerRests(CitingEvent, frozen=True, tag="player_rests"):
    player: Player

    def words(self) -> str:
        return f"{self.player} has no opponent this turn."


def players_paired(context: Context[AnyGame], rule: str, battles: Collection[Duel]) -> PlayersPaired:
    pairs = tuple(context.people(battle.paired) for battle in battles if not battle.partners)
    team_games = tuple(tuple(map(context.people, battle.teams)) for battle in battles if battle.partners)
    return PlayersPaired(rule, pairs, team_games)


def pairable(game: ViewWithPairings) -> list[str]:
    """Lists the players who can fight, and have no report of their own this turn."""
    reported = (battle for battle in game.battles.values() if battle.status not in ("open", "dropped"))
    fought = {player for battle in reported for player in battle.players}
    return [player for player, force in game.fleets.items() if player not in fought and force.can_fight]


def open_battle_of(game: ViewWithPairings, player: str) -> Pairing[Result] | None:
    battles = (battle for battle in game.battles.values() if battle.status == "open" and player in battle.players)
    return next(battles, None)


def attending(game: ViewWithPairings, players: Iterable[str]) -> tuple[str, ...]:
    """Leaves out any of a battle's players who sit out, as one may whose ally fights on."""
    return tuple(player for player in players if player not in game.sitting_out)


def other_opponents(game: ViewWithPairings, sides: Sides, player: str, candidates: list[str]) -> list[str]:
    """Picks those of the `pairable` players whom this one could fight instead, one against one."""
    current = open_battle_of(game, player)
    ruled_out = [*sides.team(player), *game.sitting_out]
    if current and not current.partners:
        ruled_out += current.players
    return [other for other in candidates if other not in ruled_out]


def pair(context: Context[G], wanted: Duel) -> None:
    """Breaks up any battles that its players had, gives them that one, and pairs whoever is left over."""
    game = context.game
    battle = _new_battle(game, wanted.paired, dict(wanted.partners))
    for player in battle.players:
        if earlier := open_battle_of(game, player):
            earlier.status = "dropped"
    game.sitting_out = [player for player in game.sitting_out if player not in battle.players]
    game.battles[battle.id] = battle
    pair_the_free(context)


def pair_the_free(context: Context[G]) -> None:
    """A spare player joins only a battle that is made now, since any other may be on the table already."""
    game = context.game
    candidates = set(pairable(game)) - set(game.sitting_out)
    table = [standing.player for standing in context.standings()]
    free = [player for player in table if player in candidates and not open_battle_of(game, player)]
    spare = set_aside(free, game.sides, games=lambda player: sum(game.fleets[player].met.values()))
    pairs = best_pairs([player for player in free if player not in spare], table, game.fleets, game.sides)
    partners = find_partners(pairs, spare, game.sides, lambda player, foe: game.fleets[player].met.get(foe, 0))
    battles = [_new_battle(game, paired, partners_in(paired, partners)) for paired in pairs]
    game.battles.update((battle.id, battle) for battle in battles)
    if battles:
        context.emit(players_paired(context, game.pairing_rule, battles))
    for player in spare:
        if player not in partners.values():
            context.emit(PlayerRests(game.pairing_rule, context.players[player]))


def _new_battle(game: GameWithPairings[C, R, V], paired: tuple[str, str], partners: dict[str, str]) -> Pairing[V]:
    battle: Pairing[V] = Pairing("", paired, partners)
    battle.id = battle_id(game.turn, battle)
    return battle


def battle_id(turn: int, battle: Duel) -> str:
    """The same players have one id a turn, so a report written before a change of mind still fits afterwards."""
    # No dash divides allies, or the id of a team game could begin with that of a pair.
    return "-".join((str(turn), *sorted("".join(sorted(team)) for team in battle.teams)))


def best_pairs(
    players: list[str], table: list[str], forces: Mapping[str, Contestant], sides: Sides
) -> list[tuple[str, str]]:
    """Finds the pairs of foes with the fewest past meetings in all, and then the nearest places in `table`."""
    pairs = [(first, second) for first, second in combinations(players, 2) if sides.are_foes(first, second)]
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
