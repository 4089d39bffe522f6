"""Actions that answer no task, and who may take each when."""

from typing import Any

from warroom.club import (
    absence,
    club_night,
    corrections,
    dice_choice,
    downtime,
    gamesmaster_actions,
    host_actions,
    house_rules,
    members,
    overrides,
    schedule,
    stories,
)
from warroom.engine.actions import Action
from warroom.engine.state import CLOCK, GAMESMASTER, GUEST, HOST
from warroom.engine.view import View

_Powers = tuple[type[Action], ...]
# What a proxy may do in another's seat, besides answering its tasks.
DELEGATED: _Powers = (corrections.Undo,)
OWN: _Powers = (
    *DELEGATED,
    *(members.HandOver, members.Leave, absence.BeAway, absence.ComeBack, absence.AppointProxy),
    *(club_night.Coming, club_night.NotComing, stories.Tell, stories.Untell),
)
NEED_SECRETS: _Powers = (corrections.Amend, corrections.Rewind, overrides.Override, overrides.AddToForce)
POWERS: _Powers = (
    *(
        members.Join,
        gamesmaster_actions.Deadline,
        gamesmaster_actions.Announce,
        gamesmaster_actions.MoveOn,
        gamesmaster_actions.Pause,
        gamesmaster_actions.Resume,
    ),
    *(
        gamesmaster_actions.End,
        gamesmaster_actions.BreakSeal,
        gamesmaster_actions.Reseal,
        members.ReplaceLink,
        members.Remove,
        members.OpenJoining,
    ),
    *(members.CloseJoining, members.Deputise, members.InviteDeputy, members.DismissDeputy, schedule.SetSchedule),
    *(schedule.AddHoliday, schedule.CancelHoliday, schedule.Extend, schedule.SetEndDate, club_night.CallNight),
    *(dice_choice.UseRealDice, dice_choice.UseOwnDice, house_rules.ChangeRules),
    *(host_actions.Archive, host_actions.Unarchive, host_actions.RelinkGamesmaster),
    *(downtime.LateDeadline, downtime.SetClockBack),
    *NEED_SECRETS,
    *OWN,
)
_CLOCKS: dict[str, list[type[Action]]] = {
    "running": [gamesmaster_actions.Deadline, downtime.LateDeadline, downtime.SetClockBack],
    "paused": [downtime.SetClockBack],
}


def powers_of(seat: str, view: View[Any]) -> list[type[Action]]:
    if seat == HOST:
        return [host_actions.Unarchive if view.is_archived else host_actions.Archive, host_actions.RelinkGamesmaster]
    if seat == GUEST:
        return [members.Join] if view.is_open_to_join else []
    if seat == CLOCK:
        return _CLOCKS.get(view.status, [])
    if view.is_archived or not (view.me or view.is_gamesmaster):
        return []
    available = _own(view) | (_gamesmasters(view) if view.is_gamesmaster else {})
    return [power for power, is_available in available.items() if is_available]


def _own(view: View[Any]) -> dict[type[Action], object]:
    is_on, away = view.status != "ended", view.people.away
    return {
        corrections.Undo: view.undoable and view.status in ("setup", "running"),
        members.HandOver: is_on and members.seats_in_gift(view),
        members.Leave: is_on and view.me,
        absence.BeAway: is_on and view.present,
        absence.ComeBack: is_on and (away if view.is_gamesmaster else view.me in away),
        absence.AppointProxy: is_on and view.present,
        club_night.Coming: is_on and view.calendar.night,
        club_night.NotComing: is_on and view.calendar.night,
        stories.Tell: view.status != "setup",
        stories.Untell: stories.removable(view),
    }


def _gamesmasters(view: View[Any]) -> dict[type[Action], object]:
    setup, running, paused = (view.status == status for status in ("setup", "running", "paused"))
    is_on, has_begun, is_first = view.status != "ended", running or paused, view.seat == GAMESMASTER
    can_deputise = is_first and is_on and not view.people.deputy
    return {
        members.Join: setup and is_first and view.me is None,
        gamesmaster_actions.Announce: True,
        gamesmaster_actions.MoveOn: running or (setup and any(task.default for task in view.tasks)),
        gamesmaster_actions.Pause: running,
        gamesmaster_actions.Resume: paused,
        gamesmaster_actions.End: has_begun,
        gamesmaster_actions.BreakSeal: is_first and view.me and is_on and not view.sees_all,
        gamesmaster_actions.Reseal: is_first and view.me and is_on and view.sees_all,
        members.ReplaceLink: view.seat != view.me and members.seats_in_gift(view),
        members.Remove: is_on and members.others_seats(view),
        members.OpenJoining: is_on and not view.is_open_to_join,
        members.CloseJoining: view.is_open_to_join,
        members.Deputise: can_deputise and members.others_seats(view),
        members.InviteDeputy: can_deputise,
        members.DismissDeputy: is_first and view.people.deputy,
        schedule.SetSchedule: is_on,
        schedule.AddHoliday: is_on,
        schedule.CancelHoliday: is_on and view.calendar.holidays,
        schedule.Extend: running and (view.calendar.schedule or view.settings.step_hours),
        schedule.SetEndDate: has_begun,
        club_night.CallNight: is_on,
        dice_choice.UseRealDice: is_on and not view.uses_real_dice,
        dice_choice.UseOwnDice: is_on and view.uses_real_dice,
        house_rules.ChangeRules: is_on,
        overrides.Override: is_on and view.sees_all,
        overrides.AddToForce: is_on and view.sees_all,
        corrections.Amend: view.sees_all,
        corrections.Rewind: view.sees_all,
    }
