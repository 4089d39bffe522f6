"""The actions, the tasks that offer them, and what happens once they are answered."""

from collections.abc import Iterator
from typing import Annotated

from tourney.state import Seen, Tourney
from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.kit import leavers, muster, reports
from warroom.kit.rolls import in_dice_order
from warroom.kit.sealed import seal, sealed_tasks


class Enter(Action, frozen=True, tag="enter"):
    label = "Name your champion"
    name: Annotated[str, about("Champion", min_length=1, max_length=30)]

    def apply(self, context: Context[Tourney]) -> None:
        muster.enter(context, self.name, self.name, "TY-1")


class Stake(Action, frozen=True, tag="stake"):
    label = "Seal your stake"
    is_sealed = True
    glory: Annotated[int, about("Glory at stake", ge=0, le=9)]

    def check(self, view: View[Seen], subject: str) -> None:
        if self.glory > view.game.settings.highest_stake:
            raise Refusal(f"A stake is at most {view.game.settings.highest_stake}.", "TY-2")

    def apply(self, context: Context[Tourney]) -> None:
        receipt = f"{context.player} stakes {self.glory}."
        seal(context, context.game.stakes, self.glory, what="a stake", receipt=receipt, rule="TY-2")


class Report(Action, frozen=True, tag="report"):
    label = "Report the result"
    winner: Annotated[str, one_of("sides", "Who won")]

    @classmethod
    def choices(cls, view: View[Seen], subject: str) -> dict[str, Choices]:
        sides = {side: str(view.players[side]) for side in view.game.bouts[subject]}
        return {"sides": Choices(sides, lambda _: "Name one of the two players.", "TY-3")}

    def apply(self, context: Context[Tourney]) -> None:
        reports.file(
            context, self.winner, context.game.bouts[context.subject], f"{context.players[self.winner]} wins", ()
        )


class Settle(Report, frozen=True, tag="settle"):
    label = "Enter the result"


def _paired(game: Tourney) -> list[str]:
    return [player for sides in game.bouts.values() for player in sides]


def tasks(campaign: Campaign[Tourney]) -> Iterator[Task]:
    game = campaign.game
    yield from muster.tasks(campaign, Enter)
    if game.phase == "stakes":
        name, silent = f"stake-{game.turn}", "Nothing is staked."
        yield from sealed_tasks(
            name, "A stake", _paired(game), game.stakes, offers=(Stake,), default=Stake(0), if_silent=silent
        )
    for bout, sides in game.bouts.items() if game.phase == "bouts" else ():
        title = " v ".join(str(campaign.players[side]) for side in sides)
        if bout not in game.filings:
            yield Task(
                id=f"bout-{bout}",
                title=title,
                owners=sides,
                offers=(Report, reports.Void),
                default=reports.Void(),
                if_silent=reports.NEVER_PLAYED,
                clock=f"bouts-{game.turn}",
                subject=bout,
            )
        yield from reports.tasks(campaign, bout, title, Report, Settle)


def advance(context: Context[Tourney]) -> None:
    game = context.game
    if game.phase == "stakes" and len(game.stakes) == len(_paired(game)):
        game.phase = "bouts"
        context.log(f"Stakes: {', '.join(f'{context.players[p]} {n}' for p, n in game.stakes.items())}.", "TY-2")
    _settle(context)
    if game.bouts:
        return
    if game.turn == game.settings.rounds:
        context.finish("last_round", "That was the last round.", "TY-1")
        return
    context.record_scores()
    game.turn, game.phase, game.stakes = game.turn + 1, "stakes", {}
    order, working = in_dice_order(context, game.fleets, f"round {game.turn}", "TY-1")
    game.bouts = {f"{game.turn}-{n}": pair for n, pair in enumerate(zip(order[::2], order[1::2], strict=False))}
    context.log(f"Round {game.turn}: {'; '.join(map(context.names, game.bouts.values()))}.", "TY-1", working)


def _settle(context: Context[Tourney]) -> None:
    game = context.game
    for bout, filing in reports.decided(context, game.filings):
        sides = game.bouts.pop(bout)
        for side in sides if filing.report else ():
            change = 1 + game.stakes[side] if side == filing.report else -game.stakes[side]
            game.glory[side] = game.glory.get(side, 0) + change
            context.log(f"{context.players[side]} now has {game.glory[side]} glory.", "TY-3")


def wind_up(context: Context[Tourney]) -> None:
    reports.close_all(context)
    _settle(context)


def withdraw(context: Context[Tourney], player: str) -> None:
    leavers.accept_reports_if_ending(context, player)
    _settle(context)
    game = context.game
    for bout in [bout for bout, sides in game.bouts.items() if player in sides]:
        game.filings.pop(bout, None)
        for side in game.bouts.pop(bout):
            game.stakes.pop(side, None)
    muster.strike_off(context, player)
    muster.end_if_alone(context)
