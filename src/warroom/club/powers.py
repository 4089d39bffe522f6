"""Powers, which are the actions that answer no task, and who has each when."""

from typing import Any

from warroom.club import (
    absence,
    awards,
    claims,
    club_night,
    contests,
    corrections,
    deputies,
    dice_choice,
    downtime,
    expected_players,
    friendlies,
    gamesmaster_actions,
    host_actions,
    house_rules,
    meetings,
    members,
    overrides,
    schedule,
    side_notes,
    sides,
    stories,
)
from warroom.club.deadlines import has_deadlines
from warroom.engine.actions import Action
from warroom.engine.state import CLOCK, GAMESMASTER, GUEST, HOST
from warroom.engine.view import View

_Powers = tuple[type[Action], ...]

# What a proxy may do in another's seat, besides answering its tasks.
PROXY_POWERS: _Powers = (corrections.Undo,)
PLAYER_POWERS: _Powers = (
    *PROXY_POWERS,
    members.HandOver,
    members.Leave,
    absence.BeAway,
    absence.ComeBack,
    absence.AppointProxy,
    club_night.Coming,
    club_night.NotComing,
    sides.PickSide,
    side_notes.AddNote,
    side_notes.TakeDownNote,
    stories.Tell,
    stories.Untell,
    claims.Claim,
    claims.TakeDownEntry,
    friendlies.RecordFriendly,
    friendlies.TakeDownFriendly,
)
# A gamesmaster who plays must break the seal before using these.
NEED_SECRETS: _Powers = (corrections.Amend, corrections.Rewind, overrides.Override, overrides.AddToForce)
HOST_POWERS: _Powers = (host_actions.Archive, host_actions.Unarchive, host_actions.RelinkGamesmaster)
_CLOCK_POWERS: _Powers = (
    gamesmaster_actions.Deadline,
    downtime.LateDeadline,
    downtime.SetClockBack,
    club_night.AnnounceNight,
)
_GAMESMASTER_POWERS: _Powers = (
    gamesmaster_actions.Announce,
    gamesmaster_actions.MoveOn,
    gamesmaster_actions.Pause,
    gamesmaster_actions.Resume,
    gamesmaster_actions.End,
    gamesmaster_actions.BreakSeal,
    gamesmaster_actions.Reseal,
    members.ReplaceLink,
    members.Remove,
    members.OpenJoining,
    members.CloseJoining,
    deputies.Deputise,
    deputies.InviteDeputy,
    deputies.DismissDeputy,
    expected_players.ExpectPlayers,
    meetings.SetMeetings,
    schedule.SetSchedule,
    schedule.AddHoliday,
    schedule.CancelHoliday,
    schedule.Extend,
    schedule.SetEndDate,
    club_night.CallNight,
    dice_choice.UseRealDice,
    dice_choice.UseOwnDice,
    house_rules.ChangeRules,
    sides.NameSides,
    sides.RestyleSide,
    sides.DropSides,
    sides.PlaceOnSide,
    sides.DealSides,
    awards.Award,
    contests.StartContest,
    contests.RenameContest,
    contests.RemoveContest,
    contests.GivePoints,
    claims.ApproveClaim,
    claims.DeclineClaim,
    corrections.CorrectResult,
    *NEED_SECRETS,
)
POWERS: _Powers = (members.Join, *_GAMESMASTER_POWERS, *HOST_POWERS, *_CLOCK_POWERS, *PLAYER_POWERS)


def powers_of(seat: str, view: View[Any]) -> list[type[Action]]:
    """Lists the powers that a seat may use just now."""
    if seat == HOST:
        return [host_actions.Unarchive if view.is_archived else host_actions.Archive, host_actions.RelinkGamesmaster]
    if seat == GUEST:
        return [members.Join] if view.is_open_to_join else []
    if seat == CLOCK:
        return _clock_powers(view)
    if view.is_archived or not (view.me or view.is_gamesmaster):
        return []
    conditions = _player_conditions(view)
    if view.is_gamesmaster:
        conditions |= _gamesmaster_conditions(view)
    return [power for power, is_available in conditions.items() if is_available]


def _clock_powers(view: View[Any]) -> list[type[Action]]:
    if view.status == "running":
        return list(_CLOCK_POWERS)
    return [downtime.SetClockBack] if view.status == "paused" else []


def _player_conditions(view: View[Any]) -> dict[type[Action], object]:
    """Gives, for each of a player's powers, something that is true if it is available."""
    is_live = view.status != "ended"
    can_come_back = view.people.away if view.is_gamesmaster else view.me in view.people.away
    return {
        corrections.Undo: view.undoable and view.status in ("setup", "running"),
        members.HandOver: is_live and members.relinkable_seats(view),
        members.Leave: is_live and view.me,
        absence.BeAway: is_live and view.present,
        absence.ComeBack: is_live and can_come_back,
        absence.AppointProxy: is_live and view.present,
        club_night.Coming: is_live and view.calendar.night,
        club_night.NotComing: is_live and view.calendar.night,
        sides.PickSide: view.sides.players_pick and view.status == "setup" and view.me,
        side_notes.AddNote: view.sides and view.status in ("running", "paused") and view.my_side,
        side_notes.TakeDownNote: view.notes,
        stories.Tell: view.status != "setup",
        stories.Untell: stories.removable(view),
        claims.Claim: view.contests and view.me,
        claims.TakeDownEntry: view.contests,
        friendlies.RecordFriendly: view.status != "setup",
        friendlies.TakeDownFriendly: view.friendlies and friendlies.removable_friendlies(view),
    }


def _gamesmaster_conditions(view: View[Any]) -> dict[type[Action], object]:
    """Gives, for each of a gamesmaster's powers, something that is true if it is available."""
    is_setup = view.status == "setup"
    is_running = view.status == "running"
    is_paused = view.status == "paused"
    is_live = view.status != "ended"
    is_first_gamesmaster = view.seat == GAMESMASTER
    has_seal = is_first_gamesmaster and is_live and view.me
    has_claims = view.contests and claims.waiting_claims(view)
    can_deputise = is_first_gamesmaster and is_live and not view.people.deputy
    return {
        members.Join: is_setup and is_first_gamesmaster and view.me is None,
        gamesmaster_actions.Announce: True,
        gamesmaster_actions.MoveOn: is_running or (is_setup and any(task.default for task in view.tasks)),
        gamesmaster_actions.Pause: is_running,
        gamesmaster_actions.Resume: is_paused,
        gamesmaster_actions.End: is_running or is_paused,
        gamesmaster_actions.BreakSeal: has_seal and not view.sees_all,
        gamesmaster_actions.Reseal: has_seal and view.sees_all,
        members.ReplaceLink: view.seat != view.me and members.relinkable_seats(view),
        members.Remove: is_live and members.others_seats(view),
        members.OpenJoining: is_live and not view.is_open_to_join,
        members.CloseJoining: view.is_open_to_join,
        deputies.Deputise: can_deputise and members.others_seats(view),
        deputies.InviteDeputy: can_deputise,
        deputies.DismissDeputy: is_first_gamesmaster and view.people.deputy,
        expected_players.ExpectPlayers: is_setup,
        meetings.SetMeetings: is_live,
        schedule.SetSchedule: is_live,
        schedule.AddHoliday: is_live,
        schedule.CancelHoliday: is_live and view.calendar.holidays,
        schedule.Extend: is_running and has_deadlines(view.calendar, view.settings),
        schedule.SetEndDate: is_running or is_paused,
        club_night.CallNight: is_live,
        dice_choice.UseRealDice: is_live and not view.uses_real_dice,
        dice_choice.UseOwnDice: is_live and view.uses_real_dice,
        house_rules.ChangeRules: is_live,
        sides.NameSides: is_setup,
        sides.RestyleSide: is_live and view.sides,
        sides.DropSides: is_setup and view.sides,
        sides.DealSides: is_setup and view.sides and view.present,
        sides.PlaceOnSide: is_live and view.sides and sides.placeable_players(view),
        awards.Award: (is_running or is_paused) and view.awardable,
        contests.StartContest: True,
        contests.RenameContest: view.contests,
        contests.RemoveContest: view.contests,
        contests.GivePoints: view.contests and view.present,
        claims.ApproveClaim: has_claims,
        claims.DeclineClaim: has_claims,
        overrides.Override: is_live and view.sees_all,
        overrides.AddToForce: is_live and view.sees_all,
        corrections.CorrectResult: view.status != "setup",
        corrections.Amend: view.sees_all,
        corrections.Rewind: view.sees_all,
    }
