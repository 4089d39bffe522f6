import pytest

from tests.rulesets.sector_war.table import AT, Lobby, Table
from warroom.club.members import Join, Leave
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.lobby import Admit, CampaignBegan
from warroom.rulesets.sector_war.rules.catalogue import RemoveCards
from warroom.rulesets.sector_war.rules.lobby import Enlist, Muster


def asked(table, name):
    return [task.kind for task in table.view(name).asked]


@pytest.mark.rule("CO-2", "AR-2")
def test_an_armada_that_was_bought_but_not_marked_ready_takes_part():
    table = Lobby("Ana Ben Cleo Dev")
    for name, fleet in (("Ana", "Heron"), ("Ben", "Ember"), ("Dev", "Kestrel")):
        table.build(name, fleet)
    table.do("Ana", Muster())
    table.do("Ben", Muster())
    view = table.view(GAMESMASTER)
    table.move_on()
    assert sorted(table.world.order) == [table.seat(name) for name in ("Ana", "Ben", "Dev")]
    assert table.events(CampaignBegan) == [CampaignBegan(players=3)]

    start = view.task("start")
    warning = start.offers[0].warning_for(view, start)
    assert "taking part with what they have bought: Dev." in warning
    assert "Left out with no ship, but free to join late: Cleo." in warning
    lines = {wait.owners[0]: wait.if_silent for wait in view.waiting}
    assert "begin with what they have bought" in lines[table.seat("Dev")]
    assert "left out" in lines[table.seat("Cleo")]


@pytest.mark.rule("AR-1", "AR-2")
def test_an_armada_not_marked_ready_needs_a_home_too_and_the_gamesmaster_is_asked_for_one():
    table = Lobby("Ana Ben Cleo Dev")
    table.do(GUEST, Join("Eve", "Meridian League"))
    for name in ("Ana", "Dev"):
        table.build(name, "Heron")
    table.build("Ben", "Ember")
    table.buy("Eve", "Heron")
    assert asked(table, GAMESMASTER) == ["start"]
    table.do("Cleo", Enlist("Meridian League"))
    table.buy("Cleo", "Heron")
    assert asked(table, GAMESMASTER) == ["map"]


def test_the_gamesmaster_is_asked_for_cards_while_there_is_no_faction_to_choose():
    table = Lobby("")
    assert asked(table, GAMESMASTER) == []
    table.do(GAMESMASTER, RemoveCards(unowned=True))
    assert asked(table, GAMESMASTER) == ["catalogue"]


@pytest.mark.rule("CO-4", "AR-2")
def test_a_latecomer_with_no_free_system_is_put_to_the_gamesmaster_and_enters_once_one_is_free():
    table = Table(Ana="Alpha: Heron", Ben="Beta: Ember", Dev="Delta: Heron")
    table.world.owners = dict.fromkeys(AT.values(), table.seat("Ana")) | table.world.owners
    table.campaign.people.takes_latecomers = True
    table.do(GUEST, Join("Eve", ""))
    table.do("Eve", Enlist("Meridian League"))
    table.buy("Eve", "Kestrel")
    table.do("Eve", Muster())
    assert Admit in table.offered(GAMESMASTER)
    assert asked(table, GAMESMASTER) == ["admit"]

    table.do(GAMESMASTER, Admit())
    table.play_to("movement", 2)
    assert table.awaited() == ["Ana", "Ben", "Dev"]
    table.do("Dev", Leave())
    table.play_to("movement", 3)
    assert table.contents("Eve") == [("Delta", "Kestrel")]
