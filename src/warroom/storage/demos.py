"""Campaigns that bots have played part-way.

Bots think outside the write lock, which with SQLite is every campaign's, and save a few moves at a time.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from warroom.club.corrections import Correction
from warroom.club.moves import Move, action_type
from warroom.club.submission import Submission
from warroom.engine import saves
from warroom.engine.limits import Runaway
from warroom.engine.refusal import NotYours
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.history.journal_format import Receipt
from warroom.lab.bot_club import BotClub, join_moves, side_moves
from warroom.lab.demo_bots import DemoBots, club_life
from warroom.rulesets import ruleset_called
from warroom.storage import deleting, demo_budget, seats, tokens, writer
from warroom.storage.models import Campaign as StoredCampaign
from warroom.storage.models import Installation

USUAL_PLAYERS = 4
_BOTS_SECONDS = 15
# Enough for the bots to finish a campaign from which the visitor has been knocked out.
_MOST_BOT_MOVES = 4000
_MOST_MOVES_TO_MAKE = 200_000
_MOVES_SAVED_AT_ONCE = 20
_TITLES = ("The Veiled Reach", "The Amber Blockade", "The Long Winter", "The Broken Crown", "The Salt War")


def make(
    ruleset: Ruleset, players: int, turns: int, seed: str, *, sides: Sequence[int] = (), is_playground: bool = False
) -> str:
    """Stores a campaign in which `turns` turns are over, and gives its id."""
    club = BotClub(ruleset, Random(seed), cautious=True)
    arrivals = join_moves(players) + side_moves(sides)

    def next_move(campaign: Campaign[Any]) -> Move | None:
        if arrivals:
            return arrivals.pop(0)
        if campaign.status == "ended":
            return None
        if campaign.status == "setup" or ruleset.lab.progress(campaign.game) < turns:
            return club.next_move(campaign)
        return None

    campaign_id = seats.campaign_id_from(tokens.fresh())
    name = club.random.choice(_TITLES)
    writer.create(
        campaign_id,
        ruleset,
        name,
        ruleset.lab.settings_to_outlast(turns) or ruleset.settings(),
        seed=seed,
        is_playground=is_playground,
    )
    try:
        for _ in range(_MOST_MOVES_TO_MAKE // _MOVES_SAVED_AT_ONCE):
            if not _play_a_batch(campaign_id, next_move):
                return campaign_id
        raise Runaway(f"The bots did not reach turn {turns} in {_MOST_MOVES_TO_MAKE:,} moves")
    except BaseException:
        deleting.remove(campaign_id)
        raise


def make_with_seats(
    ruleset: Ruleset, players: int, turns: int, seed: str, site: str, sides: Sequence[int] = ()
) -> dict[str, Any]:
    """Makes a demo with a link for every seat, and describes it as the `demo` command prints it."""
    return seats.hand_out(ruleset, make(ruleset, players, turns, seed, sides=sides), site)


def are_allowed() -> bool:
    """Says whether visitors may start demos."""
    return not Installation.objects.filter(allows_demos=False).exists()


def make_for_visitor(ruleset: Ruleset) -> str:
    """Makes a demo for a visitor, in place of the oldest if there is no room. Gives its join code."""
    if not are_allowed():
        raise NotYours("This Warroom's host has turned demos off.")
    demo_budget.check_disk()
    campaign_id = make(ruleset, USUAL_PLAYERS, ruleset.lab.showcase, tokens.fresh(), is_playground=True)
    moves = iter(club_life(ruleset, load(ruleset, campaign_id)))
    _play_a_batch(campaign_id, lambda campaign: next(moves, None))
    demo_budget.make_room(campaign_id)
    return StoredCampaign.objects.get(id=campaign_id).join_code


def act(campaign_id: str, seat: str, submission: Submission, key: str) -> Receipt:
    """Performs a visitor's action, and lets the bots answer it."""
    demo_budget.make_room(campaign_id)
    receipt = writer.act(campaign_id, seat, submission, key)
    ruleset = ruleset_called(StoredCampaign.objects.values_list("ruleset", flat=True).get(id=campaign_id))
    if not issubclass(action_type(ruleset, submission.type), Correction):
        let_bots_answer(ruleset, campaign_id, submission.by or seat)
    return receipt


def let_bots_answer(ruleset: Ruleset, campaign_id: str, visitor: str) -> None:
    """Plays the other seats until it is up to the visitor."""
    bots = DemoBots(ruleset, visitor, ruleset.waiting_tasks(load(ruleset, campaign_id)), Random())
    stop_at = time.monotonic() + _BOTS_SECONDS
    # The bots also stop when the demo is full, or when another node has just moved in it. The visitor's action stands.
    with suppress(demo_budget.NoRoom, writer.Overtaken):
        for _ in range(_MOST_BOT_MOVES // _MOVES_SAVED_AT_ONCE):
            has_more = _play_a_batch(campaign_id, bots.next_move)
            if not has_more or time.monotonic() > stop_at:
                return
            demo_budget.make_room(campaign_id)


def load(ruleset: Ruleset, campaign_id: str) -> Campaign[Any]:
    return saves.load(ruleset, StoredCampaign.objects.values_list("state", flat=True).get(id=campaign_id))


def _play_a_batch(campaign_id: str, next_move: Callable[[Campaign[Any]], Move | None]) -> bool:
    """Plays a few moves and saves them. Says whether there may be more."""
    batch = writer.Batch.begin(campaign_id)
    while len(batch.performed) < _MOVES_SAVED_AT_ONCE and (move := next_move(batch.campaign())):
        batch.add(move.seat, Submission.of(move), tokens.fresh())
    batch.save()
    return len(batch.performed) == _MOVES_SAVED_AT_ONCE
