"""One visitor plays a demo, and bots take the other seats."""

from random import Random

import pytest

from warroom.campaigns import demos, tokens, writer
from warroom.engine.submission import Submission
from warroom.lab.club import Club
from warroom.rulesets import ruleset_called

pytestmark = pytest.mark.django_db


def visit(key, monkeypatch):
    """The campaign before each of the visitor's moves, and the move."""
    ruleset, random = ruleset_called(key), Random(key)
    monkeypatch.setattr(demos, "Random", lambda seed=None: Random(seed or random.random()))
    id, visitor = demos.make(ruleset, 4, 1, "visit", is_playground=True), Club(ruleset, random, cautious=True)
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
        if (reports := reports + (move.action.tag() == "report")) == 2:
            break
