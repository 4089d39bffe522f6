"""Stored Convoy Wars of a stated size, stopped in the orders or the battles step."""

from dataclasses import dataclass
from random import Random

from django.db import transaction

from warroom.campaigns import demos, seats, tokens, writer
from warroom.campaigns.models import Campaign
from warroom.engine.submission import Submission
from warroom.lab.club import Club
from warroom.rulesets import ruleset_called

RULESET = ruleset_called("convoy-war")


@dataclass
class Stored:
    id: str
    tokens: dict

    def state(self):
        return demos.load(RULESET, self.id)


@transaction.atomic
def build(players, turns, actions, seed, phase):
    """Bots need fewer actions than a club, so players then change their orders until there are enough."""
    campaign_id, club = demos.make(RULESET, players, turns - 1, seed), Club(RULESET, Random(seed), cautious=True)
    campaign = demos.load(RULESET, campaign_id)
    first = RULESET.open_tasks(campaign)[0]
    for _ in range(actions - Campaign.objects.get(id=campaign_id).version):
        writer.act(campaign_id, first.owners[0], Submission.of(club.answer(campaign, first)), tokens.fresh())
    # One more turn, so that the newest lines of the log are those of real play.
    while (campaign.game.turn, campaign.game.phase) < (turns + 1, "") or campaign.game.phase != phase:
        move = club.next_move(campaign)
        writer.act(campaign_id, move.seat, Submission.of(move), tokens.fresh())
        campaign = demos.load(RULESET, campaign_id)
    return Stored(campaign_id, {seat: seats.issue(campaign_id, seat) for seat in ("gamesmaster", *campaign.players)})
