"""One visitor plays a demo, and bots take the other seats."""

from random import Random

import pytest
from django.test import Client

from warroom.club.submission import Submission
from warroom.engine.state import GAMESMASTER
from warroom.lab.bot_club import BotClub
from warroom.lab.demo_bots import DemoBots
from warroom.rulesets import ruleset_called
from warroom.storage import demos, tokens, writer
from warroom.storage.models import Campaign

pytestmark = pytest.mark.django_db


def visit(key, monkeypatch):
    """The campaign before each of the visitor's moves, and the move."""
    ruleset, random = ruleset_called(key), Random(key)
    monkeypatch.setattr(demos, "Random", lambda seed=None: Random(seed or random.random()))
    id, visitor = demos.make(ruleset, 4, 1, "visit", is_playground=True), BotClub(ruleset, random, cautious=True)
    while True:
        demos.let_bots_answer(ruleset, id, "p1")
        campaign = demos.load(ruleset, id)
        tasks = sorted(ruleset.open_tasks(campaign, ["p1"]), key=lambda task: not task.waits)
        moves = (visitor.answer(campaign, task) for task in tasks * 50 if "p1" in task.owners and task.offers)
        move = next(move for move in moves if move and move.seat == "p1")
        yield campaign, move
        writer.act(id, "p1", Submission.of(move), tokens.fresh())


def test_with_no_turns_the_bots_keep_up_by_playing_each_other(monkeypatch):
    campaign = next(each for each, _ in visit("sea-zones", monkeypatch) if each.games_played["p1"] == 4)
    assert min(campaign.games_played.values()) >= 3


@pytest.mark.parametrize("key", ["convoy-war", "galaxy", "hex-conquest", "sector-war"])
def test_the_visitor_reports_their_own_games(key, monkeypatch):
    ruleset, reports = ruleset_called(key), 0
    for campaign, move in visit(key, monkeypatch):
        awaited = [task.kind for task in ruleset.waiting_tasks(campaign) if "p1" in task.owners]
        assert "confirm" not in awaited
        games = [task for task in ruleset.open_tasks(campaign) if task.kind == "battle"]
        mine = {task.subject for task in games if "p1" in task.owners and task.waits}
        assert all(task.waits for task in games if task.subject in mine), "a bot has called the game off"
        if (reports := reports + (move.action.tag() == "report")) == 2:
            break


def test_bots_that_are_behind_do_not_ask_the_visitor_for_a_game():
    ruleset = ruleset_called("sea-zones")
    for seed in range(8):
        campaign = demos.load(ruleset, demos.make(ruleset, 2, 0, str(seed)))
        campaign.games_played["p1"] = 5
        bots = DemoBots(ruleset, "p1", ruleset.waiting_tasks(campaign), Random(seed))
        moves = filter(None, (bots.next_move(campaign) for _ in range(20)))
        assert "challenge" not in {move.action.tag() for move in moves}


def take(code, seat):
    assert Client().post(f"/join/{code}", {"seat": seat}).status_code == 303
    return Campaign.objects.get(join_code=code).id


def test_bots_answer_for_the_seat_that_the_visitor_has_left():
    code = demos.make_for_visitor(ruleset := ruleset_called("convoy-war"))
    take(code, "p1")
    assert {"p2" in task.owners for task in ruleset.waiting_tasks(demos.load(ruleset, take(code, "p2")))} == {True}


def test_with_no_turns_a_gamesmaster_who_moves_on_sees_games_played():
    code = demos.make_for_visitor(ruleset := ruleset_called("sea-zones"))
    before = sum(demos.load(ruleset, id := take(code, GAMESMASTER)).games_played.values())
    for _ in range(2):
        writer.act(id, GAMESMASTER, Submission(None, "move_on", {}), tokens.fresh())
        demos.let_bots_answer(ruleset, id, GAMESMASTER)
    assert sum(demos.load(ruleset, id).games_played.values()) >= before + 4
