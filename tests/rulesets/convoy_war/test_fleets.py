import pytest

from tests.rulesets.convoy_war.table import Table, ship
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.lobby import Admit, Start, TurnAway
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import GiveOrders


@pytest.mark.rule("CW-1")
def test_a_fleet_is_up_to_3000_points():
    table = Table(start=False)
    table.do("Ana", EnterFleet((ship("Big", points=2999), ship("Little", points=1))))
    assert table.fleet("Ana").points == 3000
    too_many = EnterFleet((ship("Big", points=2999), ship("Little", points=2)))
    table.refuses("Ana", too_many, "at most 3,000 points; yours is 3,001, 1 over", "CW-1")
    table.refuses("Ana", EnterFleet(()), "at least one model", "CW-1")


@pytest.mark.rule("CW-1")
def test_a_model_keeps_its_particulars_and_twins_are_numbered():
    table = Table(fleets={"Ana": [ship("Eel", "medium", 90, 4, True), ship("eel"), ship("Eel")]})
    eel = table.model("Eel")
    assert (eel.size, eel.points, eel.hull, eel.hull_left, eel.submersible) == ("medium", 90, 4, 4, True)
    assert [model.name for model in table.fleet("Ana").models] == ["Eel", "eel 2", "Eel 3"]


@pytest.mark.rule("CW-1", "CW-17")
def test_a_fleet_cannot_be_changed_after_the_start():
    Table().refuses("Ana", EnterFleet((ship("New"),)), "task is over", task="fleet-p1")


@pytest.mark.rule("CO-5")
def test_one_fleet_is_no_campaign():
    table = Table(fleets={"Ben": []}, start=False)
    assert Start not in table.offered(GAMESMASTER)
    table.refuses(GAMESMASTER, MoveOn(), "before the campaign is ready to start")


@pytest.mark.rule("CO-2")
def test_a_player_without_a_fleet_is_left_out_and_may_join_late_with_consent():
    table = Table(("Ana", "Ben", "Cleo"), fleets={"Cleo": []}, start=False)
    table.move_on()
    assert set(table.vp()) == {"Ana", "Ben"}
    assert [wait.owners for wait in table.view("Cleo").waiting] == [("p1",), ("p2",)]

    table.do("Cleo", EnterFleet((ship("Late"),)))
    table.do(GAMESMASTER, TurnAway())
    assert "Cleo" not in table.vp()
    table.do("Cleo", EnterFleet((ship("Later"),)))
    table.do(GAMESMASTER, Admit())
    assert GiveOrders in table.offered("Cleo")


@pytest.mark.rule("CO-2")
def test_consent_is_for_the_fleet_that_the_gamesmaster_saw():
    table = Table(("Ana", "Ben", "Cleo"), fleets={"Cleo": []})
    table.do("Cleo", EnterFleet((ship("Modest"),)))
    [seen] = table.view(GAMESMASTER).tasks
    table.do("Cleo", EnterFleet((ship("Huge", points=3000),)))
    table.refuses(GAMESMASTER, Admit(), "task is over", task=seen.id)


def test_joining_needs_a_new_name_a_free_place_and_an_unstarted_campaign():
    table = Table(start=False)
    table.refuses(GUEST, Join("ANA"), "has a seat already")
    for name in ("\u2800", "The Gamesmaster"):
        table.refuses(GUEST, Join(name), "the name that the club knows you by")
    for number in range(46):
        table.do(GUEST, Join(f"Player {number}"))
    table.refuses(GUEST, Join("One more"), "at most 48 players")
    Table().refuses(GUEST, Join("Cleo"), "joining is closed")
