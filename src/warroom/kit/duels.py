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
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.kit import lanchester
from warroom.kit.battles import Battles, Verdict, for_the_gamesmaster
from warroom.kit.confirmation import Void
from warroom.kit.filings import Duel, Filing
from warroom.kit.ledger import Reason
from warroom.kit.lobby import F, GameWithLobby
from warroom.kit.pairings import PlayerRests, PlayersPaired
from warroom.kit.phases import Phase
from warroom.kit.rolls import in_dice_order

# How often a bot that is not in earnest calls a duel off.
_CALLING_OFF = 0.1


class GameWithDuels(GameWithLobby[F, str, Result], kw_only=True):
    # Those that have no result yet.
    battles: dict[str, Duel] = {}

    @property
    def paired(self) -> list[str]:
        return [player for duel in self.battles.values() for player in duel.sides]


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

    @property
    def rule(self) -> str:
        return self.rule_id

    def words(self) -> str:
        return f"Against {self.opponent}"


class NameWinner(Action, frozen=True, tag="report"):
    label = "Report the result"
    winner: Annotated[str, one_of("sides", "Who won")]

    @classmethod
    def choices(cls, view: View[DuelsView[object]], subject: str) -> dict[str, Choices]:
        sides = {side: str(view.players[side]) for side in view.game.battles[subject].sides}
        return {"sides": Choices(sides, lambda _: "Name one of the two players.", "CO-1")}

    def apply(self, context: Context[GameWithDuels[object]]) -> None:
        context.part(Duels).file(context, self.winner)


class Duels(Battles[G, Duel, str, Result]):
    """A ruleset writes only `reward`."""

    report_action = NameWinner
    settle_action = for_the_gamesmaster(NameWinner)

    def reward(self, context: Context[G], winner: str, loser: str) -> None:
        raise NotImplementedError

    def open_battles(self, game: G) -> Mapping[str, Duel]:
        return game.battles

    def judge(self, campaign: Campaign[G], battle: Duel, report: str) -> Verdict[Result]:
        sides = tuple(Side((campaign.players[side],)) for side in battle.sides)
        return Verdict(Result(turn=campaign.game.turn, sides=sides, winners=(campaign.players[report],)))

    def settle(self, context: Context[G], battle: Duel, report: str, result: Result) -> None:
        self.reward(context, report, battle.opponent(report))
        self.remove(context, battle)

    def remove(self, context: Context[G], battle: Duel) -> None:
        del context.game.battles[battle.id]

    def can_be_reported(self, game: G, battle: Duel) -> bool:
        return game.phase == DuelPhase.name

    def fixtures(self, view: View[DuelsView[object]]) -> Iterator[Fixture]:
        for duel in view.game.battles.values():
            if duel.id not in view.game.filings and not view.outcome:
                title = " v ".join(str(view.players[side]) for side in duel.sides)
                yield Fixture(duel.id, title, duel.sides, notes=(), pieces=[])

    def bot_answer(self, view: View[Any], task: Task, random: Random, style: BotStyle) -> Action | None:
        if task.kind != self.kind:
            return super().bot_answer(view, task, random, style)
        if not style.earnest and random.random() < _CALLING_OFF:
            return Void()
        equal_forces = dict.fromkeys(view.game.battles[task.subject].sides, 1)
        return NameWinner(lanchester.fight(equal_forces, style, random).stronger)


class DuelPhase(Phase[G]):
    """Lasts until every duel has its result."""

    name = "bouts"
    step = "Bouts"
    is_scheduled = True

    def is_over(self, game: G) -> bool:
        return not game.battles


def pair_by_dice(context: Context[G], rule: str) -> None:
    """Pairs the players at random for this turn. With an odd number, the lowest roll rests."""
    game = context.game
    order, working = in_dice_order(context, game.fleets, f"round {game.turn}", rule)
    pairs = list(zip(order[::2], order[1::2], strict=False))
    duels = (Duel(f"{game.turn}-{number}", sides) for number, sides in enumerate(pairs))
    game.battles = {duel.id: duel for duel in duels}
    context.emit(PlayersPaired(rule, tuple(context.people(sides) for sides in pairs)), working)
    if len(order) % 2:
        context.emit(PlayerRests(rule, context.players[order[-1]]))
