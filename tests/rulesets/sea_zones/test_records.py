"""The ledger, service records and results: what they hold, and the fields that the API promises."""

import pytest

from tests.rulesets.sea_zones.table import NONE, THREE, Table, ship
from tests.rulesets.table import PRIZED, SUNK
from warroom.club.members import Join, OpenJoining
from warroom.club.overrides import AddToForce, Override
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.kit.lobby import ForceEntered, TurnAway
from warroom.rulesets.sea_zones.rules.dockyard import Convert, Refit, WriteOff
from warroom.rulesets.sea_zones.rules.invitations import Decline
from warroom.rulesets.sea_zones.rules.lobby import EnterFleet


def after_a_refit():
    """Ana has won, with her cruiser crippled. She has converted 1 XP and refitted it."""
    table = Table(secret=NONE).play({"a_cruiser": 3, "b_ship": PRIZED})
    table.do("Ana", Convert(1))
    table.do("Ana", Refit(table.model("a_cruiser").id))
    return table


@pytest.mark.rule("SZ-1", "SZ-2", "SZ-3")
def test_the_ledger_explains_every_point():
    table = after_a_refit()
    lines = table.recorded("ledger", "p1")
    assert [(line["rule"], line["xp"], line["rp"]) for line in lines] == [
        ("SZ-1", 10, 500),
        ("SZ-2", 0, -400),
        ("SZ-9", -1, 0),
        ("SZ-33", 6, 0),
        ("SZ-2", -1, 200),
        ("SZ-3", 0, -30),
    ]
    assert (lines[-1]["xp_after"], lines[-1]["rp_after"]) == (table.xp()["Ana"], table.rp("Ana")) == (14, 270)
    assert all(line["text"] and "at" in line for line in lines)


@pytest.mark.rule("SZ-3")
def test_a_ship_keeps_its_service_record():
    table = after_a_refit()
    lines = table.recorded("service", table.model("a_cruiser").id)
    _, fought, refitted = (line["event"] for line in lines)
    assert (fought["grade"], fought["hull_left"], refitted["rp"]) == ("crushing", 1, 30)
    assert [line["encounter"] for line in lines] == ["", "1", ""]
    assert all(line["text"] and "at" in line for line in lines)


@pytest.mark.rule("SZ-9", "SZ-35")
def test_every_encounter_has_a_result_and_a_played_one_has_a_report():
    table = Table().play({"b1": SUNK})
    table.challenge()
    table.do("Ben", Decline())
    assert [list(result) for result in table.recorded("result")] == [["title", "kind", "zone", "result", "at"]] * 2
    assert [list(report) for report in table.recorded("report")] == [["verdict", "copies"]]


@pytest.mark.rule("CO-6")
def test_an_override_of_a_balance_is_a_line_of_the_ledger():
    table = Table()
    table.do(GAMESMASTER, Override(("accounts", "p1", "balances", "xp"), value="7", reason="Miscounted"))
    line = table.recorded("ledger", "p1")[-1]
    assert (line["xp"], line["xp_after"], table.xp()["Ana"]) == (-3, 7, 7)


@pytest.mark.rule("CO-6")
def test_a_ship_that_the_gamesmaster_adds_is_free_and_takes_no_written_off_ships_record():
    table = Table().play({"b3": SUNK})
    wreck = table.model("b3").id
    table.do("Ben", WriteOff(wreck))
    model = {"name": "Gift", "class": "Frigate", "size": "small", "points": 25, "hull": 2}
    table.do(GAMESMASTER, AddToForce({"type": "add_model", "player": "p2", "model": model}, "Left off the list"))
    added = table.fleet("Ben").models[-1]
    assert (added.name, added.kind, table.rp("Ben")) == ("Gift", "frigate", 100)
    assert added.id != wreck
    assert len(table.recorded("service", added.id)) == 1


@pytest.mark.rule("CO-4")
def test_a_latecomer_who_is_turned_away_keeps_no_account():
    table = Table(THREE)
    table.do(GAMESMASTER, OpenJoining())
    table.do(GUEST, Join("Dev"))
    table.do("Dev", EnterFleet("Middle Sea", (ship("Late", points=120),)))
    assert table.rp("Dev") == 380
    table.do(GAMESMASTER, TurnAway())
    assert list(table.game.accounts) == ["p1", "p2", "p3"]


@pytest.mark.rule("SZ-1")
def test_the_log_names_the_zone_that_a_fleet_registers_in():
    table = Table(start=False)
    zone = table.game.settings.zones[-1]
    table.do("Ana", EnterFleet(zone, (ship("Eel"),)))
    assert table.events(ForceEntered)[-1].words().endswith(f"1 model, 100 points, in {zone}.")
