"""Stored campaigns of a stated size."""

from copy import copy
from random import Random

from warroom.campaigns import demos, seats, tokens, writer
from warroom.campaigns.models import Campaign, Entry, LogLine, Record
from warroom.engine.play import Move
from warroom.engine.state import GAMESMASTER
from warroom.engine.steering import Announce
from warroom.engine.submission import Submission
from warroom.engine.view import view_for
from warroom.lab.club import Club


class Stored:
    def __init__(self, ruleset, players, turns, actions, seed):
        """Bots need fewer actions than a club, so announcements make up the number before their last turn."""
        self.ruleset, self.seed, self.club = ruleset, seed, Club(ruleset, Random(seed), cautious=True)
        self.id = demos.make(ruleset, players, turns - 1, seed)
        for number in range(actions - Campaign.objects.get(id=self.id).version):
            self.play(Move(GAMESMASTER, None, Announce(f"Notice {number}")))
        self.play_until(lambda game: ruleset.progress(game) >= turns)

    def twin(self):
        """A copy with seats of its own. It is much quicker than playing the same campaign again."""
        twin, row = copy(self), Campaign.objects.get(id=self.id)
        twin.id = row.id = row.join_code = seats.campaign_id_from(tokens.fresh())
        row.save(force_insert=True)
        for table in (Entry, LogLine, Record):
            rows = list(table.objects.filter(campaign=self.id))
            for each in rows:
                each.campaign_id = twin.id
            table.objects.bulk_create(rows)
        twin.tokens = {seat: seats.issue(twin.id, seat) for seat in (GAMESMASTER, *self.state().players)}
        return twin

    def state(self):
        return demos.load(self.ruleset, self.id)

    def view(self, seat):
        return view_for(self.ruleset, self.state(), seat)

    def tasks(self):
        return self.ruleset.open_tasks(self.state())

    def play(self, move):
        writer.act(self.id, move.seat, Submission.of(move), tokens.fresh())

    def play_until(self, is_reached):
        while not is_reached((campaign := self.state()).game):
            self.play(self.club.next_move(campaign))
