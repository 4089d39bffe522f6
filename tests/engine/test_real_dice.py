"""Real dice hold up only the part of play that needs them."""

import pytest

from tests.rulesets.sea_zones.table import FOUR, Table
from warroom.club.corrections import Undo
from warroom.club.dice_choice import UseOwnDice, UseRealDice
from warroom.engine.real_dice import LetWarroomRoll, TypeDice
from warroom.engine.state import DAY, GAMESMASTER
from warroom.engine.text import plain
from warroom.rulesets.sea_zones.rules.battle import GameOver
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.dockyard import Convert
from warroom.rulesets.sea_zones.rules.terrain import Drift, OwnTerrain, RollTerrain

pytestmark = pytest.mark.rule("CO-6")


def two_tables():
    """Ana v Ben, who wait for their terrain dice, and Cleo v Dev, who have yet to choose how to set theirs."""
    table = Table((*FOUR, "Eve"))
    table.do(GAMESMASTER, UseRealDice())
    for challenger, defender in (("Ana", "Ben"), ("Cleo", "Dev")):
        table.meet("tactical", (defender,), challenger)
        table.go_to("terrain")
    table.now = DAY
    table.do("Ana", RollTerrain())
    return table


def awaited(table):
    return [plain(wait.title) for wait in table.view("Ben").waiting]


def dice_task(table, subject):
    return next(task.id for task in table.view(GAMESMASTER).tasks if (task.kind, task.subject) == ("dice", subject))


def test_the_rest_of_the_club_plays_on_and_keeps_its_deadlines():
    table = two_tables().keep_journal()
    assert awaited(table) == ["Real dice for Ana v Ben", "Terrain"]
    assert table.view("Cleo").deadline == 14 * DAY
    table.do("Eve", Convert(1))
    table.do("Eve", Undo())
    table.do("Cleo", OwnTerrain(3))
    table.finish({"d1": 2})
    assert (table.xp()["Cleo"], table.xp()["Eve"], awaited(table)) == (15, 10, ["Real dice for Ana v Ben"])
    table.refuses("Ana", OwnTerrain(1), "That task is over", task="terrain-1-p1")
    table.do(GAMESMASTER, TypeDice((6, 2)))
    assert table.encounter.location.pieces == 4


def test_each_encounter_has_dice_of_its_own():
    table = two_tables()
    table.do("Cleo", RollTerrain())
    first, second = table.game.encounters.values()
    assert len(table.view(GAMESMASTER).dice_wanted) == 2
    # Double 3 calls for reefs, and so for another die.
    table.do(GAMESMASTER, TypeDice((3, 3)), dice_task(table, "2"))
    table.do(GAMESMASTER, LetWarroomRoll(), dice_task(table, "1"))
    assert (first.step, awaited(table)[0]) == ("ground", "Real dice for Cleo v Dev")
    assert [roll.is_real for roll in table.rolls[:2]] == [False, False]
    table.do(GAMESMASTER, TypeDice((4,)), dice_task(table, "2"))
    assert (second.location.reefs, table.campaign.pending_dice) == (5, None)


def test_a_deadline_or_a_change_of_dice_lets_warroom_roll():
    table = two_tables()
    table.now = 2 * DAY
    table.do("Cleo", RollTerrain())
    table.pass_deadline()
    assert (table.now, [each.step for each in table.game.encounters.values()]) == (15 * DAY, ["ground", "terrain"])
    table.do(GAMESMASTER, UseOwnDice())
    assert (table.encounter.step, table.campaign.pending_dice) == ("ground", None)


def test_a_game_goes_on_and_can_end_while_its_drift_is_awaited():
    table = Table()
    table.meet()
    table.go_to("terrain")
    table.dice += [4, 4, 1]
    table.do("Ana", RollTerrain())
    table.go_to("battle")
    table.do(GAMESMASTER, UseRealDice())
    table.do("Ana", Drift())
    assert (Drift in table.offered("Ben"), len(table.view(GAMESMASTER).dice_wanted)) == (False, 2)
    table.do("Ben", Mark(table.model("a1").id, 1))
    table.do("Ana", GameOver())
    table.do("Ben", GameOver())
    assert (table.encounter.step, table.campaign.pending_dice) == ("report", None)
