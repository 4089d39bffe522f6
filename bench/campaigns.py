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

    @transaction.atomic
    def clone(self):
        """Copies the campaign, with new seats. That is much quicker than playing it again."""
        clone = copy(self)
        row = self.row()
        clone.id = seats.campaign_id_from(tokens.fresh())
        row.id = clone.id
        row.join_code = clone.id
        row.watch_code = tokens.fresh()
        row.save(force_insert=True)
        for table in (Entry._meta, LogLine._meta, Record._meta):
            columns = ", ".join(field.column for field in table.concrete_fields if field.name != "campaign")
            sql.write(
                f"INSERT INTO {table.db_table} (campaign_id, {columns})"
                f" SELECT %s, {columns} FROM {table.db_table} WHERE campaign_id = %s",
                (clone.id, self.id),
            )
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
