import pytest

from tests.rulesets.galaxy.table import Table
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.rulesets.galaxy.rules.broadcasts import Allow, Broadcast, FalseBattle, FalseCall, Forbid, Retract, Rumour
from warroom.rulesets.galaxy.rules.invasion import DefendNothing, PressOn, Withdraw
from warroom.rulesets.galaxy.rules.natives import NoStandIn


def marks(table):
    return [(item.kind, item.turn, int(item.location)) for item in table.view(GUEST).game.marks]


@pytest.mark.rule("GX-23")
def test_everyone_learns_the_turn_and_location_of_a_battle_and_nothing_else():
    table = Table()
    table.planet(4, "Ben")
    table.attack("Ana", "Ben", 4)
    assert marks(table) == []
    table.lines.clear()
    table.fight("Ana", "Ben", "Ana")
    assert [line.text for line in table.lines] == ["Turn 2: battles detected at Star4 (4)."]
    assert marks(table) == [("battle", 2, 4)]


@pytest.mark.rule("GX-24", "GX-3")
@pytest.mark.parametrize(("die", "calls"), [(4, False), (5, True)])
def test_a_distress_call_gives_the_planet_and_the_attackers_faction(die, calls):
    table = Table()
    table.planet(2, "", 3, kind="agri", resists_on=4, calls_on=5)
    table.dice += [1, die]
    table.move(Ana="2!")
    assert table.said("Distress call from Star2 (2), an agri world: under attack by the Orks fleet.") == calls
    assert marks(table) == [("distress", 2, 2)] * calls
    assert [
        term.dice
        for logged in table.logged
        if logged.stream == "p1"
        for each in logged.line.workings
        for term in each.terms
    ] == [(1,)]


@pytest.mark.rule("GX-25")
def test_a_broadcast_needs_the_gamesmasters_leave():
    table = Table(blind="Cleo")
    table.do("Ana", Broadcast("Keep out", "2"))
    table.refuses("Ana", Broadcast("And again"), "still waiting", "GX-25")
    assert (table.said("Keep out"), table.view("Ben").game.requests) == (False, {})
    table.do(GAMESMASTER, Allow())
    assert table.said("Ana broadcasts, marking Star2 (2): “Keep out”")
    assert marks(table) == [("broadcast", 1, 2)]

    table.do("Ben", Broadcast("Guess who", unsigned=True))
    assert "Ben" not in plain(str(table.view(GAMESMASTER).game.requests))
    table.do(GAMESMASTER, Forbid())
    assert not table.said("Guess who")


def test_with_standing_leave_broadcasts_go_out_at_once_up_to_3_a_turn():
    table = Table(broadcasts="free")
    for number in range(3):
        table.do("Ana", Broadcast(f"Hear this {number}"))
    assert table.said("Hear this 2")
    table.refuses("Ana", Broadcast("More"), "your 3 broadcasts", "GX-25")
    table.move()
    table.do("Ana", Broadcast("More"))


@pytest.mark.rule("GX-25")
def test_false_news_looks_exactly_like_true_news():
    true, false = Table("Ana Ben Cleo Dev"), Table("Ana Ben Cleo Dev")
    true.do("Ben", Broadcast("They are coming", "5", unsigned=True))
    true.do(GAMESMASTER, Allow())
    false.do(GAMESMASTER, Rumour("They are coming", "5"))
    for rumour in (FalseCall("2", "p1", "forge", "dead"), FalseBattle("2"), FalseBattle("10")):
        false.do(GAMESMASTER, rumour)
    for table in (true, false):
        table.planet(2, "", 3, kind="forge/dead", resists_on=1, calls_on=1)
        table.planet(10, "Ben")
        table.move(Ana="2!" if table is true else None, Cleo="10!")
        if table is true:
            table.do(GAMESMASTER, NoStandIn())
        table.do("Cleo", PressOn())
        table.do("Ben", DefendNothing())
    assert marks(true) == [("broadcast", 1, 5), ("battle", 2, 2), ("battle", 2, 10), ("distress", 2, 2)]
    assert (true.lines, true.view("Dev").fingerprint()) == (false.lines, false.view("Dev").fingerprint())


def test_a_false_call_must_be_one_that_could_be_true_and_can_be_taken_back():
    table = Table()
    table.refuses(GAMESMASTER, FalseCall("2", "p1", "dead"), "could be in a true call")
    table.refuses(GAMESMASTER, FalseCall("2", "p1", "hive", "hive"), "two different types")
    table.do(GAMESMASTER, FalseBattle("2"))
    table.do(GAMESMASTER, Retract())
    table.move()
    assert marks(table) == []


@pytest.mark.rule("GX-25")
def test_a_false_battle_waits_for_a_turn_in_which_there_could_have_been_a_true_one():
    table = Table(rebel="Cleo")
    table.planet(2, "Ben")
    table.refuses(GAMESMASTER, FalseCall("5", "p3", "hive"), "Only a player with an empire")
    table.do(GAMESMASTER, FalseBattle("5"))
    table.move()
    assert marks(table) == []
    table.move(Ana="2!")
    table.do("Ana", Withdraw())
    assert marks(table) == [("battle", 3, 5)]
