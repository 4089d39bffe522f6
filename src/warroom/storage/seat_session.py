"""One seat's window on a stored campaign. Pages and the API go through this and nothing else."""

import time
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace as with_changes

from warroom.club.coming_up import ComingUp
from warroom.club.contests import ContestTable, contest_table
from warroom.club.corrections import Correction, Rewind
from warroom.club.end_forecast import Forecast, forecast_end
from warroom.club.friendlies import FRIENDLY, Friendly
from warroom.club.gamesmaster_actions import End
from warroom.club.moves import Move, preview
from warroom.club.offers import find_offer
from warroom.club.powers import PROXY_POWERS, powers_of
from warroom.club.stories import STORY, Story
from warroom.club.submission import Submission
from warroom.club.your_move import YourMove, moves_as_proxy, own_moves
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.log import Line
from warroom.engine.records import EVERYONE
from warroom.engine.refusal import NotYours
from warroom.engine.ruleset import Ruleset
from warroom.engine.standings import Standing
from warroom.engine.state import ALL_SECRETS, GUEST, PUBLIC, SPECTATOR, Campaign
from warroom.engine.tasks import Task
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history import news
from warroom.history.journal_format import FOREVER, Receipt
from warroom.history.player_changes import PlayerChanges
from warroom.history.stored_log import StoredLine
from warroom.rulesets import ruleset_called
from warroom.storage import demos, journal, log, notices, read_cache, records, sql, state_cache, tokens, writer
from warroom.storage.log import NumberedLine
from warroom.storage.models import Campaign as StoredCampaign
from warroom.storage.models import Seat

# Of a campaign's row, in the order of `SeatSession`'s fields.
_COLUMNS = ("id", "ruleset", "version", "is_playground", "join_code", "watch_code", "state")
_CAMPAIGNS = StoredCampaign.objects.values_list(*_COLUMNS)
_SEATS = Seat.objects.values_list("seat", *(f"campaign__{column}" for column in _COLUMNS))
_SEAT_BY_TOKEN = (
    f"SELECT seat, {', '.join(_COLUMNS)} FROM campaigns_seat JOIN campaigns_campaign ON id = campaign_id"
    " WHERE token_hash = %s"
)
_MOST_FINGERPRINTS = 20_000
# By campaign, version and seat, so that an unchanged poll never decodes the state.
_fingerprints: dict[tuple[str, int, str], str] = {}


@lru_cache(maxsize=12)
def _view(ruleset: Ruleset, state: bytes, seat: str, sees_all: bool | None) -> View[Any]:
    return view_for(ruleset, state_cache.read(ruleset, state), seat, sees_all)


@lru_cache(maxsize=12)
def _standings(ruleset: Ruleset, state: bytes, seat: str, sees_all: bool | None) -> list[Standing]:
    return ruleset.standings(_view(ruleset, state, seat, sees_all))


def last_fingerprint(campaign_id: str, token: str) -> str | None:
    """Gives that of a token's view, if this node has worked it out. Every poll asks, so the state is not fetched."""
    query = "SELECT id, version, seat FROM campaigns_seat JOIN campaigns_campaign ON id = campaign_id"
    found = sql.fetch(f"{query} WHERE token_hash = %s AND id = %s", tokens.hashed(token), campaign_id)
    return _fingerprints.get(found[0]) if found else None


@dataclass
class SeatSession:
    seat: str
    campaign_id: str
    _ruleset_key: str
    _version: int
    is_playground: bool
    _join_code: str
    _watch_code: str
    _state: bytes
    # The visitor's own seat, while they sit in another's.
    by: str = ""
    # These are set for a past position: the entry that left it, and whether its secrets are shown.
    _past_entry: int | None = None
    _sees_all: bool | None = None

    @classmethod
    def with_tokens(cls, held: list[str]) -> "list[SeatSession]":
        return cls._with_hashes([tokens.hashed(token) for token in held])

    @classmethod
    def with_feed_key(cls, key: str) -> "SeatSession | None":
        """Finds a calendar's seat. Its key is the token's hash, which dies with the link and cannot be turned back."""
        return next(iter(cls._with_hashes([key])), None)

    @classmethod
    def _with_hashes(cls, hashes: list[str]) -> "list[SeatSession]":
        return [cls(*row) for row in _SEATS.filter(token_hash__in=hashes)]

    @classmethod
    def with_token(cls, token: str) -> "SeatSession | None":
        # Every poll that `last_fingerprint` cannot answer comes here, so this too is plain SQL.
        found = sql.fetch(_SEAT_BY_TOKEN, tokens.hashed(token))
        return cls(*found[0]) if found else None

    @classmethod
    def as_guest(cls, join_code: str) -> "SeatSession | None":
        return cls._with_code(GUEST, join_code=join_code)

    @classmethod
    def as_spectator(cls, watch_code: str) -> "SeatSession | None":
        return cls._with_code(SPECTATOR, watch_code=watch_code)

    @classmethod
    def _with_code(cls, seat: str, **code: str) -> "SeatSession | None":
        rows = list(_CAMPAIGNS.filter(**code))
        return cls(seat, *rows[0]) if rows else None

    def acting_for(self, player: str) -> "SeatSession":
        if not self.may_act_for(player):
            raise NotYours(
                "Only a player's proxy, or a gamesmaster who sees every secret, can sit in their seat.", "CO-4"
            )
        return replace(self, seat=player, by=self.seat)

    def may_act_for(self, player: str) -> bool:
        return not self.by and self._campaign.lets_act_for(self.seat, player)

    def at_chapter(self, chapter: int, *, lifts_fog: bool) -> "SeatSession":
        """Gives the campaign, to look at, as this seat knew it when that chapter began, or with the fog lifted."""
        found = None
        if chapter <= self.view.chapter:
            found = journal.start_of_chapter(self.campaign_id, self._version, chapter)
        entry, state = found or (self._version, self._state)
        sees_all = self.view.sees_all and (lifts_fog or not self.view.me)
        return replace(self, _past_entry=entry, _state=state, _sees_all=sees_all)

    def as_player(self, player: str) -> "SeatSession":
        assert self.view.sees_all or player == self.view.me
        return replace(self, seat=player)

    def as_anyone(self) -> "SeatSession":
        return replace(self, seat=SPECTATOR, by="")

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_called(self._ruleset_key)

    @property
    def _entry_shown(self) -> int:
        return self._version if self._past_entry is None else self._past_entry

    @property
    def _campaign(self) -> Campaign[Any]:
        return state_cache.read(self.ruleset, self._state)

    @cached_property
    def view(self) -> View[Any]:
        return _view(self.ruleset, self._state, self.seat, self._sees_all)

    @property
    def standings(self) -> list[Standing]:
        return _standings(self.ruleset, self._state, self.seat, self._sees_all)

    @cached_property
    def moves_as_proxy(self) -> list[YourMove]:
        """Lists them only for the seat's own holder, since a visitor is not trusted with the same secrets."""
        return [] if self.by else moves_as_proxy(self.ruleset, self._campaign, self.seat)

    @property
    def moves(self) -> list[YourMove]:
        return own_moves(self.view) + self.moves_as_proxy

    def moves_sent_to(self, channel_seat: str) -> list[YourMove]:
        """Lists the moves that a channel is reminded of. The caller has checked that the channel is this seat's."""
        return notices.moves_for(self.ruleset, self._campaign, channel_seat)

    @property
    def powers(self) -> list[type[Action]]:
        return [power for power in powers_of(self.seat, self.view) if not self.by or power in PROXY_POWERS]

    @property
    def join_code(self) -> str | None:
        is_told = self.seat == GUEST or self.view.is_gamesmaster or (self.is_playground and self.seat != SPECTATOR)
        return self._join_code if is_told and not self.by else None

    @property
    def watch_code(self) -> str:
        return self._watch_code

    def replace_code(self, *, is_to_join: bool) -> None:
        """Replaces the code of the join link, or else of the spectator link."""
        if not self.view.is_gamesmaster or self.by:
            raise NotYours("Only the gamesmaster can do that.")
        row = StoredCampaign.objects.filter(id=self.campaign_id)
        if is_to_join:
            row.update(join_code=tokens.join_code())
        else:
            row.update(watch_code=tokens.fresh())

    @property
    def fingerprint(self) -> str:
        """The pages' ETag, which changes exactly when something that this seat can see does."""
        key = (self.campaign_id, self._entry_shown, f"{self.seat} by another" if self.by else self.seat)
        fingerprint = _fingerprints.get(key)
        if fingerprint is None:
            fingerprint = self.view.fingerprint()
            if self.moves_as_proxy:
                fingerprint += tokens.hashed(msgspec.json.encode(self.moves_as_proxy))[:8]
            if len(_fingerprints) >= _MOST_FINGERPRINTS:
                _fingerprints.clear()
            _fingerprints[key] = fingerprint
        return fingerprint

    def offer(self, task_id: str | None, action: type[Action]) -> Task | None:
        return find_offer(self.ruleset, self._campaign, self.view, self.seat, task_id, action)

    def act(self, submission: Submission, key: str) -> Receipt:
        submission = with_changes(submission, by=self.by)
        if self.is_playground:
            return demos.act(self.campaign_id, self.seat, submission, key)
        return writer.act(self.campaign_id, self.seat, submission, key)

    def move(self, submission: Submission) -> Move:
        submission = with_changes(submission, by=self.by)
        return submission.move(self.ruleset, self._campaign, self.seat, self.view, int(time.time()))

    def preview(self, submission: Submission) -> list[Line]:
        move = self.move(submission)
        if isinstance(move.action, Correction):
            return []
        return preview(self.ruleset, saves.load(self.ruleset, self._state), move)

    def coming_up(self) -> ComingUp:
        return ComingUp.of(self.ruleset, self.view, int(time.time()))

    def forecast_end(self) -> Forecast | None:
        self.offer(None, End)
        return forecast_end(self.ruleset, self._campaign, self.seat)

    def behind_the_seal(self) -> tuple[Campaign[Any], journal.Journal]:
        """Gives the whole position, which nobody may change, and the journal of how it came about."""
        self.offer(None, Rewind)
        if self.by:
            raise NotYours("Only the gamesmaster can do that.")
        return self._campaign, journal.Journal(self.ruleset, self.campaign_id, self._version)

    @property
    def _private_stream(self) -> str | None:
        return ALL_SECRETS if self.view.sees_all else self.view.me

    def log(self, after: int, until: int) -> list[NumberedLine]:
        """Lists this seat's lines that are numbered above `after` and up to `until`, even those struck out."""
        after = max(after, 0)
        until = min(until, self.view.log_length)
        if after >= until:
            return []
        has_private_lines = self._private_stream in self._campaign.log_lengths
        stream = self._private_stream if has_private_lines else None
        return list(read_cache.log_window(self.campaign_id, self._version, stream, after, until))

    def standing_lines(self, most: int | None = None) -> list[StoredLine]:
        """Lists the last of this seat's lines that still count, with any corrected ones where they belong."""
        streams = (PUBLIC, self._private_stream) if self._private_stream else (PUBLIC,)
        if most is None:
            return log.standing(self.campaign_id, streams, self._entry_shown)
        return list(read_cache.last_lines(self.campaign_id, self._version, streams, self._entry_shown, most))

    def is_corrected_since(self, reach: int) -> bool:
        """Whether a later correction has put any of this past position's last lines there."""
        return any(each.entry > self._entry_shown for each in self.standing_lines(reach))

    def results(self) -> list[StoredLine]:
        return [each for each in self.standing_lines() if news.is_result(self.ruleset, each.line)]

    def news(self, reach: int) -> list[Line]:
        """Lists what stands out among the last public lines that still count, oldest first."""
        latest = read_cache.last_lines(self.campaign_id, self._version, (PUBLIC,), self._entry_shown, reach)
        return [each.line for each in latest if news.is_news(self.ruleset, each.line)]

    def changes(self) -> dict[int, PlayerChanges]:
        """Gives what the latest amendments and rewinds changed for this seat's player, newest first."""
        if not self.view.me or not self._campaign.last_correction:
            return {}
        return dict(read_cache.player_changes(self.campaign_id, self._campaign.last_correction, self.view.me))

    def stories(self) -> dict[int, Story]:
        if not self.view.stories:
            return {}
        return records.still_up(self.records(STORY, EVERYONE, FOREVER, self.view.stories_told)[::-1], Story)

    def friendlies(self) -> dict[int, Friendly]:
        """Gives those that are up, oldest first."""
        if not self.view.friendlies:
            return {}
        return records.still_up(self.records(FRIENDLY, EVERYONE, FOREVER, FOREVER)[::-1], Friendly)

    def contests(self) -> list[ContestTable]:
        return [
            contest_table(self.view, contest, read_cache.contest_entries(self.campaign_id, self._entry_shown, contest))
            for contest in self.view.contests
        ]

    def record(self, kind: str, subject: str, number: int) -> bytes | None:
        return dict(self.records(kind, subject, number, 1)).get(number)

    def records(self, kind: str, subject: str, until: int, most: int) -> tuple[tuple[int, bytes], ...]:
        with_secrets = self.view.knows_secrets_of(subject)
        return records.read(
            self.campaign_id, kind, subject, as_of=self._entry_shown, until=until, most=most, with_secrets=with_secrets
        )

    def scores_by_turn(self) -> tuple[tuple[int, bytes], ...]:
        """Gives each turn, oldest first, with the JSON of its public scores."""
        return read_cache.scores(self.campaign_id, self._entry_shown, self.view.turn)
