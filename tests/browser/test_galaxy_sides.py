"""Ana, who is gamesmaster too, and Cleo attack Ben's home together. Dev defends it, and Elin has a skirmish."""

import pytest
from playwright.sync_api import expect

from tests.browser.replaying import replay
from tests.browser.test_galaxy import tap_star
from tests.browser.test_galaxy_stand_ins import Program
from tests.rulesets.table import BaseTable
from warroom.club.members import Join
from warroom.club.sides import NameSides, PlaceOnSide
from warroom.engine.state import GAMESMASTER, GUEST, SPECTATOR
from warroom.kit.board import Graph, Place
from warroom.kit.star_chart import Drawing
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.setup import SetChart, Start

HOMES = {"Vorax": (120, 70), "Quelica": (330, 70), "Thule": (80, 230), "Orison": (370, 230), "Kestrel": (120, 390)}
STARS = HOMES | {"Maw": (330, 390), "Hub": (225, 230)}
# Every home leads only to the hub, which is location 7.
CHART = Graph(
    450,
    470,
    tuple(Place(str(number), name, *STARS[name]) for number, name in enumerate(STARS, 1)),
    tuple((home, "7") for home in "123456"),
    (),
)


def three_a_side():
    table = BaseTable(RULESET, {"skirmishes": "on", "public_map": "planets", "target": 20, "board_from_turn": 2})
    for name in ("Ana", "Ben", "Cleo", "Dev", "Elin", "Femi"):
        table.do(GAMESMASTER if name == "Ana" else GUEST, Join(name))
    table.do(GAMESMASTER, NameSides(("The Crown", "The Guilds")))
    for number in range(6):
        table.do(GAMESMASTER, PlaceOnSide(f"p{number + 1}", f"s{number % 2 + 1}"))
    table.do(GAMESMASTER, SetChart(Drawing.of(CHART, tuple("123456"))))
    table.do(GAMESMASTER, Start())
    return table


@pytest.mark.rule("CO-7", "GX-32", "GX-33", "GX-34", "GX-36")
def test_allies_plan_attack_and_defend_together(server, new_phone):
    ana, dev, other = new_phone(), new_phone(), new_phone()
    campaign = replay(server, other.page.request, three_a_side())

    def program(seat):
        campaign.open(other, seat)
        return Program(server, other)

    programs = {seat: program(seat) for seat in ("p2", "p3", "p4", "p5", "p6")}
    [target] = programs["p2"].view()["fleets"]["p2"]["path"]
    place = f"{CHART.by_id[target]}"
    programs["p3"].do("move-1-p3", type="move", path=["7", target], invade=True)
    for seat in ("p2", "p4", "p5", "p6"):
        programs[seat].do(f"move-1-{seat}", type="hold")

    # Ana sees Cleo's sealed path, and Dev does not.
    campaign.open(dev, "p4", "map")
    expect(dev.page.locator(".course")).to_have_count(0)
    dev.inspect("gx-sides-foes-map")
    campaign.open(ana, GAMESMASTER, "map")
    expect(ana.page.locator(".course.allied")).to_have_count(1)
    ana.sees(f"Sealed: To {place} via 7, and invade. It was held by")
    tap_star(ana, target)
    ana.inspect("gx-sides-plot")
    ana.go("Seal orders")

    programs["p3"].do(f"press-2-{target}-p3", type="press_on")
    ana.go("Now")
    ana.sees("will attack too, you share one army")
    ana.inspect("gx-sides-press")
    ana.go("Attack")

    dev.go("Now")
    dev.inspect("gx-sides-defend")
    dev.go(f"Defend {place}")
    dev.sees("Allies share their army's points")
    dev.inspect("gx-sides-battle")
    campaign.open(other, "p5")
    other.sees("A win earns you 1 CP.")
    other.inspect("gx-sides-skirmish")

    ana.page.reload()
    ana.go("Report the result")
    ana.page.get_by_role("radio").first.check()
    ana.inspect("gx-sides-report")
    ana.page.locator("form button.primary").tap()
    dev.sees("Dispute")
    dev.inspect("gx-sides-confirm")
    dev.go("Confirm")
    campaign.open(ana, GAMESMASTER, "empire?player=p3")
    ana.inspect("gx-sides-allys-empire")

    Program(server, ana).do(None, type="end")
    campaign.open(other, SPECTATOR)
    other.sees("The Crown")
    expect(other.page.locator(f'[data-place="{target}"] desc')).not_to_contain_text("Ben")
    other.inspect("gx-sides-spectator")
