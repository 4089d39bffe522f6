"""Turns and phases, in a game whose players only say that they are here."""

import pytest

from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.engine.actions import Action
from warroom.engine.endings import LastTurnPlayed
from warroom.engine.limits import Runaway
from warroom.engine.results import Result
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import GAMESMASTER, GUEST, Settings
from warroom.kit.lobby import GameWithLobby, Lobby, NameForce, Start
from warroom.kit.phases import AskingPhase, Phase, TurnBegan, Turns


class RollCall(GameWithLobby[str, str, Result], kw_only=True):
    unheard: list[str] = []
    begun: list[str] = []


class Here(Action, frozen=True, tag="here"):
    label = "Here"

    def apply(self, context):
        context.game.unheard.remove(context.player_id)


class Noted(Phase):
    def begin(self, context):
        context.game.begun.append(f"{self.name} {context.game.turn}")


class Welcome(Noted):
    name = "welcome"


class Call(AskingPhase, Noted):
    name = kind = "call"
    step = "Call"
    actions = (Here,)
    default = Here()
    reasons_over = {"call": "you have answered"}

    def begin(self, context):
        super().begin(context)
        context.game.unheard = list(context.game.fleets)

    def asked(self, game):
        return game.unheard


class Feast(Noted):
    name = "feast"
    step = "Feast"

    def is_skipped(self, game):
        return game.turn != 2


class ThreeTurns(Turns):
    def end_turn(self, context):
        if context.game.turn == 3:
            context.finish(LastTurnPlayed(3, "RC-1"))


def started(turns):
    ruleset = Ruleset(
        key="roll-call",
        title="Roll call",
        blurb="",
        package=__name__,
        settings=Settings,
        game=RollCall,
        parts=(Lobby(NameForce), turns),
        view=lambda campaign, viewer: None,
        standings=lambda view: [],
    )
    table = BaseTable(ruleset, {})
    for name in ("Ana", "Ben"):
        table.do(GUEST, Join(name))
        table.do(name, NameForce(name))
    table.do(GAMESMASTER, Start())
    return table


@pytest.fixture
def table():
    return started(ThreeTurns((Call(), Feast()), "RC-1", opening=(Welcome(),)))


def test_opening_phases_come_once_and_a_skipped_phase_never_begins(table):
    for _ in range(3):
        table.move_on()
    assert table.game.begun == ["welcome 0", "call 1", "call 2", "feast 2", "call 3"]
    assert [event.turn for event in table.events(TurnBegan)] == [1, 2, 3]
    assert (table.campaign.outcome.ending, table.game.turn) == ("last_turn", 3)


def test_a_phase_lasts_until_the_last_answer(table):
    table.do("Ana", Here())
    assert (table.game.turn, [wait.task for wait in table.view(GUEST).waiting]) == (1, ["call-1-p2"])
    table.do("Ben", Here())
    assert table.game.turn == 2


def test_a_late_answer_is_told_why_its_task_is_over(table):
    table.do("Ana", Here())
    table.refuses("Ana", Here(), "you have answered", task="call-1-p1")
    table.do("Ben", Here())
    table.refuses("Ana", Here(), "it was for turn 1, and this is turn 2", task="call-1-p1")


def test_only_the_phases_of_a_turn_are_its_steps(table):
    assert table.view("Ana").steps == ("Call", "Feast")


def test_turns_that_never_ask_or_end_are_stopped():
    with pytest.raises(Runaway):
        started(Turns((Feast(),), "RC-1"))
