"""The check for the end (CW-18)."""

from collections.abc import Iterator

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task
from warroom.engine.text import listed
from warroom.kit.sealed import seal, sealed_tasks
from warroom.rulesets.convoy_war.rules.settings import HouseRules
from warroom.rulesets.convoy_war.rules.state import ConvoyWar

ENDINGS = {"vote": "by a vote", "last_turn": "at the last turn", "elimination": "with a fleet wiped out"}


class PlayOn(Action, frozen=True, tag="play_on"):
    label = "Play on"
    is_sealed = True

    def apply(self, context: Context[ConvoyWar]) -> None:
        _vote(context, to_end=False)


class VoteToEnd(Action, frozen=True, tag="vote_to_end"):
    label = "Vote to end"
    is_sealed = True

    def apply(self, context: Context[ConvoyWar]) -> None:
        _vote(context, to_end=True)


def _vote(context: Context[ConvoyWar], *, to_end: bool) -> None:
    receipt = f"{context.player}: a vote to {'end the campaign' if to_end else 'play on'}."
    seal(context, context.game.sealed_votes, to_end, what="a vote", receipt=receipt, rule="CW-18")


def tasks(campaign: Campaign[ConvoyWar]) -> Iterator[Task]:
    game = campaign.game
    return sealed_tasks(
        f"vote-{game.turn}",
        "Play on, or end here?",
        game.fleets,
        game.sealed_votes,
        offers=(PlayOn, VoteToEnd),
        default=PlayOn(),
        if_silent="Counts as a vote to play on.",
    )


def end_if_forced(context: Context[ConvoyWar]) -> None:
    game = context.game
    if out := [context.players[player] for player, fleet in game.fleets.items() if not fleet.afloat and not fleet.owed]:
        context.finish("elimination", f"{listed(out)} {'has' if len(out) == 1 else 'have'} no models left.", "CW-18")
    elif game.turn >= game.settings.last_turn:
        context.finish("last_turn", f"Turn {game.turn} was the last.", "CW-18")


def voters(campaign: Campaign[ConvoyWar]) -> list[str]:
    """Those who are here, or have a proxy. If nobody is, all are awaited, and so all count (CO-4)."""
    players = list(campaign.game.fleets)
    return [player for player in players if not campaign.is_absent(player)] or players


def votes_needed(voters: int, rules: HouseRules) -> int:
    return voters * rules.vote_percent // 100 + 1


def count_votes(context: Context[ConvoyWar]) -> None:
    game = context.game
    votes, game.sealed_votes = game.sealed_votes, {}
    counted = voters(context.campaign)
    in_favour = [context.players[player] for player in counted if votes[player]]
    tally = f"{len(in_favour)} of {len(counted)} voted to end" + (f" ({listed(in_favour)})" if in_favour else "")
    if len(in_favour) >= votes_needed(len(counted), game.settings):
        context.finish("vote", f"{tally}.", "CW-18")
    else:
        context.log(f"{tally}, so the war goes on.", "CW-18")
