"""Two campaigns that differ only in what a viewer may not know give that viewer the same of everything.

The twins share their history. Then one player makes different sealed choices in each, and in one of them changes
their mind, which lengthens the journal. Their unrevealed seeds differ too.
"""

from random import Random

import pytest
from msgspec.structs import replace

from tests.every_ruleset.games import seats_in
from tests.stored import Stored, everything_shown
from warroom.club.corrections import Amend, Change, Rewind, Undo
from warroom.club.gamesmaster_actions import End, MoveOn
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine import saves
from warroom.engine.bots import BotStyle
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.engine.tasks import TaskKey
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub, join_moves, side_moves
from warroom.lab.bots import bot_for
from warroom.storage.models import Campaign

pytestmark = pytest.mark.django_db
SEED = "twins"


def forks(ruleset, players=3, sides=()):
    """A history, in which the gamesmaster plays, before each sealed choice that is not the last one awaited."""
    club, campaign = (
        BotClub(ruleset, Random(SEED), cautious=True),
        new_campaign(ruleset, "Test", ruleset.settings(), SEED),
    )
    first, *others = join_moves(players) + side_moves(sides)
    history, arrivals, seen = [], iter([replace(first, seat=GAMESMASTER), *others]), set()
    while campaign.status != "ended" and len(history) < 700:
        move = next(arrivals, None) or club.next_move(campaign)
        move = replace(move, seat=GAMESMASTER) if move.seat == campaign.gamesmaster_plays else move
        task = next((task for task in ruleset.open_tasks(campaign) if task.id == move.task and task.waits), None)
        waiting = [
            other for other in ruleset.open_tasks(campaign) if task and other.waits and other.clock == task.clock
        ]
        if task and move.action.is_sealed and len(waiting) > 1:
            for other in _other_choices(ruleset, campaign, move, task):
                # With two awaited, the viewer is then the last, whose preview is one step from the reveal.
                kind = (type(other), len(waiting) == 2, move.seat == GAMESMASTER)
                if kind not in seen:
                    seen.add(kind)
                    yield list(history), (move, replace(move, action=other))
        perform(ruleset, campaign, move, Dice(SEED))
        history.append(move)


def _other_choices(ruleset, campaign, move, task):
    view = view_for(ruleset, campaign, move.seat)
    actions = [bot_for(ruleset, Random(n), BotStyle()).answer(view, task) for n in range(30)]
    actions += [offer() for offer in task.offers if not offer.__struct_fields__]
    return [action for action in actions if action.is_sealed and action != move.action]


def twins_after(trunk, history, choice, other):
    """Gives the twins, the first one's position, and the moves whose previews and refusals are compared.

    `trunk` is stored with the start of that history, and is brought up to the end of it.
    """
    ruleset = trunk.ruleset
    for move in history[trunk.row.version :]:
        trunk.play(move)
    twins = trunk.fork(choice), trunk.fork(other, other)
    Campaign.objects.filter(id=twins[1].id).update(seed="another")
    campaign = saves.load(ruleset, twins[0].row.state)
    tries = [Move("", task.id, task.default) for task in ruleset.open_tasks(campaign) if task.default]
    tries += [choice, Move("", None, MoveOn()), Move("", None, End()), Move("", None, Undo())]
    tries += [
        Move("", None, Amend((Change(len(history) + 1, "drop"),), "Why")),
        Move("", None, Rewind(len(history), "Why")),
    ]
    return twins, campaign, tries


@pytest.mark.rule("CO-3")
def test_sealed_choices_and_the_seed_leave_no_trace(ruleset, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    sealed_kinds = set()
    shown_to_differ = set()
    trunk = Stored.after(ruleset, [], SEED)
    for history, (choice, other) in forks(ruleset):
        twins, campaign, tries = twins_after(trunk, history, choice, other)
        # A spectator has no preview that could be one step from the reveal, so one fork of each kind is enough.
        spectators = [] if {type(choice.action), type(other.action)} <= sealed_kinds else [SPECTATOR]
        sealed_kinds |= {type(choice.action), type(other.action)}
        for seat in (*seats_in(campaign), *spectators):
            if seat == campaign.gamesmaster_plays or (seat == choice.seat and type(other.action) in shown_to_differ):
                continue
            first, second = (everything_shown(twin, seat, tries) for twin in twins)
            if seat == choice.seat:
                # The one who chose must see a difference, or this test could not see a leak.
                assert first != second
                shown_to_differ.add(type(other.action))
            else:
                assert first == second
    assert sealed_kinds == {action for action in ruleset.actions if action.is_sealed}


@pytest.mark.rule("CO-3", "CO-7")
def test_a_sealed_choice_shows_to_allies_and_leaves_no_trace_for_the_other_side(ruleset, monkeypatch):
    """The gamesmaster, as p1, and p3 are one side. The choices are those of p2 and p4."""
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    task_kinds = set()
    trunk = Stored.after(ruleset, [], SEED)
    for history, (choice, other) in forks(ruleset, players=4, sides=(2, 2)):
        kind = TaskKey.read(choice.task).kind
        if choice.seat not in ("p2", "p4") or kind in task_kinds:
            continue
        outsiders = (GAMESMASTER, "p3") if task_kinds else (GAMESMASTER, "p3", SPECTATOR)
        task_kinds.add(kind)
        twins, campaign, tries = twins_after(trunk, history, choice, other)
        [ally] = campaign.game.sides.allies(choice.seat)
        first, second = (twin.person(ally).session.view.game for twin in twins)
        assert first != second, f"An ally cannot see {choice.action}"
        for seat in outsiders:
            first, second = (everything_shown(twin, seat, tries) for twin in twins)
            assert first == second
    assert task_kinds or not any(action.is_sealed for action in ruleset.actions)
