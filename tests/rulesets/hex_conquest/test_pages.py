"""What Hex Conquest's own pages and forms say to each seat, and what the forms send."""

import re

import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table, land
from tests.stored import Stored, words
from warroom.club.gamesmaster_actions import Announce, End
from warroom.club.house_rules import ChangeRules
from warroom.club.members import Leave
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.open_phases import Done
from warroom.rulesets.hex_conquest.rules.advancements import Advance
from warroom.rulesets.hex_conquest.rules.deployment import Huddle
from warroom.rulesets.hex_conquest.rules.land import Objective
from warroom.rulesets.hex_conquest.rules.retreats import Retreat
from warroom.rulesets.hex_conquest.rules.state import Loss

pytestmark = pytest.mark.django_db


def person(table, name):
    return Stored.of(table.ruleset, table.campaign, table.logged).person(table.seat(name))


def battle(**options):
    table = Table(Ana="0303 Guard:600 Picket:100", Ben="0304 Orks:300 Grots:100", **options)
    table.move("Guard", "0304")
    table.done()
    return table


@pytest.mark.rule("HX-23")
@pytest.mark.parametrize("seat", [GAMESMASTER, SPECTATOR, "Ben"])
def test_every_seat_can_open_an_empty_sector_and_a_held_one(seat):
    reader = person(Table(Ana="0303 Guard:600", Ben="0304 Orks:300"), seat)
    assert "holds 1,000 points" in words(reader.page("sector?at=0505"))
    assert "#1 Guard" in words(reader.page("sector?at=0303"))


@pytest.mark.rule("HX-25")
@pytest.mark.parametrize("page", ["desk", "map"])
def test_the_gamesmaster_is_told_of_an_objective_that_new_house_rules_leave_on_impassable_ground(page):
    lobby = Lobby(map=land(painted={"w": "0507"}))
    lobby.do(GAMESMASTER, ChangeRules({"terrain": "matters"}, "More to think about"))
    assert "The objective at 0507 is on impassable ground." in words(person(lobby, GAMESMASTER).page(page))


@pytest.mark.rule("HX-5")
def test_after_deploying_around_home_the_form_shows_where_the_units_then_go():
    lobby = Lobby(pool=(1000,) * 6)
    lobby.start("0101", "0907")
    lobby.do("Ana", Huddle())
    form = person(lobby, "Ana").page("do?task=deploy-1-p1&type=deploy")
    lobby.do("Ben", Huddle())
    assert sorted(re.findall(r'name="lot\.\d+" value="(\d+)"', form.text)) == list(lobby.holdings("Ana"))
    assert "You are deploying around home." in words(form)


@pytest.mark.rule("HX-13")
@pytest.mark.parametrize(
    ("lost", "losses"),
    [
        ("0", ()),
        ("10", (Loss("p1-1", 10),)),
        ("2", (Loss("p1-1", 2, 550),)),
        ("damaged", (Loss("p1-1", 0, 550),)),
    ],
)
def test_exact_points_count_only_while_the_form_shows_them(lost, losses):
    table = battle()
    stored = Stored.of(table.ruleset, table.campaign, table.logged)
    stored.person("p1").send("battle-1-0304-p1", "report", {"winner": "p1", "lost.p1-1": lost, "exact.p1-1": "550"})
    assert stored.state().game.filings["1-0304"].report.losses == losses


@pytest.mark.rule("HX-13")
def test_correcting_a_report_keeps_a_loss_of_points_alone():
    table = battle()
    table.do("Ana", table.report("Ana", Guard=(0, 550)))
    form = person(table, "Ana").page("do?task=correct-1-0304-1&type=report").text
    assert '<option value="damaged" selected>' in form
    assert 'name="exact.p1-1" value="550"' in form


@pytest.mark.rule("HX-15")
def test_a_retreat_with_no_unit_ticked_moves_none():
    table = battle()
    table.fight("0304", "Ana")
    stored = Stored.of(table.ruleset, table.campaign, table.logged)
    ben = stored.person("p2")
    assert "Tick at least one unit" in words(ben.send("retreat-1-0304-2", "retreat", {"to": "0305"}))
    assert len(stored.state().game.world.rout.units) == 2
    assert ben.post("retreat-1-0304-2", {"type": "retreat", "to": "0305"}).status_code == 200
    assert len(stored.state().game.world.stacks["0305"].units) == 2


@pytest.mark.rule("HX-11")
def test_the_map_tells_a_player_whose_call_for_help_is_awaited_that_it_is_their_move():
    table = Table(Ana="0303 Guard:600", Ben="0304 Orks:100, 0305 Nobs:100")
    table.move("Guard", "0304")
    table.do("Ben", Done())
    table.do("Ana", Done())
    assert table.awaited() == ["Ben"]
    page = words(person(table, "Ben").page("map"))
    assert "You are done" not in page
    assert "Your move: Help for 0304" in page


@pytest.mark.parametrize(("page", "is_linked"), [("map", False), ("sector?at=0303", False), ("army", True)])
def test_no_link_leads_away_from_the_pages_on_which_the_move_is_made(page, is_linked):
    table = Table(Ana="0303 Guard:600", Ben="0304 Orks:100")
    assert ("Your move: Aggression moves" in words(person(table, "Ana").page(page))) == is_linked


@pytest.mark.rule("CO-1", "HX-20", "HX-21")
def test_whoever_confirms_sees_each_loss_and_what_the_result_costs():
    table = battle(homes={"Ben": "0304"})
    table.do("Ana", table.report("Ana", Orks=(3, 150), Grots=10))
    page = person(table, "Ben").page()
    assert 'class="working"' not in page.text
    for sentence in (
        "#1 Orks: 7 of 10 left, 150 points",
        "Ben loses their home, and sits out the next aggression phase.",
        "Ana scores 5 more, and Ben 5 less.",
        "Ben retreats with 1 unit (150 points).",
    ):
        assert sentence in words(page)


@pytest.mark.rule("CO-1", "HX-14", "HX-15")
def test_whoever_confirms_is_told_of_a_capture_and_of_a_victor_with_no_survivors():
    hemmed_in = land(painted={"m": "0203 0204 0305 0403 0404"}, objectives=(Objective("0304", "Mill", 7),))
    table = battle(map=hemmed_in, rules={"terrain": "matters"})
    table.do("Ana", table.report("Ana", Guard=10))
    page = words(person(table, "Ben").page())
    assert "Ana won, but has no survivors. Ben scores 7 less." in page
    assert "Ben has nowhere to retreat to, and so also loses 2 units (400 points)." in page
    table.move_on()
    assert set(table.units()) == {"Picket", "AnaKeep", "BenKeep"}


@pytest.mark.rule("CO-1")
@pytest.mark.parametrize(("name", "page"), [("Ana", ""), (GAMESMASTER, "desk")])
def test_a_correction_of_the_losses_alone_says_what_changed(name, page):
    table = battle()
    table.do("Ana", table.report("Ana", Guard=1, Orks=3))
    table.do("Ben", table.report("Ana", Guard=10, Orks=3))
    text = words(person(table, name).page(page))
    assert "Ana, #1 Guard: now wiped out. Before: 9 models left, worth 540." in text
    assert "#1 Orks: now" not in text


@pytest.mark.rule("HX-22")
def test_whoever_confirms_an_advancement_sees_the_unit_and_its_new_points():
    table = battle()
    table.fight("0304", "Ana", Orks=10, Grots=10)
    table.do("Ana", Advance("1", "Veterans", 25))
    page = words(person(table, "Ben").page())
    assert "#1 Guard, which fought you, gains “Veterans”. Its points go from 600 to 625." in page


@pytest.mark.rule("CO-5")
def test_a_move_that_was_still_queued_at_the_end_is_not_drawn():
    table = Table(Ana="0303 Guard:300", Ben="0305 Orks:300")
    table.move("Orks", "0304")
    assert "arrow waits" in person(table, "Ben").page("map").text
    table.do(GAMESMASTER, End())
    assert "arrow waits" not in person(table, "Ben").page("map").text


@pytest.mark.parametrize("page", ["", "army"])
def test_one_point_is_not_a_plural(page):
    assert re.search(r"1 point\b", person(Table(Ana="0303 Scout:1", Ben=""), "Ana").page(page).text)


def ticked(page):
    inputs = re.findall(r'<input [^>]*name="(units\.\d+|to)"(?: value="(\w+)")?[^>]* checked', page.text)
    return [value if name == "to" else name for name, value in inputs]


@pytest.mark.rule("CO-6", "HX-15")
@pytest.mark.parametrize(("units", "shown"), [(("2",), ["units.2"]), ((), ["units.1", "units.2"])])
def test_amending_a_retreat_starts_from_what_was_sent(units, shown):
    table = battle()
    table.fight("0304", "Ana")
    stored = Stored.of(table.ruleset, table.campaign, table.logged)
    task = "retreat-1-0304-2"
    # The first entry stores the position that the second is amended from.
    stored.play(Move(GAMESMASTER, None, Announce("Hello")))
    stored.play(Move("p2", task, Retreat("0404", units)))
    form = stored.person(GAMESMASTER).page(f"instead/2/p2/do?task={task}&type=retreat")
    assert ticked(form) == [*shown, "0404"]


@pytest.mark.rule("CO-4", "HX-20")
def test_the_pages_show_a_leavers_captured_home_and_leave_them_out_of_the_initiative():
    table = Table(Ana="0906 Tanks:300", Ben="0907 Keep:100", Cleo="0304 Orks:900")
    table.move("Tanks", "0907")
    table.do("Ana", Done())
    table.fight("0907", "Ana")
    table.do("Ben", Leave())
    ana = person(table, "Ana")
    assert "the order of play: Ana ✓, Cleo" in words(ana.page())
    assert "The home of Ben" in words(ana.page("standings"))
    assert {ana.page(page).status_code for page in ("map", "army", "sector?at=0907")} == {200}


@pytest.mark.rule("CO-7", "HX-30")
def test_the_map_shows_a_queued_move_to_an_ally_alone_and_calls_no_ally_an_enemy():
    positions = {"Ana": "0303 Guard:500", "Ben": "0304 Orks:300", "Dev": "0304 Ogres:200, 0806 Wolves:100"}
    table = Table(sides=("Ana", "Ben Dev"), **positions)
    table.move("Orks", "0305")
    ally, foe = person(table, "Dev"), person(table, "Ana")
    assert "1 unit from 0304 to 0305" in words(ally.page("map"))
    assert "0305" not in words(foe.page("map"))
    assert words(ally.page("")).count("Enemy near") == 1
    assert re.search("500 of 1,000 points.*Ben.*#1 Orks.*Dev.*#1 Ogres", words(foe.page("sector?at=0304")))


@pytest.mark.rule("CO-7", "HX-31")
def test_a_printed_battle_sheet_keeps_allies_together():
    table = Table(sides=("Ana Cleo", "Ben"), Ana="0303 Guard:300", Ben="0304 Orks:900", Cleo="0403 Elves:200")
    table.move("Guard", "0304")
    table.do("Ana", Done())
    table.move("Elves", "0304")
    table.done()
    assert re.search("Ana, 300 .*Cleo, 200 .*Ben, 900 ", words(person(table, "Ana").page("print?what=battles")))
