"""Going back, or forward again, to the position after an entry (CO-6)."""

from typing import Any

from warroom.club.calendar import day_at, holiday_end
from warroom.club.corrections import Amend, Change, Correction, Rewind
from warroom.club.meeting_days import is_meeting
from warroom.engine.events import Event
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import Refusal
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Campaign
from warroom.history.playthrough import take_play
from warroom.history.replay import Amendment, play_amended
from warroom.history.timeline import History, stretch_from


class CampaignRewound(Event, frozen=True, tag="campaign_rewound"):
    rule = "CO-6"
    is_loud = True
    # 0 in set-up, and where the rules have no turns.
    turn: int
    reason: str
    is_setup: bool = False
    keeps_amendments: bool = False

    def words(self) -> str:
        if self.turn:
            where = f"turn {self.turn}"
        elif self.is_setup:
            where = "set-up"
        else:
            where = "an earlier point"
        keeping = ", keeping what was corrected before that point" if self.keeps_amendments else ""
        return f"The gamesmaster rewound the campaign to {where}{keeping}: “{self.reason}”"


def rewind(context: MoveContext[Any], history: History, action: Rewind) -> Amendment | None:
    """Carries out a rewind. If it keeps amendments, gives their replay, whose records the caller must adopt."""
    campaign = context.campaign
    target = rewind_target(history, action)
    kept = None
    if action.changes:
        kept = play_amended(context.ruleset, history, context.dice.seed, action.changes, last=action.to)
    take_play(campaign, kept.now.campaign if kept else target)
    campaign.undoable = {}
    context.records_as_of = action.to
    if action.changes is None:
        # An earlier Warroom started every deadline afresh, and its rewinds must replay as they did.
        campaign.deadlines = {}
        campaign.closing = ("", 0)
    elif isinstance(history.entry(action.to + 1).move.action, Correction):
        _restore_deadlines(context, target)
    context.emit(CampaignRewound(context.game.turn, action.reason, campaign.status == "setup", kept is not None))
    return kept


def rewind_target(history: History, action: Rewind) -> Campaign[Any]:
    if action.to >= history.last:
        raise Refusal(f"Rewind to an entry before the last, which is {history.last:,}.")
    return history.position(action.to)


def _restore_deadlines(context: MoveContext[Any], target: Campaign[Any]) -> None:
    """Puts the deadlines back as they were before the correction that is being taken back."""
    campaign = context.campaign

    def can_stand(due: int) -> bool:
        return due > context.now and not holiday_end(campaign.calendar, day_at(campaign.calendar, due))

    campaign.deadlines = {clock: due for clock, due in target.deadlines.items() if can_stand(due)}
    campaign.wound_at = {clock: target.wound_at[clock] for clock in campaign.deadlines}
    campaign.closing = target.closing if can_stand(target.closing[1]) else ("", 0)
    dates = target.calendar.turn_dates
    has_same_meetings = target.calendar.meetings == campaign.calendar.meetings
    if dates and has_same_meetings and campaign.deadlines and is_meeting(campaign.calendar, dates.meeting):
        campaign.calendar.turn_dates = dates


def later_amendments(history: History, to: int) -> list[Change]:
    """Lists the changes that were made after an entry, to that entry or to those that lead to it.

    A rewind to just before a correction takes that correction back, so its changes are not among them.
    """
    if to >= history.last:
        return []
    following = history.entry(to + 1).move.action
    taken_back = following.changes if isinstance(following, Amend) else ()
    later = [
        (history.entry(correction).move.action, change)
        for correction, change in stretch_from(history, to + 1).changes
        # To keep a stop would strike out the very entries that the gamesmaster is going back to.
        if correction > to + 1 and change.entry <= to and change.how != "stop"
    ]
    if not later:
        return []
    past = stretch_from(history, min(change.entry for _, change in later), last=to)
    on_the_way = {entry.number for entry in past.entries}
    known = [*taken_back, *(change for _, change in past.changes)]
    return [
        change
        for made_by, change in later
        if change.entry in on_the_way
        # A rewind's changes are copies of an amendment's, which that past may have already.
        and (isinstance(made_by, Amend) or (isinstance(made_by, Rewind) and change not in known))
    ]


def replay_keeping_amendments(ruleset: Ruleset, history: History, seed: str, to: int) -> Amendment | None:
    """Plays the past up to an entry with its later amendments. Gives None if there are none, or it cannot be done."""
    changes = later_amendments(history, to)
    if not changes:
        return None
    try:
        return play_amended(ruleset, history, seed, changes, last=to)
    except Refusal:
        # A rewind needs no replay, so it stays possible after the rules have been updated. Its review gives warning.
        return None
