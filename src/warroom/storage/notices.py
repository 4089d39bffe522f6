"""What an action puts in the outbox. Each notice is made from what its reader may see."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from warroom.club.calendar import day_in_words, time_in_words
from warroom.club.claims import ClaimAnswered, ClaimMade
from warroom.club.side_notes import NoteAdded
from warroom.club.your_move import YourMove, all_moves, own_moves, stands_in_for
from warroom.engine.log import Line
from warroom.engine.move_context import MoveContext
from warroom.engine.ruleset import Ruleset
from warroom.engine.sides import Side
from warroom.engine.state import DAY, GAMESMASTER, HOUR, PUBLIC, SPECTATOR, Campaign
from warroom.engine.tasks import bare
from warroom.engine.text import listed, plain
from warroom.engine.view import View
from warroom.engine.view_builder import view_for
from warroom.history import news
from warroom.history.player_changes import CHANGES, PlayerChanges, Question, open_questions
from warroom.storage.models import Channel, Notice

# Chats differ in how they escape, so whatever could ping, link or format becomes a character that looks like it.
_LOOKALIKES = str.maketrans(
    "@*_`~|<>[]\\&",
    "\uff20\u2217\uff3f\u02cb\u223c\u2223\u2039\u203a\uff3b\uff3d\u29f5\uff06",
)
_DOT_IN_A_DOMAIN = re.compile(r"(?<=\w)\.(?=[A-Za-z]{2})")
# Of what a correction took back from a player, and again of what it gave instead.
_CHANGES_IN_A_NOTICE = 3
_SIDE_SEATS = "side-"


def harmless(text: str) -> str:
    """Makes text safe for any chat, so long as it does not begin a line, where more markup counts."""
    text = plain(text).translate(_LOOKALIKES).replace("://", ":\u2215\u2215")
    return _DOT_IN_A_DOMAIN.sub("\u2024", text)


def where_it_stands(ruleset: Ruleset, public_view: View[Any]) -> list[str]:
    """Gives a line that names the step and who is awaited, or none if there is nothing to say."""
    sentences = []
    if public_view.turn and public_view.status == "running":
        sentences.append(f"Turn {public_view.turn}, {ruleset.phases[public_view.phase]} step.")
    awaited = dict.fromkeys(owner for wait in public_view.waiting for owner in wait.owners)
    if awaited:
        due = min((wait.due for wait in public_view.waiting if wait.due), default=None)
        until = f", until {time_in_words(public_view.calendar, due)}" if due else ""
        sentences.append(f"Waiting for {public_view.names(awaited)}{until}.")
    dates = public_view.calendar.turn_dates
    if dates and public_view.status == "running":
        sentences.append(f"The club night for turn {dates.turn}'s games is {day_in_words(dates.meeting)}.")
    return [" ".join(sentences)] if sentences else []


class Situation(NamedTuple):
    """As much of a position as is needed to tell what is new after an action."""

    turn_and_step: tuple[int, str]
    questions: set[Question]
    # The proxy of each player who is away.
    proxies: dict[str, str]
    # The members of each side, by the seat of its channel. There are none in set-up, when nothing is shared.
    sides: dict[str, tuple[str, ...]]

    @classmethod
    def of(cls, ruleset: Ruleset, campaign: Campaign[Any]) -> "Situation":
        people = campaign.people
        proxies = {player: proxy for player, proxy in people.proxies.items() if player in people.away}
        step = ruleset.phases.get(campaign.game.phase, "")
        return cls((campaign.game.turn, step), open_questions(ruleset, campaign), proxies, _sides_by_seat(campaign))


def seat_of(side: Side) -> str:
    """Gives the seat under which a side's channel is stored."""
    return _SIDE_SEATS + side.id


def _sides_by_seat(campaign: Campaign[Any]) -> dict[str, tuple[str, ...]]:
    if campaign.status == "setup":
        return {}
    return {seat_of(side): side.members for side in campaign.game.sides.named}


def moves_for(ruleset: Ruleset, campaign: Campaign[Any], seat: str) -> list[YourMove]:
    """Lists the moves that a seat's channel is told of. A side's is told of each member's, as a proxy would be."""
    if not seat.startswith(_SIDE_SEATS):
        return all_moves(ruleset, campaign, seat)
    members = [member for member in _sides_by_seat(campaign).get(seat, ()) if member not in campaign.gone]
    views = (view_for(ruleset, campaign, member) for member in members)
    return [move for view in views for move in own_moves(view, is_as_proxy=True)]


def queue(campaign_id: str, before: Situation, context: MoveContext[Any]) -> None:
    after = Situation.of(context.ruleset, context.campaign)
    awaited = {owner for _, owner in after.questions}
    for channel in Channel.objects.filter(campaign=campaign_id):
        if channel.seat == PUBLIC:
            _post(channel, _for_the_club(context, before, after), context.now)
            continue
        if channel.seat.startswith(_SIDE_SEATS):
            members = after.sides.get(channel.seat, ())
            if not members or not set(before.sides.get(channel.seat, ())) <= set(members):
                # A correction has broken the side up, so its chat may now have a foe in it.
                channel.delete()
                continue
            _post(channel, _for_a_side(context, members), context.now)
            has_moves = not awaited.isdisjoint(members)
        else:
            _post(channel, _changes_for(channel.seat, context), context.now)
            _post(channel, _claims_for(channel.seat, context), context.now)
            has_moves = _answers_for_any(context.campaign, channel.seat, awaited)
        if has_moves:
            moves = moves_for(context.ruleset, context.campaign, channel.seat)
            plan_reminders(channel, moves, context.now)
            new_tasks = dict.fromkeys(bare(move.task) for move in moves if _is_new(move, before, after))
            Notice.objects.bulk_create(Notice(channel=channel, due=context.now, task=task) for task in new_tasks)


def _for_the_club(context: MoveContext[Any], before: Situation, after: Situation) -> list[str]:
    ruleset = context.ruleset
    texts = []
    for line in (each.line for each in context.logged if each.stream == PUBLIC):
        if line.corrected and news.is_result(ruleset, line):
            texts.append(f"As corrected: {line.text}")
        elif not line.corrected and news.is_news(ruleset, line):
            texts.append(line.text)
    if after.turn_and_step != before.turn_and_step:
        texts += where_it_stands(ruleset, view_for(ruleset, context.campaign, SPECTATOR))
    return texts


def _for_a_side(context: MoveContext[Any], members: Sequence[str]) -> list[str]:
    """Gives the note that the action left for that side, and whatever news it told the whole side in secret."""
    campaign = context.campaign
    # One member's stream has all that the side is told. That of a gamesmaster who plays has more, so it gives no news.
    present = [member for member in members if member not in campaign.gone]
    reader = min(present, key=lambda member: member == campaign.gamesmaster_plays, default=None)
    texts = []
    for line in (each.line for each in context.logged if each.stream == reader and not each.line.corrected):
        if isinstance(line.event, NoteAdded):
            texts.append(f"{line.event.author} writes: {campaign.notes[-1].text}")
        elif news.is_news(context.ruleset, line) and reader != campaign.gamesmaster_plays:
            texts.append(line.text)
    return texts


def _changes_for(seat: str, context: MoveContext[Any]) -> list[str]:
    """Gives a notice of what this action changed for the seat's player, if it was an amendment or a rewind."""
    player = context.campaign.player_of(seat)
    record = next((each for each in context.records if each.kind == CHANGES and each.subject == player), None)
    if record is None:
        return []
    changes = msgspec.json.decode(record.data, type=PlayerChanges)
    sentences = [changes.correction.text]
    if changes.gone:
        sentences.append(f"No longer so: {_the_first_of(changes.gone)}")
    if changes.instead:
        sentences.append(f"Instead: {_the_first_of(changes.instead)}")
    if not changes.gone and not changes.instead:
        sentences.append("Nothing that you did has changed.")
    if debts := context.ruleset.debts(view_for(context.ruleset, context.campaign, seat)):
        sentences.append(f"You now owe {listed(debts)}.")
    return [" ".join(sentences)]


def _claims_for(seat: str, context: MoveContext[Any]) -> Iterator[str]:
    """Tells a gamesmaster of a new claim for points, and its maker of the answer."""
    campaign = context.campaign
    if seat == context.seat:
        return
    for line in (each.line for each in context.logged if not each.line.corrected):
        is_asked = isinstance(line.event, ClaimMade) and campaign.is_gamesmaster(seat)
        is_answered = isinstance(line.event, ClaimAnswered) and line.event.player.id == campaign.player_of(seat)
        if is_asked or is_answered:
            yield line.text


def _the_first_of(lines: tuple[Line, ...]) -> str:
    words = " ".join(line.text for line in lines[:_CHANGES_IN_A_NOTICE])
    return words if len(lines) <= _CHANGES_IN_A_NOTICE else f"{words} There is more on your Now page."


def _answers_for_any(campaign: Campaign[Any], seat: str, awaited: set[str]) -> bool:
    """Whether the seat may have a move. This is much quicker to ask than building its view."""
    if campaign.is_gamesmaster(seat) and GAMESMASTER in awaited:
        return True
    return not awaited.isdisjoint([campaign.player_of(seat), *stands_in_for(campaign, seat)])


def _is_new(move: YourMove, before: Situation, after: Situation) -> bool:
    if move.is_as_proxy and before.proxies.get(move.owner) != after.proxies.get(move.owner):
        return True
    return (bare(move.task), move.owner) not in before.questions


def in_words(campaign: Campaign[Any], move: YourMove, heading: str) -> str:
    if move.is_as_proxy:
        heading += f", for {campaign.players[move.owner]}"
    text = f"{heading}: {move.title.removesuffix('?')}."
    if move.due:
        text += f" With no answer by {time_in_words(campaign.calendar, move.due)}: {move.if_silent}"
    return text


def plan_reminders(channel: Channel, moves: Iterable[YourMove], now: int) -> None:
    """Plans one for a day before each deadline, or for halfway to a near one."""
    for deadline in {move.due for move in moves if move.due and move.due > now + HOUR}:
        due = deadline - min(DAY, (deadline - now) // 2)
        Notice.objects.get_or_create(channel=channel, deadline=deadline, defaults={"due": due})


def _post(channel: Channel, texts: Iterable[str], now: int) -> None:
    Notice.objects.bulk_create(Notice(channel=channel, due=now, text=text) for text in texts)
