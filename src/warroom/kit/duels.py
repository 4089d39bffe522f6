"""The plainest battles: two players meet, and report only who won. Dice may pair them."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Struct

from warroom.engine.actions import Action, Choices
from warroom.engine.bots import BotStyle
from warroom.engine.context import Context
from warroom.engine.exports import Fixture
from warroom.engine.fields import one_of
from warroom.engine.results import Result, Side
from warroom.engine.sides import Sides
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.engine.view import View
from warroom.kit import lanchester
from warroom.kit.battles import Battles, Verdict, for_the_gamesmaster
from warroom.kit.confirmation import Void
from warroom.kit.filings import Duel, Filing
from warroom.kit.ledger import Reason
from warroom.kit.lobby import F, GameWithLobby
from warroom.kit.pairings import PlayerRests, players_paired
from warroom.kit.phases import Phase
from warroom.kit.rolls import in_dice_order
from warroom.kit.spare_players import can_all_be_paired, find_partners, partners_in, set_aside
from warroom.kit.teams import versus_title

# How often a bot that is not in earnest calls a duel off.
_CALLING_OFF = 0.1


class GameWithDuels(GameWithLobby[F, str, Result], kw_only=True):
    # Those that have no result yet.
    battles: dict[str, Duel] = {}

    @property
    def paired(self) -> list[str]:
        return [player for duel in self.battles.values() for player in duel.players]


class DuelsView(Struct, Generic[F], frozen=True, kw_only=True):
    """The public side of a `GameWithDuels`. A ruleset's view adds its own fields in a subclass."""

    fleets: dict[str, F]
    battles: dict[str, Duel]
    filings: dict[str, Filing[str, Result]]

    @staticmethod
    def fields_from(game: GameWithDuels[F]) -> dict[str, Any]:
        return {"fleets": dict(game.fleets), "battles": dict(game.battles), "filings": dict(game.filings)}


G = TypeVar("G", bound=GameWithDuels[Any])


class DuelFought(Reason, frozen=True, tag="duel_fought"):
    """Why the ledger shows a reward or a loss."""

    heading = "battles"
    opponent: Player
    rule_id: str
    # The ally who fought beside the opponent.
    partner: Player | None = None

    @classmethod
    def by(cls, context: Context[G], duel: Duel, player: str, rule: str) -> "DuelFought":
        opponent, *partners = context.people(duel.opponents(player))
        return cls(opponent, rule, *partners)

    @property
    def rule(self) -> str:
        return self.rule_id

    def words(self) -> str:
        return f"Against {self.opponent} and {self.partner}" if self.partner else f"Against {self.opponent}"


class NameWinner(Action, frozen=True, tag="report"):
    label = "Report the result"
    winner: Annotated[str, one_of("teams", "Who won")]

    @classmethod
    def choices(cls, view: View[DuelsView[object]], subject: str) -> dict[str, Choices]:
        teams = {team[0]: view.names(team) for team in view.game.battles[subject].teams}
        why_not = "Name one of the two players."
        if view.game.battles[subject].partners:
            why_not = f"Name the winners by their first player, {listed((view.players[each] for each in teams), 'or')}."
        return {"teams": Choices(teams, lambda _: why_not, "CO-1")}

    def apply(self, context: Context[GameWithDuels[object]]) -> None:
        context.part(Duels).file(context, self.winner)


class Duels(Battles[G, Duel, str, Result]):
    """A ruleset writes only `reward`."""

    report_action = NameWinner
    settle_action = for_the_gamesmaster(NameWinner)

    def reward(self, context: Context[G], duel: Duel, player: str, *, has_won: bool) -> None:
        """Gives one player what they have won or lost. The winners come first."""
        raise NotImplementedError

    def open_battles(self, game: G) -> Mapping[str, Duel]:
        return game.battles

    def judge(self, campaign: Campaign[G], battle: Duel, report: str) -> Verdict[Result]:
        teams = {team[0]: tuple(campaign.players[player] for player in team) for team in battle.teams}
        return Verdict(Result(turn=campaign.game.turn, sides=tuple(map(Side, teams.values())), winners=teams[report]))

    def settle(self, context: Context[G], battle: Duel, report: str, result: Result) -> None:
        winners = battle.team_of(report)
        for player in (*winners, *battle.opponents(report)):
            self.reward(context, battle, player, has_won=player in winners)
        self.remove(context, battle)

    def remove(self, context: Context[G], battle: Duel) -> None:
        del context.game.battles[battle.id]

    def can_be_reported(self, game: G, battle: Duel) -> bool:
        return game.phase == DuelPhase.name

    def fixtures(self, view: View[DuelsView[object]]) -> Iterator[Fixture]:
        for duel in view.game.battles.values():
            if duel.id not in view.game.filings and not view.outcome:
                title = versus_title(view.sides, view.players, duel.players)
                yield Fixture(duel.id, title, duel.players, notes=(), pieces=[])

    def bot_answer(self, view: View[Any], task: Task, random: Random, style: BotStyle) -> Action | None:
        if task.kind != self.kind:
            return super().bot_answer(view, task, random, style)
        if not style.earnest and random.random() < _CALLING_OFF:
            return Void()
        duel = view.game.battles[task.subject]
        equal_forces = dict.fromkeys(duel.paired, 1)
        return NameWinner(lanchester.fight(equal_forces, lanchester.in_teams(style, duel.teams), random).stronger)


class DuelPhase(Phase[G]):
    """Lasts until every duel has its result."""

    name = "bouts"
    step = "Bouts"
    is_scheduled = True

    def is_over(self, game: G) -> bool:
        return not game.battles


def pair_by_dice(context: Context[G], rule: str) -> None:
    """Pairs foes at random for this turn. The lowest roll is left over, and joins an ally's duel or else rests."""
    game = context.game
    order, working = in_dice_order(context, game.fleets, f"round {game.turn}", rule)
    # A side that is too large has players left over every turn, so they take it in turns.
    spare = set_aside(order, game.sides, games=lambda player: _games_played(context, player) if game.sides else 0)
    pairs = _pairs_in_order([player for player in order if player not in spare], game.sides)
    partners = find_partners(pairs, spare, game.sides, meetings=lambda player, foe: 0)
    duels = [Duel(f"{game.turn}-{number}", pair, partners_in(pair, partners)) for number, pair in enumerate(pairs)]
    game.battles = {duel.id: duel for duel in duels}
    context.emit(players_paired(context, rule, duels), working)
    for player in spare:
        if player not in partners.values():
            context.emit(PlayerRests(rule, context.players[player]))


def _games_played(context: Context[G], player: str) -> int:
    """Includes the game that has just closed the last turn, which the campaign has yet to count."""
    return context.campaign.games_played.get(player, 0) + sum(player in players for players in context.played)


def _pairs_in_order(players: list[str], sides: Sides) -> list[tuple[str, str]]:
    """Pairs the first with the next foe who leaves everyone else a foe too, and so on."""
    pairs = []
    while players:
        first, *others = players
        without = {foe: [other for other in others if other != foe] for foe in others if sides.are_foes(first, foe)}
        second = next(foe for foe, rest in without.items() if can_all_be_paired(rest, sides))
        pairs.append((first, second))
        players = without[second]
    return pairs
