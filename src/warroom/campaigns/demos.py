"""Campaigns that bots have played part-way."""

from random import Random
from typing import Any

from django.db import transaction

from warroom.campaigns import hosting, seats, sql, tokens, watchdog, writer
from warroom.campaigns.models import Campaign as StoredCampaign
from warroom.engine import saves
from warroom.engine.play import Move
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.engine.submission import Submission
from warroom.lab.club import Club, joining
from warroom.lab.company import Company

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
    """Plays the other seats until it is up to the visitor."""
    with sql.locked(campaign_id), watchdog.at_most(_BOTS_SECONDS):
        company = Company(ruleset, load(ruleset, campaign_id), visitor, Random())
        for _ in range(_MOST_BOT_MOVES):
            if not (move := company.next_move(load(ruleset, campaign_id))):
                return
            _perform(campaign_id, move)


def load(ruleset: Ruleset, campaign_id: str) -> Campaign[Any]:
    return saves.load(ruleset, StoredCampaign.objects.values_list("state", flat=True).get(id=campaign_id))


def _perform(campaign_id: str, move: Move) -> None:
    writer.act(campaign_id, move.seat, Submission.of(move), tokens.fresh())
