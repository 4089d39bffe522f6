"""Stored campaigns of a stated size."""

from copy import copy
from random import Random

from tests.cloning import clone_campaign
from warroom.club.gamesmaster_actions import Announce
from warroom.club.moves import Move
from warroom.club.submission import Submission
from warroom.engine.state import GAMESMASTER
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub
from warroom.storage import demos, seats, tokens, writer
from warroom.storage.models import Campaign

# More than any page shows of the log.
_SAME_LAST_LINES = 60


class StoredCampaign:
    def __init__(self, ruleset, id, seed):
        self.ruleset = ruleset
        self.id = id
        self.seed = seed
        self.club = BotClub(ruleset, Random(seed), cautious=True)

    @classmethod
    def played(cls, ruleset, players, turns, actions, seed):
        """Has bots play a campaign. They need fewer actions than a club, so announcements make up the number."""
        stored = cls(ruleset, demos.make(ruleset, players, turns - 1, seed), seed)
        stored.announce(actions - stored.row().version)
        stored.play_until(lambda game: ruleset.lab.progress(game) >= turns)
        return stored

    def young_and_old(self, actions):
        """Makes two clones with the same position and last lines: one with a short history, one with a long."""
        young = self.clone()
        old = self.clone()
        old.announce(actions - old.row().version)
        for each in (young, old):
            each.announce(_SAME_LAST_LINES)
        return young, old

    def announce(self, times):
        for number in range(times):
            self.play(Move(GAMESMASTER, None, Announce(f"Notice {number}")))

    def clone(self):
        """Copies the campaign, with new seats."""
        clone = copy(self)
        clone.id = clone_campaign(self.id)
        clone.tokens = {seat: seats.issue(clone.id, seat) for seat in (GAMESMASTER, *self.state().players)}
        return clone

    def row(self):
        return Campaign.objects.get(id=self.id)

    def state(self):
        return demos.load(self.ruleset, self.id)

    def view(self, seat):
        return view_for(self.ruleset, self.state(), seat)

    def tasks(self):
        return self.ruleset.open_tasks(self.state())

    def play(self, move):
        writer.act(self.id, move.seat, Submission.of(move), tokens.fresh())

    def play_until(self, is_reached):
        campaign = self.state()
        while not is_reached(campaign.game):
            self.play(self.club.next_move(campaign))
            campaign = self.state()
