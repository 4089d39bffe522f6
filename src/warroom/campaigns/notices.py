"""What an action puts in the outbox. Each notice is made from what its reader may see."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from warroom.campaigns.models import Channel, Notice
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import DAY, GAMESMASTER, HOUR, PUBLIC, SPECTATOR, Campaign
from warroom.engine.step import Step
from warroom.engine.tasks import Wait
from warroom.engine.text import plain
from warroom.engine.view import View, view_for
from warroom.engine.working import Line

# Chats differ in how they escape, so whatever could ping, link or format becomes a character that looks like it.
_HARMLESS = str.maketrans(
    dict(zip("@*_`~|<>[]\\&", "\uff20\u2217\uff3f\u02cb\u223c\u2223\u2039\u203a\uff3b\uff3d\u29f5\uff06", strict=True))
)


def harmless(text: str) -> str:
    """To follow something of ours on its line, since some markup counts only at the start of one."""
    return plain(text).translate(_HARMLESS).replace("://", ":\u2215\u2215")


def club_time(view: View[Any], moment: int) -> str:
    at = datetime.fromtimestamp(moment, ZoneInfo(view.calendar.zone))
    return f"{at:%a} {at.day} {at:%b, %H:%M %Z}"


def own_waits(view: View[Any]) -> list[Wait]:
    mine = {task.id for task in view.tasks}
    return [wait for wait in view.waiting if wait.task in mine]


def is_news(ruleset: Ruleset, line: Line) -> bool:
    return line.loud or ruleset.paperwork.is_result(line)


def where_it_stands(ruleset: Ruleset, view: View[Any]) -> list[str]:
    """From the public view."""
    awaited = dict.fromkeys(owner for wait in view.waiting for owner in wait.owners)
    due = min((wait.due for wait in view.waiting if wait.due), default=None)
    step = f"Turn {view.turn}: {ruleset.phases[view.phase].lower()}." if view.turn and view.status == "running" else ""
    waiting = f"Waiting for {view.names(awaited)}{f', until {club_time(view, due)}' if due else ''}." if awaited else ""
    return [*filter(None, [f"{step} {waiting}".strip()])]


class Before(NamedTuple):
    stage: tuple[int, str]
    # Each waiting task, with each of its owners.
    waits: set[tuple[str, str]]

    @classmethod
    def of(cls, ruleset: Ruleset, campaign: Campaign[Any]) -> "Before":
        waits = {(task.id, owner) for task in ruleset.waiting_tasks(campaign) for owner in task.owners}
        return cls((campaign.game.turn, ruleset.phases.get(campaign.game.phase, "")), waits)


def queue(campaign_id: str, before: Before, step: Step[Any]) -> None:
    ruleset, campaign = step.ruleset, step.campaign
    after = Before.of(ruleset, campaign)
    newly_awaited = {owner for _, owner in after.waits - before.waits}
    for channel in Channel.objects.filter(campaign=campaign_id):
        if channel.seat == PUBLIC:
            lines = [each.line.text for each in step.logged if each.stream == PUBLIC and is_news(ruleset, each.line)]
            if after.stage != before.stage:
                lines += where_it_stands(ruleset, view_for(ruleset, campaign, SPECTATOR))
            _post(channel, lines, step.now)
            continue
        me = campaign.player_of(channel.seat)
        charges = [
            each for each in campaign.people.away if campaign.people.proxies.get(each) in (channel.seat, me or "")
        ]
        own = {me, GAMESMASTER if campaign.is_gamesmaster(channel.seat) else None}
        if own & {owner for _, owner in after.waits}:
            view = view_for(ruleset, campaign, channel.seat)
            plan_reminders(channel, view, step.now)
            _post(channel, _your_move(view, before, "Your move"), step.now)
        for player in (each for each in charges if each in newly_awaited):
            heading = f"Your move, for {campaign.players[player]}"
            _post(channel, _your_move(view_for(ruleset, campaign, player), before, heading), step.now)


def _your_move(view: View[Any], before: Before, heading: str) -> list[str]:
    old = {task for task, _ in before.waits}
    return [in_words(view, wait, heading) for wait in own_waits(view) if wait.task not in old]


def in_words(view: View[Any], wait: Wait, heading: str) -> str:
    otherwise = f" With no answer by {club_time(view, wait.due)}: {wait.if_silent}" if wait.due else ""
    return f"{heading}: {wait.title.removesuffix('?')}.{otherwise}"


def plan_reminders(channel: Channel, view: View[Any], now: int) -> None:
    """A day before each deadline, or halfway to a near one."""
    for deadline in {wait.due for wait in own_waits(view) if wait.due and wait.due > now + HOUR}:
        due = deadline - min(DAY, (deadline - now) // 2)
        Notice.objects.get_or_create(channel=channel, deadline=deadline, defaults={"due": due})


def _post(channel: Channel, lines: Iterable[str], now: int) -> None:
    Notice.objects.bulk_create(Notice(channel=channel, due=now, text=line) for line in lines)
