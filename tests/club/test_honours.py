"""The honours that are worked out from each turn's scores."""

from tests.rulesets.convoy_war.table import Table
from warroom.club.honours import honours
from warroom.engine.standings import Standing
from warroom.engine.state import GAMESMASTER


def awarded(finishing_order, *scores_by_turn):
    view = Table(("Ana", "Ben", "Cleo")).view(GAMESMASTER)
    table = [Standing(player, place, ()) for place, player in enumerate(finishing_order, 1)]
    return {honour.title: (honour.players, honour.why) for honour in honours(view, table, scores_by_turn)}


def test_the_lead_the_greatest_gain_and_the_comeback_follow_the_scores():
    turns = [
        {"p1": 0, "p2": 0, "p3": 0},
        {"p1": 3, "p2": 1, "p3": 0},
        {"p1": 4, "p2": 2, "p3": 1},
        {"p1": 4, "p2": 3, "p3": 6},
    ]
    assert awarded(["p3", "p1", "p2"], *turns) == {
        "Longest in the lead": (("p1",), "Ahead after 2 turns."),
        "The great offensive": (("p3",), "Gained 5 points in one turn."),
        "The comeback": (("p3",), "Climbed 2 places, from 3rd."),
    }


def test_to_draw_level_and_lose_the_tie_break_is_no_comeback():
    turns = [{"p1": 2, "p2": 1, "p3": 0}, {"p1": 2, "p2": 2, "p3": 0}]
    assert "The comeback" not in awarded(["p1", "p2", "p3"], *turns)
    assert awarded(["p2", "p1", "p3"], *turns)["The comeback"] == (("p2",), "Climbed 1 place, from 2nd.")


def test_to_rise_because_the_leader_left_is_no_comeback():
    assert "The comeback" not in awarded(["p2", "p3"], {"p1": 5, "p2": 1, "p3": 0}, {"p2": 1, "p3": 0})
