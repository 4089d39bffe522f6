"""The vote to end the campaign (CW-18)."""

from collections.abc import Collection

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.endings import Ending
from warroom.engine.events import Event
from warroom.engine.state import Campaign, Player
from warroom.engine.text import listed
from warroom.kit.sealed_choices import SealedPhase
from warroom.rulesets.convoy_war.rules.state import ConvoyWar


class VoteCast(Event, frozen=True, tag="convoy.vote_cast"):
    rule = "CW-18"
    player: Player
    to_end: bool

    def words(self) -> str:
        return f"{self.player}: a vote to {'end the campaign' if self.to_end else 'play on'}."


class VotesCounted(Ending, frozen=True, tag="convoy.votes_counted"):
    key = "vote"
    rule = "CW-18"
    in_favour: tuple[Player, ...]
    voters: int
    is_carried: bool

    def words(self) -> str:
        names = f" ({listed(self.in_favour)})" if self.in_favour else ""
        outcome = "" if self.is_carried else ", so the war goes on"
        return f"{len(self.in_favour)} of {self.voters} voted to end{names}{outcome}."


class PlayOn(Action, frozen=True, tag="play_on"):
    label = "Play on"
    is_sealed = True

    def apply(self, context: Context[ConvoyWar]) -> None:
        VOTE.seal(context, False, VoteCast(context.player, to_end=False))


class VoteToEnd(Action, frozen=True, tag="vote_to_end"):
    label = "Vote to end"
    is_sealed = True

    def apply(self, context: Context[ConvoyWar]) -> None:
        VOTE.seal(context, True, VoteCast(context.player, to_end=True))


class VotePhase(SealedPhase[ConvoyWar, bool]):
    name = kind = noun = "vote"
    step = "End"
    question = "Play on, or end here?"
    actions = (PlayOn, VoteToEnd)
    default = PlayOn()
    default_in_words = "Counts as a vote to play on."

    def is_skipped(self, game: ConvoyWar) -> bool:
        return game.turn < game.settings.vote_from_turn

    def sealed(self, game: ConvoyWar) -> dict[str, bool]:
        return game.sealed_votes

    def asked(self, game: ConvoyWar) -> Collection[str]:
        return game.fleets

    def end(self, context: Context[ConvoyWar]) -> None:
        counted = voters(context.campaign)
        in_favour = context.people(player for player in counted if context.game.sealed_votes[player])
        context.game.sealed_votes = {}
        tally = VotesCounted(
            in_favour, len(counted), len(in_favour) >= context.game.settings.votes_needed(len(counted))
        )
        if tally.is_carried:
            context.finish(tally)
        else:
            context.emit(tally)


VOTE = VotePhase()


def voters(campaign: Campaign[ConvoyWar]) -> list[str]:
    """Lists those who are here, or have a proxy. If nobody is, all are awaited, and so all count (CO-4)."""
    players = list(campaign.game.fleets)
    return [player for player in players if not campaign.is_absent(player)] or players
