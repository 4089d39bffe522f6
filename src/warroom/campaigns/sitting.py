"""One seat's window on a stored campaign. Pages and the API go through this and nothing else."""

import time
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from warroom.campaigns import decoded, demos, sql, tokens, writer
from warroom.campaigns.packing import Receipt
from warroom.engine import saves
from warroom.engine.actions import Action
from warroom.engine.play import find_offer, preview
from warroom.engine.powers import powers_of
from warroom.engine.ruleset import Ruleset
from warroom.engine.standings import Standing
from warroom.engine.state import GAMESMASTER, GUEST, PUBLIC, Campaign
from warroom.engine.step import EVERYONE, SCORES
from warroom.engine.submission import Submission
from warroom.engine.tasks import Task
from warroom.engine.view import View, view_for
from warroom.engine.working import Line
from warroom.rulesets import ruleset_called

_COLUMNS = "id, ruleset, version, is_playground, join_code, state"
_MOST_FINGERPRINTS = 20_000
# By campaign, version and seat, so that an unchanged poll never decodes the state.
_fingerprints: dict[tuple[str, int, str], str] = {}


@lru_cache(maxsize=12)
def _view(ruleset: Ruleset, state: bytes, seat: str) -> View[Any]:
    return view_for(ruleset, decoded.read(ruleset, state), seat)


@lru_cache(maxsize=12)
def _standings(ruleset: Ruleset, state: bytes, seat: str) -> list[Standing]:
    return ruleset.standings(_view(ruleset, state, seat))


@dataclass
class Sitting:
    seat: str
    campaign_id: str
    _ruleset_key: str
    _version: int
    is_playground: bool
    _join_code: str
    _state: bytes

    @classmethod
    def with_tokens(cls, held: list[str]) -> "list[Sitting]":
        return cls._with_hashes([tokens.hashed(token) for token in held])

    @classmethod
    def with_feed_key(cls, key: str) -> "Sitting | None":
        """A calendar's key is its token's hash, which dies with the link and cannot be turned back into it."""
        return next(iter(cls._with_hashes([key])), None)

    @classmethod
    def _with_hashes(cls, held: list[str]) -> "list[Sitting]":
        if not held:
            return []
        query = f"SELECT seat, {_COLUMNS} FROM campaigns_seat JOIN campaigns_campaign ON id = campaign_id"
        among = ", ".join(["%s"] * len(held))
        return [cls(*row) for row in sql.fetch(f"{query} WHERE token_hash IN ({among})", *held)]

    @classmethod
    def with_token(cls, token: str) -> "Sitting | None":
        return next(iter(cls.with_tokens([token])), None)

    @classmethod
    def as_guest(cls, join_code: str) -> "Sitting | None":
        rows = sql.fetch(f"SELECT {_COLUMNS} FROM campaigns_campaign WHERE join_code = %s", join_code)
        return cls(GUEST, *rows[0]) if rows else None

    def as_player(self, player: str) -> "Sitting":
        assert self.view.sees_all or player == self.view.me
        return replace(self, seat=player)

    def as_anyone(self) -> "Sitting":
        return replace(self, seat=GUEST)

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_called(self._ruleset_key)

    @property
    def _campaign(self) -> Campaign[Any]:
        return decoded.read(self.ruleset, self._state)

    @cached_property
    def view(self) -> View[Any]:
        return _view(self.ruleset, self._state, self.seat)

    @property
    def standings(self) -> list[Standing]:
        return _standings(self.ruleset, self._state, self.seat)

    @property
    def powers(self) -> list[type[Action]]:
        return powers_of(self.seat, self.view)

    @property
    def join_code(self) -> str | None:
        return self._join_code if self.seat in (GAMESMASTER, GUEST) or self.is_playground else None

    @property
    def fingerprint(self) -> str:
        key = (self.campaign_id, self._version, self.seat)
        if (known := _fingerprints.get(key)) is None:
            if len(_fingerprints) >= _MOST_FINGERPRINTS:
                _fingerprints.clear()
            known = _fingerprints[key] = self.view.fingerprint()
        return known

    def offer(self, task_id: str | None, action: type[Action]) -> Task | None:
        return find_offer(self.ruleset, self._campaign, self.view, self.seat, task_id, action)

    def act(self, submission: Submission, key: str) -> Receipt:
        receipt = writer.act(self.campaign_id, self.seat, submission, key)
        if self.is_playground:
            demos.let_bots_answer(self.ruleset, self.campaign_id, self.seat)
        return receipt

    def preview(self, submission: Submission) -> list[Line]:
        move = submission.move(self.ruleset, self._campaign, self.seat, self.view, int(time.time()))
        return preview(self.ruleset, saves.load(self.ruleset, self._state), move)

    def log(self, after: int, until: int) -> list[bytes]:
        """The JSON of this seat's lines numbered above `after`, up to `until`. Public lines fill in around private."""
        after, until = max(after, 0), min(until, self.view.log_length)
        if after >= until:
            return []
        stream = self._campaign.private_stream(self.seat)
        in_stream = "FROM campaigns_logline WHERE campaign_id = %s AND stream = %s"
        private = dict(
            sql.fetch(
                f"SELECT number, line {in_stream} AND number > %s AND number <= %s",
                self.campaign_id,
                stream,
                after,
                until,
            )
        )
        privates_before = f"COALESCE((SELECT position {in_stream} AND number <= %s ORDER BY number DESC LIMIT 1), 0)"
        public = iter(
            sql.fetch(
                f"SELECT line {in_stream} AND number > %s - {privates_before} ORDER BY number LIMIT %s",
                *(self.campaign_id, PUBLIC, after),
                *(self.campaign_id, stream, after),
                until - after - len(private),
            )
        )
        return [private.get(number) or next(public)[0] for number in range(after + 1, until + 1)]

    def record(self, kind: str, subject: str, number: int) -> bytes | None:
        return next((data for found, data in self.records(kind, subject, number, 1) if found == number), None)

    def records(self, kind: str, subject: str, until: int, most: int) -> tuple[tuple[int, bytes], ...]:
        query = "SELECT number, data FROM campaigns_record WHERE campaign_id = %s AND kind = %s AND subject = %s"
        query += f"{'' if self.view.sees_all else ' AND NOT is_secret'} AND number <= %s ORDER BY number DESC LIMIT %s"
        return tuple(sql.fetch(query, self.campaign_id, kind, subject, max(-1, min(until, 2**31 - 1)), most))

    def scores_by_turn(self) -> tuple[tuple[int, bytes], ...]:
        """Each turn, with the JSON of its scores."""
        return self.records(SCORES, EVERYONE, self.view.turn, self.view.turn + 1)[::-1]
