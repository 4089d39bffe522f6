"""No player makes or breaks up a team game alone: they propose it, and the others in it must agree (CO-7)."""

from collections.abc import Iterator
from typing import Any

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.events import Event
from warroom.engine.state import Campaign, Player
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import listed
from warroom.kit.filings import Duel
from warroom.kit.pairings import (
    G,
    GameWithPairings,
    Proposal,
    ViewWithPairings,
    attending,
    battle_id,
    open_battle_of,
    pair,
    pairable,
)
from warroom.kit.teams import Teams, versus, versus_title

_Context = Context[GameWithPairings[Any, Any, Any]]
# The kinds of task for those who have yet to agree to a proposal, and for those who have.
KINDS = ("proposal", "proposed")


class BattleProposed(Event, frozen=True, tag="battle_proposed"):
    rule = "CO-7"
    by: Player
    teams: Teams
    awaited: tuple[Player, ...]

    def words(self) -> str:
        return f"{self.by} proposes a game of {versus(self.teams)}, to which {listed(self.awaited)} must agree."


class ProposalAgreed(Event, frozen=True, tag="proposal_agreed"):
    rule = "CO-7"
    by: Player
    teams: Teams
    is_last: bool

    def words(self) -> str:
        outcome = ", so it is on" if self.is_last else ""
        return f"{self.by} agreed to the game of {versus(self.teams)}{outcome}."


class ProposalTurnedDown(Event, frozen=True, tag="proposal_turned_down"):
    rule = "CO-7"
    by: Player
    teams: Teams

    def words(self) -> str:
        return f"{self.by} said no to the game of {versus(self.teams)}, so the pairings stand."


class AgreeToGame(Action, frozen=True, tag="agree_to_game"):
    label = "Agree"

    def apply(self, context: _Context) -> None:
        _agree(context, context.game.proposals[context.subject])


class KeepPairings(Action, frozen=True, tag="keep_pairings"):
    """Turns a proposed game down, or takes back one's own proposal or agreement."""

    label = "Keep the pairings"

    def apply(self, context: _Context) -> None:
        proposal = context.game.proposals.pop(context.subject)
        context.emit(ProposalTurnedDown(context.player, teams_of(context, proposal.battle)))


def must_agree(game: ViewWithPairings, wanted: Duel, proposer: str) -> list[str]:
    """Lists the others who would be put into a team game, or would lose one that they mean to play."""
    players = list(wanted.players) if wanted.partners else []
    for battle in _broken_up_by(game, wanted):
        if battle.partners:
            players += attending(game, battle.players)
    return [player for player in dict.fromkeys(players) if player != proposer]


def propose(context: _Context, wanted: Duel) -> None:
    """Asks those who `must_agree` to the acting player's battle. To propose what is already asked is to agree."""
    game = context.game
    subject = battle_id(game.turn, wanted)
    earlier = game.proposals.get(subject)
    if earlier and context.player_id in earlier.awaited:
        _agree(context, earlier)
    elif not earlier:
        awaited = must_agree(game, wanted, context.player_id)
        replaces = [battle.id for battle in _broken_up_by(game, wanted)]
        game.proposals[subject] = Proposal(wanted, context.player_id, awaited, replaces)
        context.emit(BattleProposed(context.player, teams_of(context, wanted), context.people(awaited)))


def _agree(context: _Context, proposal: Proposal) -> None:
    proposal.awaited.remove(context.player_id)
    context.emit(ProposalAgreed(context.player, teams_of(context, proposal.battle), is_last=not proposal.awaited))
    if not proposal.awaited:
        pair(context, proposal.battle)


def drop_lapsed_proposals(game: G) -> None:
    """A proposal lapses once any of its players has been reported, paired afresh or gone."""
    for subject, proposal in list(game.proposals.items()):
        battle = proposal.battle
        is_as_it_was = [each.id for each in _broken_up_by(game, battle)] == proposal.replaces
        if not is_as_it_was or not set(battle.players) <= set(pairable(game)):
            del game.proposals[subject]


def proposal_tasks(campaign: Campaign[G]) -> Iterator[Task]:
    """Nobody is held up, since the battles that were paired can still be played."""
    game = campaign.game
    for subject, proposal in game.proposals.items():
        title = versus_title(game.sides, campaign.players, proposal.battle.players)
        for player in dict.fromkeys([proposal.by, *must_agree(game, proposal.battle, proposal.by), *proposal.awaited]):
            is_asked = player in proposal.awaited
            yield Task(
                key=TaskKey("proposal" if is_asked else "proposed", subject=subject, player=player),
                title=f"Agree to {title}?" if is_asked else title,
                owners=(player,),
                offers=(AgreeToGame, KeepPairings) if is_asked else (KeepPairings,),
                waits=False,
                is_request=is_asked,
                subject=subject,
            )


def teams_of(context: _Context, battle: Duel) -> Teams:
    return tuple(map(context.people, battle.teams))


def _broken_up_by(game: ViewWithPairings, wanted: Duel) -> list[Duel]:
    battles = (open_battle_of(game, player) for player in wanted.players)
    return list({battle.id: battle for battle in battles if battle}.values())
