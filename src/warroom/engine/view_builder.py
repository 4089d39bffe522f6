"""Building what one seat may know."""

from typing import Any

from msgspec.structs import replace

from warroom.engine.ruleset import Ruleset
from warroom.engine.state import DEPUTY, GAMESMASTER, PUBLIC, Campaign, Note
from warroom.engine.tasks import Task, Wait
from warroom.engine.text import sentence
from warroom.engine.view import View, Viewer


def view_for(ruleset: Ruleset, campaign: Campaign[Any], seat: str, sees_all: bool | None = None) -> View[Any]:
    """Builds a seat's view. `sees_all` is given for a past position, since the present decides what may be shown."""
    is_gamesmaster = campaign.is_gamesmaster(seat)
    if sees_all is None:
        sees_all = campaign.shows_all_to(seat)
    player = campaign.player_of(seat)
    confidants = campaign.confidants(player) if player else ()
    viewer = Viewer(player, sees_all, is_gamesmaster and seat in (GAMESMASTER, DEPUTY), confidants)
    own_tasks, waits = _tasks_and_waits(ruleset, campaign, viewer, is_gamesmaster)
    dice_tasks = ruleset.dice_tasks(campaign) if is_gamesmaster else []
    lengths = campaign.log_lengths
    return View(
        name=campaign.name,
        status=campaign.status,
        is_archived=campaign.is_archived,
        turn=campaign.game.turn,
        phase=campaign.game.phase,
        chapter=campaign.chapter,
        seat=seat,
        me=viewer.player,
        is_gamesmaster=is_gamesmaster,
        sees_all=viewer.sees_all,
        gamesmaster_plays=campaign.player_of(GAMESMASTER),
        sides=campaign.game.sides,
        confidants=confidants,
        players=dict(campaign.players),
        gone=tuple(campaign.gone),
        contenders=tuple(ruleset.contenders(campaign)),
        people=campaign.people,
        proxies=ruleset.secrecy.governors(campaign, viewer) | campaign.people.proxies,
        calendar=campaign.calendar,
        steps=ruleset.steps,
        main_steps=ruleset.scheduled_steps,
        uses_real_dice=campaign.uses_real_dice,
        dice_wanted=dice_tasks[0].dice if dice_tasks else (),
        undoable=_label_of(ruleset, campaign.undoable.get(seat, "")),
        games_played=campaign.games_played if campaign.outcome and sees_all else {},
        awardable=ruleset.awardable,
        awarded=campaign.game.awarded,
        stories=campaign.stories,
        stories_told=campaign.stories_told,
        notes=_notes_for(campaign, viewer) if campaign.notes else (),
        contests=campaign.contests,
        friendlies=campaign.friendlies,
        settings=campaign.game.settings,
        ends_at=campaign.ends_at,
        seed_hash=campaign.seed_hash,
        announcement=campaign.announcement,
        outcome=campaign.outcome,
        log_length=lengths.get(PUBLIC, 0) + lengths.get(campaign.private_stream(seat), 0),
        tasks=tuple(own_tasks),
        waiting=tuple(waits),
        game=ruleset.view(campaign, viewer),
    )


def _notes_for(campaign: Campaign[Any], viewer: Viewer) -> tuple[Note, ...]:
    """Picks the notes that the viewer may read. Foes never may, even once the end has revealed the secrets of play."""
    if campaign.status == "setup":
        return ()
    if viewer.player is None:
        return tuple(campaign.notes) if viewer.is_gamesmaster else ()
    team = campaign.game.sides.team(viewer.player)
    return tuple(note for note in campaign.notes if note.author in team)


def _tasks_and_waits(
    ruleset: Ruleset, campaign: Campaign[Any], viewer: Viewer, is_gamesmaster: bool
) -> tuple[list[Task], list[Wait]]:
    """Lists the tasks that the viewer may answer, and what they may know of all that holds the campaign up."""
    own_tasks, waits = [], []
    awaits_a_secret = False
    for task in ruleset.open_tasks(campaign, [viewer.player] if viewer.player else []):
        if campaign.id_suffix or task.id in campaign.withdrawn_tasks:
            task = replace(task, id=campaign.id_of_task(task.id))
        is_own = viewer.player in task.owners
        if is_gamesmaster and GAMESMASTER in task.owners:
            # A player who is second gamesmaster is not given the gamesmaster's secret tasks.
            is_own = is_own or viewer.is_gamesmaster or not task.secret
        if is_own:
            own_tasks.append(task)
        if task.waits and (is_own or not task.secret or any(map(viewer.knows_secrets_of, task.owners))):
            waits.append(_wait_for(campaign, task))
        if task.waits and task.secret:
            awaits_a_secret = True
    if awaits_a_secret and not viewer.sees_all:
        waits += ruleset.secrecy.veils
    return own_tasks, waits


def _wait_for(campaign: Campaign[Any], task: Task) -> Wait:
    deadline = campaign.deadlines.get(task.clock)
    return Wait(
        task=task.id,
        title=task.title,
        owners=task.owners,
        if_silent=task.if_silent,
        subject=task.subject,
        due=max(deadline, campaign.time_owed(task.not_before, deadline)) if deadline else None,
        is_patient=task.is_patient,
        is_forfeit=task.default is not None and task.default.is_forfeit,
        kind=task.kind,
    )


def _label_of(ruleset: Ruleset, tag: str) -> str:
    if not tag:
        return ""
    # A power is called by its tag, and stored format 1 kept the label itself.
    return next((action.label for action in ruleset.actions if action.tag() == tag), sentence(tag))
