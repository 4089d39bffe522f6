"""Gus, a gamesmaster who plays, corrects an Encounter and ends the campaign in the next, while a spectator watches."""

import pytest

from tests.browser.replaying import replay
from tests.rulesets.sea_zones.table import Table, usual_fleet
from tests.rulesets.table import SUNK
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.lobby import Start
from warroom.rulesets.sea_zones.rules.lobby import EnterFleet
from warroom.rulesets.sea_zones.rules.terrain import OwnTerrain


def reported_by_gus():
    table = Table(("Ben",), start=False)
    table.do(GAMESMASTER, Join("Gus"))
    table.do("Gus", EnterFleet("Northern Reach", tuple(usual_fleet("g"))))
    table.do(GAMESMASTER, Start())
    table.meet("tactical", ("Ben",), "Gus")
    table.go_to("terrain")
    table.do("Gus", OwnTerrain(2))
    table.go_to("report")
    table.do("Gus", table.report({"b1": SUNK}))
    return table


@pytest.mark.rule("SZ-35", "CO-5", "CO-6")
def test_a_result_is_undone_and_corrected_and_the_next_encounter_is_cut_short(server, new_phone):
    gus, ben, spectator = (new_phone() for _ in range(3))
    campaign = replay(server, gus.page.request, reported_by_gus())
    campaign.open(ben, "p1")
    ben.go("Confirm")
    ben.go("Now")
    ben.go("Undo")
    ben.go("Confirm")
    ben.sees("A Crushing Victory for Gus, 25 to 0")
    ben.does_not_see("Correct this result")

    campaign.open(gus, GAMESMASTER, "encounter?id=1")
    gus.inspect("sz-result-for-the-gamesmaster")
    gus.go("Correct this result")
    gus.tap("Sunk", gus.page.locator(".casualty", has_text="g_ship"))
    gus.inspect("sz-correcting")
    gus.tap("See what would change")
    gus.type("Why", "My flagship sank too")
    gus.go("Save the correction")
    ben.page.reload()
    ben.sees("A Crushing Victory for Ben, 180 to 25")
    campaign.open(ben, "p1", "ledger")
    ben.sees("Crushing Victory against Gus")
    ben.does_not_see("Defeat against Gus")

    ben.go("Board")
    ben.page.get_by_role("checkbox", name="Gus").check()
    ben.page.get_by_role("radio", name="Tactical").check()
    ben.go("Send the challenge")
    campaign.open(gus, GAMESMASTER)
    gus.go("Accept")
    gus.go("Seal your force")
    campaign.open(spectator, SPECTATOR, "encounter?id=2")
    spectator.sees("Waiting for Ben")
    spectator.does_not_see("g_cruiser")
    spectator.inspect("sz-spectator")

    campaign.open(gus, GAMESMASTER, "do?type=end")
    gus.go("End the campaign")
    spectator.page.reload()
    spectator.sees("This Tactical Encounter is off: the campaign has ended.")
    ben.go("Now")
    ben.sees("Ben wins")
    ben.inspect("sz-ended")
