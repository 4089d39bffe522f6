"""What an action puts in the outbox. Each notice is made from what its reader may see."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from warroom.club.calendar import time_in_words
from warroom.club.your_move import YourMove, all_moves, stands_in_for
from warroom.engine.log import Line
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import DAY, GAMESMASTER, HOUR, PUBLIC, SPECTATOR, Campaign
from warroom.engine.tasks import bare
from warroom.engine.text import plain
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.storage.models import Channel, Notice

# Chats differ in how they escape, so whatever could ping, link or format becomes a character that looks like it.
_HARMLESS = str.maketrans(
    dict(zip("@*_`~|<>[]\\&", "\uff20\u2217\uff3f\u02cb\u223c\u2223\u2039\u203a\uff3b\uff3d\u29f5\uff06", strict=True))
)


def harmless(text: str) -> str:
    """To follow something of ours on its line, since some markup counts only at the start of one."""
    text = plain(text).translate(_HARMLESS).replace("://", ":\u2215\u2215")
    return re.sub(r"(?<=\w)\.(?=[A-Za-z]{2})", "\u2024", text)


def is_news(ruleset: Ruleset, line: Line) -> bool:
    return line.loud or ruleset.exports.is_format_1_result(line)


def where_it_stands(ruleset: Ruleset, view: View[Any]) -> list[str]:
    """From the public view."""
    awaited = dict.fromkeys(owner for wait in view.waiting for owner in wait.owners)
    due = min((wait.due for wait in view.waiting if wait.due), default=None)
    step = f"Turn {view.turn}, {ruleset.phases[view.phase]} step." if view.turn and view.status == "running" else ""
    waiting = (
        f"Waiting for {view.names(awaited)}{f', until {time_in_words(view.calendar, due)}' if due else ''}."
        if awaited
        else ""
    )
    return [*filter(None, [f"{step} {waiting}".strip()])]


class Before(NamedTuple):
    stage: tuple[int, str]
    # Each task that asks something, with each of its owners.
    asked: set[tuple[str, str]]
    # The proxy of each who is away.
    proxies: dict[str, str]

    @classmethod
    def of(cls, ruleset: Ruleset, campaign: Campaign[Any]) -> "Before":
        asked = {(task.id, owner) for task in ruleset.open_tasks(campaign) if task.asks for owner in task.owners}
        proxies = {player: proxy for player, proxy in campaign.people.proxies.items() if player in campaign.people.away}
        return cls((campaign.game.turn, ruleset.phases.get(campaign.game.phase, "")), asked, proxies)


def queue(campaign_id: str, before: Before, context: MoveContext[Any]) -> None:
    ruleset, campaign = context.ruleset, context.campaign
    after = Before.of(ruleset, campaign)
    awaited = {owner for _, owner in after.asked}

    def is_new(move: YourMove) -> bool:
        if move.is_as_proxy and before.proxies.get(move.owner) != after.proxies[move.owner]:
            return True
        return (bare(move.task), move.owner) not in before.asked

    for channel in Channel.objects.filter(campaign=campaign_id):
        if channel.seat == PUBLIC:
            lines = [each.line.text for each in context.logged if each.stream == PUBLIC and is_news(ruleset, each.line)]
            if after.stage != before.stage:
                lines += where_it_stands(ruleset, view_for(ruleset, campaign, SPECTATOR))
            _post(channel, lines, context.now)
        elif _answers_for_any(campaign, channel.seat, awaited):
            moves = all_moves(ruleset, campaign, channel.seat)
            plan_reminders(channel, moves, context.now)
            new_tasks = dict.fromkeys(bare(move.task) for move in moves if is_new(move))
            Notice.objects.bulk_create(Notice(channel=channel, due=context.now, task=task) for task in new_tasks)


def _answers_for_any(campaign: Campaign[Any], seat: str, awaited: set[str]) -> bool:
    """Saves building a view for a seat that has no move."""
    if campaign.is_gamesmaster(seat) and GAMESMASTER in awaited:
        return True
    return not awaited.isdisjoint([campaign.player_of(seat), *stands_in_for(campaign, seat)])


def in_words(campaign: Campaign[Any], move: YourMove, heading: str) -> str:
    if move.is_as_proxy:
        heading += f", for {campaign.players[move.owner]}"
    text = f"{heading}: {move.title.removesuffix('?')}."
    if move.due:
        text += f" With no answer by {time_in_words(campaign.calendar, move.due)}: {move.if_silent}"
    return text


def plan_reminders(channel: Channel, moves: Iterable[YourMove], now: int) -> None:
    """A day before each deadline, or halfway to a near one."""
    for deadline in {move.due for move in moves if move.due and move.due > now + HOUR}:
        due = deadline - min(DAY, (deadline - now) // 2)
        Notice.objects.get_or_create(channel=channel, deadline=deadline, defaults={"due": due})


def _post(channel: Channel, lines: Iterable[str], now: int) -> None:
    Notice.objects.bulk_create(Notice(channel=channel, due=now, text=line) for line in lines)
