"""Campaigns that bots have played part-way."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import Any

from django.db import transaction

from warroom.campaigns import hosting, seats, sql, tokens, watchdog, writer
from warroom.campaigns.models import Campaign as StoredCampaign
from warroom.engine import saves
from warroom.engine.play import Move
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, Campaign
from warroom.engine.submission import Submission
from warroom.engine.tasks import Task
from warroom.lab.club import Club, joining

USUAL_PLAYERS = 4
MOST_PLAYGROUNDS = 50
_BOTS_SECONDS = 15
# Enough to finish the campaign for a visitor who is out of it.
_MOST_BOT_MOVES = 4000
_TITLES = ("The Veiled Reach", "The Amber Blockade", "The Long Winter", "The Broken Crown", "The Salt War")


@transaction.atomic
def make(ruleset: Ruleset, players: int, turns: int, seed: str, *, is_playground: bool = False) -> str:
    """Stores a campaign in which `turns` turns are over, and gives its id."""
    club = Club(ruleset, Random(seed), cautious=True)
    campaign_id, name = seats.campaign_id_from(tokens.fresh()), club.random.choice(_TITLES)
    writer.create(campaign_id, ruleset, name, ruleset.lasting(turns), seed=seed, is_playground=is_playground)
    for move in joining(players):
        _perform(campaign_id, move)
    while (campaign := load(ruleset, campaign_id)).status != "ended" and (
        campaign.status == "setup" or ruleset.progress(campaign.game) < turns
    ):
        _perform(campaign_id, club.next_move(campaign))
    return campaign_id


def make_with_seats(ruleset: Ruleset, players: int, turns: int, seed: str, site: str) -> dict[str, Any]:
    """A demo with a link for every seat, as the `demo` command prints it."""
    return seats.hand_out(ruleset, make(ruleset, players, turns, seed), site)


@sql.locked("playgrounds")
def make_playground(ruleset: Ruleset) -> str:
    """A demo for a visitor, in place of the oldest if there are many. Gives its join code."""
    playgrounds = StoredCampaign.objects.filter(is_playground=True)
    surplus = playgrounds.order_by("-created_at").values_list("id", flat=True)[MOST_PLAYGROUNDS - 1 :]
    for campaign_id in surplus:
        hosting.delete(campaign_id)
    return str(
        playgrounds.get(id=make(ruleset, USUAL_PLAYERS, ruleset.showcase, tokens.fresh(), is_playground=True)).join_code
    )


def let_bots_answer(ruleset: Ruleset, campaign_id: str, visitor: str) -> None:
    """Plays the other seats until only the visitor is awaited. A gamesmaster is shown one step at a time."""
    club = Club(ruleset, Random(), cautious=True)
    with sql.locked(campaign_id), watchdog.at_most(_BOTS_SECONDS):
        first = {task.id for task in ruleset.waiting_tasks(load(ruleset, campaign_id))}
        for _ in range(_MOST_BOT_MOVES):
            campaign = load(ruleset, campaign_id)
            tasks = [
                task for task in _for_bots(ruleset, campaign, visitor) if visitor != GAMESMASTER or task.id in first
            ]
            answers = (club.answer(campaign, task) for task in chain(tasks, _pastimes(ruleset, campaign, visitor)))
            if not (move := next(filter(None, answers), None)):
                return
            _perform(campaign_id, move)


def _for_bots(ruleset: Ruleset, campaign: Campaign[Any], visitor: str) -> list[Task]:
    """The visitor is left to report their own games."""
    waiting = ruleset.waiting_tasks(campaign)
    theirs = {(task.kind, task.subject) for task in waiting if visitor in task.owners and task.offers_type("report")}
    return [task for task in waiting if visitor not in task.owners and (task.kind, task.subject) not in theirs]


def _pastimes(ruleset: Ruleset, campaign: Campaign[Any], visitor: str) -> Iterator[Task]:
    played, trials = campaign.games_played, ruleset.trials
    for player in campaign.present if trials.pastimes and campaign.status == "running" else ():
        may_start = visitor == GAMESMASTER or played.get(player, 0) < played.get(visitor, 0)
        for task in ruleset.free_tasks(campaign, player) if player != visitor else ():
            if task.offers and task.kind in trials.pastimes and (may_start or task.kind not in trials.ventures):
                yield task


def load(ruleset: Ruleset, campaign_id: str) -> Campaign[Any]:
    return saves.load(ruleset, StoredCampaign.objects.values_list("state", flat=True).get(id=campaign_id))


def _perform(campaign_id: str, move: Move) -> None:
    writer.act(campaign_id, move.seat, Submission.of(move), tokens.fresh())
