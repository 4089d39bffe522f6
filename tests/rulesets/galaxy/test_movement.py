import pytest
from msgspec.structs import replace

from tests.rulesets.galaxy.table import ABSENT, Table
from warroom.club.house_rules import ChangeRules
from warroom.club.moves import Move as Sent
from warroom.club.moves import preview
from warroom.engine.state import GAMESMASTER
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.challenges import NoChallenge
from warroom.rulesets.galaxy.rules.diplomacy import GiveLeave, Share
from warroom.rulesets.galaxy.rules.events.movement import FleetReported, ScannedFleet, ScannerReported
from warroom.rulesets.galaxy.rules.events.wording import Survey
from warroom.rulesets.galaxy.rules.invasion import PressOn, Withdraw
from warroom.rulesets.galaxy.rules.orders import Hold, LaunchProbe, Move, RecallProbes
from warroom.rulesets.galaxy.rules.purchases import BuyNothing, Purchase
from warroom.rulesets.galaxy.rules.state import Contact, Sighting
from warroom.rulesets.galaxy.ui.forms import read_path


def make_peace(table, *names):
    for name in names:
        table.do(name, NoChallenge())


@pytest.mark.rule("GX-4")
def test_the_campaign_opens_with_a_move_and_each_turn_ends_with_one():
    table, phases = Table(), []
    table.planet(2, "Ben")

    def note():
        phases.append((table.game.turn, table.game.phase))

    note()
    table.move(Ana="2!")
    note()
    table.do("Ana", Withdraw())
    note()
    table.buy()
    note()
    assert phases == [(1, "movement"), (2, "conflicts"), (2, "purchases"), (2, "movement")]


@pytest.mark.rule("GX-5")
def test_a_fleet_whose_steps_are_cut_after_it_is_ordered_does_not_invade_where_it_stops():
    table = Table("Ana Ben")
    table.do("Ana", Move(("2", "3"), invade=True))
    table.do(GAMESMASTER, ChangeRules({"fleet_steps": 1}, "Slower"))
    table.do("Ben", Hold())
    assert (table.fleet("Ana").location, table.game.planets["2"].owner) == ("2", "")


@pytest.mark.rule("GX-5", "CO-3")
def test_orders_can_change_until_the_last_is_in():
    table = Table("Ana Ben")
    table.do("Ana", Move(("2", "3")))
    table.do("Ana", Move(("2", "12")))
    assert (table.at("Ana"), table.view("Ben").game.sealed_orders) == (1, {})
    table.do("Ben", Hold())
    assert table.at("Ana") == 12


@pytest.mark.rule("GX-5")
def test_an_impossible_path_is_refused_with_the_reason():
    table = Table()
    table.refuses("Ana", Move(("2", "3", "4", "5")), "at most 3 steps; that path has 4", "GX-5")
    table.refuses("Ana", Move(("2", "4")), "from Star2 (2) to Star4 (4); from there you can go to 1, 3 or 12", "GX-5")
    table.refuses("Ana", Move(("2", "13")), "There is no location “13”")


@pytest.mark.parametrize("typed", ["2 3", "1, 2, 3", "1 → 2 → 3", "02-03", "star2 to STAR3", "Star2 (2); Star3 (3)"])
def test_a_path_reads_as_people_type_it(typed):
    assert read_path(Table().view("Ana"), "", {"path": typed}) == {"path": ["2", "3"]}


@pytest.mark.rule("GX-5", "GX-7")
def test_a_fleet_learns_each_location_that_it_enters_and_a_gate_is_one_step():
    table = Table()
    table.planet(12, "Ben", 5, "garrison", "scanner", kind="forge")
    table.move(Ana="2 12 10")
    seen = table.seen("Ana", 12)
    assert (seen.kind, seen.cp, seen.owner, seen.has_defences, seen.turn) == ("forge", 5, "p2", False, 1)
    assert sorted(table.fleet("Ana").sightings, key=int) == ["1", "2", "10", "12"]
    surveys = {report.place: report.survey for report in table.events(FleetReported, told="Ana")}
    assert surveys["Star12 (12)"] == Survey("forge", 5, *table.people("Ben"))
    table.move(Ana="9 4")
    assert table.view("Ana").game.fleets["p1"].path == ["1", "2", "12", "10", "9", "4"]


@pytest.mark.rule("GX-5")
@pytest.mark.parametrize(
    ("starts", "orders", "ends"),
    [
        (("2", "6"), ("3 4 5", "5 4 3"), (4, 4)),
        (("2", "4"), ("3 4 5", None), (4, 4)),
        (("3", "4"), ("4 5 6", "3 2 1"), (6, 1)),
        (("2", "5"), ("3 4 5", "4 3 2"), (5, 2)),
        (("4", "4"), ("3 2 1", "5 6 7"), (1, 7)),
        (("3", "4"), ("4 5 6", "5 6 7"), (6, 7)),
    ],
    ids=["meet", "meet one holding", "swap", "swap later", "part", "follow"],
)
def test_fleets_step_together_and_stop_where_they_meet(starts, orders, ends):
    table = Table()
    table.put("Ana", starts[0])
    table.put("Ben", starts[1])
    table.move(Ana=orders[0], Ben=orders[1])
    assert (table.at("Ana"), table.at("Ben")) == ends
    assert table.contacts("Ana") == ({"Ben": 4} if ends[0] == ends[1] else {})


@pytest.mark.rule("GX-5")
@pytest.mark.parametrize(("answer", "owner"), [(PressOn(), "Ana"), (None, "neutral")])
def test_a_fleet_stopped_short_may_invade_there_but_not_by_silence(answer, owner):
    table = Table()
    table.put("Ben", "3")
    table.move(Ana="2 3 4!")
    make_peace(table, "Ana", "Ben")
    if answer:
        table.do("Ana", answer)
    else:
        table.move_on()
    assert (table.at("Ana"), table.owner(3), table.owner(4)) == (3, owner, "neutral")


@pytest.mark.rule("GX-6")
def test_unseen_defences_take_the_order_and_then_stop_the_fleet():
    table = Table()
    table.planet(3, "Ben", 1, "garrison", "defences")
    table.move(Ana="2 3 4")
    assert (table.at("Ana"), table.seen("Ana", 3).has_defences, table.seen("Ana", 4)) == (3, True, None)
    assert {offer for task in table.view("Ana").tasks if task.waits for offer in task.offers} == {PressOn, Withdraw}
    table.do("Ana", Withdraw())
    assert table.at("Ana") == 2
    table.buy()
    [*_, receipt] = preview(RULESET, table.campaign, Sent("p1", "move-2-p1", Move(("3", "4"))))
    assert receipt.event.course.defended == ("3",)


@pytest.mark.rule("GX-6")
def test_leave_lets_a_fleet_through_until_it_is_withdrawn():
    table = Table()
    table.planet(3, "Ben", 1, "garrison", "defences")
    table.do("Ben", GiveLeave(("p1",)))
    assert (table.view("Ana").game.leave_from, table.view("Cleo").game.leave_from) == (("p2",), ())
    table.move(Ana="2 3 4")
    assert table.at("Ana") == 4
    table.do("Ben", GiveLeave(("p3",)))
    table.move(Ana="3 2")
    assert table.at("Ana") == 3


@pytest.mark.rule("GX-2")
def test_a_map_keeps_what_was_learned_after_it_stops_being_true():
    table = Table()
    table.move()
    table.move(Ana="2 3 2")
    table.put("Ben", "8 4")
    table.move(Ben="3!")
    assert table.owner(3) == "Ben"
    assert (table.seen("Ana", 3).owner, table.seen("Ana", 3).turn) == ("", 2)
    assert (list(table.view("Ana").game.planets), list(table.view("Ana").game.fleets)) == (["1"], ["p1"])


@pytest.mark.rule("GX-2")
def test_shared_intelligence_keeps_its_age_and_never_replaces_what_is_fresher():
    table = Table()
    table.move(Ana="2 3 4")
    table.planet(4, "Cleo")
    table.move(Ana="3", Ben="7 6 5")
    table.move(Ben="4 5")
    table.refuses("Ana", Share("p2", ("7",)), "You know nothing of location “7”", "GX-2")
    table.do("Ana", Share("p2", ("2", "4")))
    assert (table.seen("Ben", 2).turn, table.seen("Ben", 2).source) == (1, "p1")
    assert (table.seen("Ben", 4).owner, table.seen("Ben", 4).source) == ("p3", "")
    assert (table.seen("Ben", 3), table.seen("Cleo", 2), table.contacts("Ben")) == (None, None, {})


@pytest.mark.rule("GX-20", "GX-21")
def test_an_absent_fleet_retraces_its_path_a_location_a_turn_until_it_is_home():
    table, stops = Table(), []
    table.put("Ana", "1 2 3 4")
    for location, owner in ((2, "Ana"), (3, "Ben"), (4, "Cleo")):
        table.planet(location, owner)
    for _ in range(3):
        table.move(Ana=ABSENT)
        stops.append(table.at("Ana"))
    assert (stops, table.fleet("Ana").path) == ([3, 2, 2], ["1", "2"])


@pytest.mark.rule("GX-20", "CO-2")
def test_a_silent_fleet_at_a_neutral_planet_holds_until_another_arrives():
    table = Table()
    table.put("Ana", "1 2 3")
    table.move_on()
    assert table.at("Ana") == 3
    table.put("Ben", "8 5")
    table.move(Ana=ABSENT, Ben="4 3 2")
    assert (table.at("Ana"), table.at("Ben"), table.asked("Ben")) == (2, 3, ["press"])


@pytest.mark.rule("GX-21")
def test_backing_off_ignores_defences_and_fleets_and_happens_once_a_turn():
    table = Table()
    table.planet(3, "Ben", 1, "garrison", "defences")
    table.planet(4, "Cleo")
    table.put("Ana", "1 2 3 4")
    table.put("Ben", "8 3")
    table.move(Ana=ABSENT)
    assert (table.at("Ana"), table.game.phase) == (3, "purchases")

    table.put("Ana", "1 2 3 4")
    table.attack("Ana", "Cleo", 4)
    table.fight("Ana", "Cleo", "Cleo")
    assert table.at("Ana") == 3
    table.move(Ana=ABSENT)
    assert table.at("Ana") == 3


@pytest.mark.rule("GX-28")
def test_a_scanner_reports_fleets_at_and_next_to_its_planet_each_turn():
    table = Table()
    table.planet(4, "Ana", 1, "scanner")
    table.move(Ben="7 6", Cleo="10 9")
    assert table.contacts("Ana") == {"Cleo": 9}
    table.move(Ben="5 4", Cleo="10")
    assert (table.contacts("Ana"), table.seen("Ana", 9)) == ({"Ben": 4}, None)
    assert table.last(ScannerReported, "Ana").fleets == (ScannedFleet(*table.people("Ben"), "Star4 (4)"),)


def with_probe():
    table = Table()
    table.move()
    table.buy(Ana=Purchase(probes=1))
    return table


@pytest.mark.rule("GX-29", "GX-5")
def test_a_probe_moves_first_makes_3_steps_a_turn_and_follows_a_route_of_any_length():
    table = with_probe()
    table.put("Ben", "8 3")
    table.refuses("Ana", LaunchProbe(("3",)), "No route or gate", "GX-29")
    table.do("Ana", LaunchProbe(tuple("2345678")))
    assert LaunchProbe not in table.offered("Ana")
    table.move(Ben="4 9")
    assert (sorted(table.fleet("Ana").sightings), table.contacts("Ana")) == (list("1234"), {"Ben": 3})
    assert table.contacts("Ben") == {}
    table.move()
    table.move()
    assert (table.seen("Ana", 8).owner, table.seen("Ana", 8).turn, table.fleet("Ana").probes) == ("p2", 4, [])
    assert table.cp("Ana") == 2


@pytest.mark.rule("GX-29")
def test_a_probe_is_lost_at_another_players_defences_but_not_at_ones_own():
    table = with_probe()
    table.planet(2, "Ana", 2, "garrison", "defences")
    table.planet(3, "Ben", 1, "garrison", "defences")
    table.do("Ben", GiveLeave(("p1",)))
    table.do("Ana", LaunchProbe(("2", "3", "4", "5")))
    table.move()
    assert (table.seen("Ana", 3).has_defences, table.seen("Ana", 4), table.fleet("Ana").probes) == (True, None, [])


def test_a_launch_can_be_cancelled_until_the_move():
    table = with_probe()
    table.do("Ana", LaunchProbe(("2",)))
    table.do("Ana", RecallProbes())
    table.move()
    assert (table.seen("Ana", 2), table.fleet("Ana").probes_in_store) == (None, 1)
    assert table.offered("Ana") & {LaunchProbe, BuyNothing} == {BuyNothing}
    assert table.view(GAMESMASTER).game.fleets["p1"].probes_in_store == 1


@pytest.mark.rule("GX-2")
def test_hearsay_does_not_say_in_which_order_or_by_what_it_was_seen():
    tables = Table(), Table()
    for table, path in zip(tables, (("8 4", "5 6 7"), ("8", "7 6 5")), strict=True):
        table.put("Ben", path[0])
        table.move(Ben=path[1], Cleo="10")
        table.fleet("Ben").sightings = {
            at: replace(seen, moment=100 + int(at) * (table is tables[0]))
            for at, seen in table.fleet("Ben").sightings.items()
        }
        table.do("Ben", Share("p1", ("5", "6", "7")))
    assert tables[0].view("Ana").fingerprint() == tables[1].view("Ana").fingerprint()


@pytest.mark.rule("GX-2")
def test_fleets_are_passed_on_only_for_the_shared_locations_and_never_over_fresher_news():
    table = Table("Ana Ben Cleo Dev")
    table.fleet("Ben").contacts = {"p3": Contact(150, "4"), "p4": Contact(150, "5")}
    table.do("Ben", Share("p1", ("4",)))
    assert table.contacts("Ana") == {"Cleo": 4}
    table.fleet("Ana").contacts = {"p3": Contact(250, "9")}
    table.fleet("Ana").sightings["5"] = Sighting(250, "dead", 1, "", False)
    table.do("Ben", Share("p1", ("4", "5")))
    assert table.contacts("Ana") == {"Cleo": 9}
