"""The parts of a round: sealed stakes, and then bouts."""

from typing import Annotated

from tourney.state import LEDGER, Seen, Tourney
from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.endings import LastTurnPlayed
from warroom.engine.fields import about
from warroom.engine.refusal import Refusal
from warroom.engine.view import View
from warroom.kit import duels, lobby, phases, sealed_choices
from warroom.kit.filings import Duel


class Stake(Action, frozen=True, tag="stake"):
    label = "Seal your stake"
    is_sealed = True
    glory: Annotated[int, about("Glory at stake", ge=0, le=9)]

    def check(self, view: View[Seen], subject: str) -> None:
        if self.glory > view.game.settings.highest_stake:
            raise Refusal(f"A stake is at most {view.game.settings.highest_stake}.", "TY-2")

    def apply(self, context: Context[Tourney]) -> None:
        context.part(StakePhase).seal_amount(context, self.glory)


class StakePhase(sealed_choices.SealedAmountPhase[Tourney]):
    name = "stakes"
    step = "Stakes"
    kind = noun = "stake"
    actions = (Stake,)
    default = Stake(0)
    default_in_words = "Nothing is staked."

    def begin(self, context: Context[Tourney]) -> None:
        context.game.stakes = {}
        duels.pair_by_dice(context, "TY-1")

    def asked(self, game: Tourney) -> list[str]:
        return game.paired

    def sealed(self, game: Tourney) -> dict[str, int]:
        return game.stakes


class Bouts(duels.Duels[Tourney]):
    kind = "bout"

    def reward(self, context: Context[Tourney], winner: str, loser: str) -> None:
        stakes = context.game.stakes
        LEDGER.post(context, winner, duels.DuelFought(context.players[loser], "TY-3"), {"glory": stakes[winner] + 1})
        LEDGER.post(context, loser, duels.DuelFought(context.players[winner], "TY-3"), {"glory": -stakes[loser]})

    def call_off(self, context: Context[Tourney], battle: Duel, leaver: str) -> None:
        super().call_off(context, battle, leaver)
        context.game.stakes.pop(battle.opponent(leaver), None)


class LastRoundPlayed(LastTurnPlayed, frozen=True, tag="tourney.last_round_played"):
    key = "last_round"


class Rounds(phases.Turns[Tourney]):
    def end_turn(self, context: Context[Tourney]) -> None:
        if context.game.turn == context.game.settings.rounds:
            context.finish(LastRoundPlayed(context.game.turn, "TY-1"))


PARTS = (
    lobby.Lobby[Tourney, str](lobby.NameForce),
    Bouts(),
    Rounds((StakePhase(), duels.DuelPhase()), "TY-1"),
    LEDGER,
)
