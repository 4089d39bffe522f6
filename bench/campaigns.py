"""Stored campaigns of a stated size."""

from copy import copy
from random import Random

from django.db import transaction

from warroom.club.gamesmaster_actions import Announce
from warroom.club.moves import Move
from warroom.club.submission import Submission
from warroom.engine.state import GAMESMASTER
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub
from warroom.storage import demos, seats, sql, tokens, writer
from warroom.storage.models import Campaign, Entry, LogLine, Record

# More than any page shows of the log.
_SAME_ENDING = 60


class Stored:
    def __init__(self, ruleset, id, seed):
        self.ruleset, self.id, self.seed, self.club = ruleset, id, seed, BotClub(ruleset, Random(seed), cautious=True)

    @classmethod
    def played(cls, ruleset, players, turns, actions, seed):
        """Bots need fewer actions than a club, so announcements make up the number before their last turn."""
        stored = cls(ruleset, demos.make(ruleset, players, turns - 1, seed), seed)
        stored.announce(actions - stored.row().version)
        stored.play_until(lambda game: ruleset.lab.progress(game) >= turns)
        return stored

    def young_and_old(self, actions):
        """The same position and the same last lines, with a short history and with a long one."""
        young, old = self.twin(), self.twin()
        old.announce(actions - old.row().version)
        for each in (young, old):
            each.announce(_SAME_ENDING)
        return young, old

    def announce(self, times):
        for number in range(times):
            self.play(Move(GAMESMASTER, None, Announce(f"Notice {number}")))

    @transaction.atomic
    def twin(self):
        """A copy with seats of its own. It is much quicker than playing the same campaign again."""
        twin, row = copy(self), self.row()
        twin.id = row.id = row.join_code = seats.campaign_id_from(tokens.fresh())
        row.watch_code = tokens.fresh()
        row.save(force_insert=True)
        for table in (Entry._meta, LogLine._meta, Record._meta):
            columns = ", ".join(field.column for field in table.concrete_fields if field.name != "campaign")
            sql.write(
                f"INSERT INTO {table.db_table} (campaign_id, {columns})"
                f" SELECT %s, {columns} FROM {table.db_table} WHERE campaign_id = %s",
                (twin.id, self.id),
            )
        twin.tokens = {seat: seats.issue(twin.id, seat) for seat in (GAMESMASTER, *self.state().players)}
        return twin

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
        while not is_reached((campaign := self.state()).game):
            self.play(self.club.next_move(campaign))
