"""Building what one seat may know."""

from typing import Any

from msgspec.structs import replace

from warroom.engine.ruleset import Ruleset
from warroom.engine.state import DEPUTY, GAMESMASTER, PUBLIC, Campaign
from warroom.engine.tasks import Wait
from warroom.engine.view import View, Viewer


def view_for(ruleset: Ruleset, campaign: Campaign[Any], seat: str, sees_all: bool | None = None) -> View[Any]:
    """`sees_all` is given for a past position, since it is the present that decides what may be shown."""
    is_gamesmaster = campaign.is_gamesmaster(seat)
    sees_all = campaign.shows_all_to(seat) if sees_all is None else sees_all
    viewer = Viewer(campaign.player_of(seat), sees_all, is_gamesmaster and seat in (GAMESMASTER, DEPUTY))
    mine, waiting, is_veiled = [], [], False
    for task in ruleset.open_tasks(campaign, [viewer.player] if viewer.player else []):
        if campaign.id_suffix or task.id in campaign.withdrawn_tasks:
            task = replace(task, id=campaign.id_of_task(task.id))
        is_mine = viewer.player in task.owners or (
            is_gamesmaster and GAMESMASTER in task.owners and (viewer.is_gamesmaster or not task.secret)
        )
        if is_mine:
            mine.append(task)
        if task.waits and (is_mine or viewer.sees_all or not task.secret):
            deadline = campaign.deadlines.get(task.clock)
            due = max(deadline, campaign.time_owed(task.not_before, deadline)) if deadline else None
            is_forfeit = task.default is not None and task.default.is_forfeit
            waiting.append(
                Wait(
                    task.id,
                    task.title,
                    task.owners,
                    task.if_silent,
                    task.subject,
                    due,
                    task.is_patient,
                    is_forfeit,
                    task.kind,
                )
            )
        is_veiled |= task.waits and task.secret and not viewer.sees_all
    if is_veiled:
        waiting += ruleset.secrecy.veils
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
        stories=campaign.stories,
        stories_told=campaign.stories_told,
        settings=campaign.game.settings,
        ends_at=campaign.ends_at,
        seed_hash=campaign.seed_hash,
        announcement=campaign.announcement,
        outcome=campaign.outcome,
        log_length=lengths.get(PUBLIC, 0) + lengths.get(campaign.private_stream(seat), 0),
        tasks=tuple(mine),
        waiting=tuple(waiting),
        game=ruleset.view(campaign, viewer),
    )


def _label_of(ruleset: Ruleset, tag: str) -> str:
    if not tag:
        return ""
    # Stored format 1 kept the label itself.
    return next((action.label for action in ruleset.actions if action.tag() == tag), tag)
