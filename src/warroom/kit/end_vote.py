"""A phase in which the players vote in secret on whether to end the campaign."""

from collections.abc import Collection

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.endings import Ending
from warroom.engine.events import CitingEvent
from warroom.engine.state import Campaign, Game, Player
from warroom.engine.text import listed
from warroom.kit.lobby import G
from warroom.kit.sealed_choices import SealedPhase


class VoteCast(CitingEvent, frozen=True, tag="vote_cast"):
    player: Player
    to_end: bool

    def words(self) -> str:
        choice = "end the campaign" if self.to_end else "play on"
        return f"{self.player}: a vote to {choice}."


class VotesCounted(Ending, frozen=True, tag="votes_counted"):
    """It is also the event for a vote that fails, and so ends nothing."""

    key = "vote"
    rule_id: str
    in_favour: tuple[Player, ...]
    voters: int
    is_carried: bool
    # It had enough votes, but all from one side.
    is_one_sided: bool = False

    @property
    def rule(self) -> str:
        return self.rule_id

    def words(self) -> str:
        names = f" ({listed(self.in_favour)})" if self.in_favour else ""
        outcome = "" if self.is_carried else ", so the war goes on"
        if self.is_one_sided:
            outcome = f", but no other side agreed{outcome}"
        return f"{len(self.in_favour)} of {self.voters} voted to end{names}{outcome}."


class PlayOn(Action, frozen=True, tag="play_on"):
    label = "Play on"
    is_sealed = True

    def apply(self, context: Context[Game]) -> None:
        context.part(EndVote).cast(context, to_end=False)


class VoteToEnd(Action, frozen=True, tag="vote_to_end"):
    label = "Vote to end"
    is_sealed = True

    def apply(self, context: Context[Game]) -> None:
        context.part(EndVote).cast(context, to_end=True)


class EndVote(SealedPhase[G, bool]):
    """A ruleset names its `rule`, and writes `sealed` and `votes_needed`."""

    name = "vote"
    step = "End"
    kind = "vote"
    noun = "vote"
    question = "Play on, or end here?"
    actions = (PlayOn, VoteToEnd)
    default = PlayOn()
    default_in_words = "Counts as a vote to play on."
    rule = "CO-5"

    def votes_needed(self, game: G, voters: int) -> int:
        raise NotImplementedError

    def asked(self, game: G) -> Collection[str]:
        return game.fleets

    def cast(self, context: Context[G], *, to_end: bool) -> None:
        self.seal(context, to_end, VoteCast(self.rule, context.player, to_end))

    def end(self, context: Context[G]) -> None:
        votes = self.sealed(context.game)
        counted = voters(context.campaign)
        in_favour = context.people(player for player in counted if votes[player])
        votes.clear()
        has_enough = len(in_favour) >= self.votes_needed(context.game, len(counted))
        # Otherwise a larger side could stop the campaign whenever it was ahead.
        sides = context.game.sides
        is_one_sided = has_enough and bool(sides) and not sides.have_foes(player.id for player in in_favour)
        is_carried = has_enough and not is_one_sided
        tally = VotesCounted(self.rule, in_favour, len(counted), is_carried, is_one_sided)
        if is_carried:
            context.finish(tally)
        else:
            context.emit(tally)


def voters(campaign: Campaign[G]) -> list[str]:
    """Lists those who are here, or have a proxy. If nobody is, all are awaited, and so all count (CO-4)."""
    players = list(campaign.game.fleets)
    return [player for player in players if not campaign.is_absent(player)] or players
