import pytest

from tests.rulesets.hex_conquest.table import Table, land
from warroom.kit.open_phases import Done
from warroom.rulesets.hex_conquest.rules.advancements import Advance, Deny, Grant
from warroom.rulesets.hex_conquest.rules.aggression_moves import Move
from warroom.rulesets.hex_conquest.rules.events.moves import Journey, QueuedMoveFailed
from warroom.rulesets.hex_conquest.rules.forces import put, take
from warroom.rulesets.hex_conquest.rules.land import Objective
from warroom.rulesets.hex_conquest.rules.regrouping import Merge, MoveHome
from warroom.rulesets.hex_conquest.rules.spills import Spill
from warroom.rulesets.hex_conquest.rules.state import Order

PRIZES = land(objectives=(Objective("0303", "Mine", 7), Objective("0801", "Dam", 3), Objective("0307", "Mast", 4)))


def after_a_battle(ana, **lost):
    """Ana's Guard, with any others in 0303, have wiped out the Orks in 0304."""
    table = Table(Ana=ana, Ben="0304 Orks:100")
    table.move(table.at("0303"), "0304")
    table.done()
    table.fight("0304", "Ana", Orks=10, **lost)
    return table


@pytest.mark.rule("HX-17")
def test_unmoved_units_go_to_an_adjacent_friendly_sector():
    table = Table(Ana="0303 Guard:300 Tanks:300, 0305 Scouts:100", Ben="")
    table.move("Guard", "0304")
    table.done()
    table.cannot_move("Guard", "0305", "has had its move")
    table.cannot_move("Tanks", "0302", "this phase is for friendly moves", "HX-17")
    table.cannot_move("Tanks", "0305", "is not next to")
    table.move("Tanks", "0304")
    assert table.holdings("Ana") == {"0101": 100, "0304": 600, "0305": 100}


@pytest.mark.rule("HX-17")
def test_moves_are_judged_together_so_full_sectors_swap_but_none_ends_overfull():
    table = Table(Ana="0303 Guard:1000, 0304 Tanks:1000, 0305 Scouts:100", Ben="")
    table.done()
    table.move("Guard", "0304")
    assert table.at("0304") == "Tanks"
    table.move("Tanks", "0303")
    table.move("Scouts", "0304")
    table.done()
    assert [table.at(sector) for sector in ("0303", "0304", "0305")] == ["Tanks", "Guard", "Scouts"]


@pytest.mark.rule("HX-9", "HX-17")
def test_a_homes_garrison_can_be_relieved_but_never_withdrawn():
    table = Table(Ana="0101 Keep:1000, 0102 Guard:100", Ben="")
    table.done()
    table.move("Keep", "0102")
    assert table.at("0101") == "Keep"
    table.move("Guard", "0101")
    assert (table.at("0101"), table.at("0102")) == ("Guard", "Keep")


@pytest.mark.rule("HX-18")
def test_a_weakened_unit_merges_into_another_of_its_type_in_its_sector():
    table = after_a_battle("0303 Guard1:200 Guard2:300 Tanks:200, 0305 Guard3:200", Guard1=6)
    for pair in ("1-3", "1-4", "2-1"):
        table.refuses("Ana", Merge(pair), "only into another of its type in its sector", "HX-18")
    table.do("Ana", Merge("1-2"))
    assert (table.at("0304"), table.model("Guard2").models, table.model("Guard2").points) == ("Guard2 Tanks", 14, 380)


@pytest.mark.rule("HX-19")
def test_a_home_moves_once_in_reinforcement_to_an_adjacent_friendly_sector_that_is_no_objective():
    table = Table(PRIZES, {"Ana": "0304"}, Ana="0303 A:1, 0305 B:1, 0306 C:1", Ben="")
    assert MoveHome not in table.offered("Ana")
    table.done()
    for sector in ("0303", "0306", "0404"):
        table.refuses("Ana", MoveHome(sector), "adjacent sector of yours that is no objective", "HX-19")
    table.do("Ana", MoveHome("0305"))
    assert (table.world.homes[table.seat("Ana")], MoveHome in table.offered("Ana")) == ("0305", False)


@pytest.mark.rule("HX-20", "HX-21")
def test_a_taken_home_moves_5_from_its_owner_who_sits_out_one_aggression_phase_and_can_retake_it():
    table = Table(PRIZES, Ana="0303 A:1, 0801 B:1, 0906 Guard:300", Ben="0307 C:1, 0807 Orks:300")
    assert table.standings() == [(1, "Ana", 15), (2, "Ben", 9)]
    table.move("Guard", "0907")
    table.done()
    table.fight("0907", "Ana", BenKeep=10)
    assert table.standings() == [(1, "Ana", 20), (2, "Ben", 4)]
    table.next_turn()
    assert (Move in table.offered("Ben"), table.awaited()) == (False, ["Ana"])
    table.next_turn()
    assert table.standings() == [(1, "Ana", 20), (2, "Ben", 4)]
    table.move("Orks", "0907")
    table.done()
    table.fight("0907", "Ben", Guard=10)
    assert table.standings() == [(1, "Ana", 15), (2, "Ben", 9)]


@pytest.mark.rule("HX-9", "HX-21")
def test_a_home_left_with_no_survivor_is_lost_even_in_victory():
    table = Table(Ana="0906 Guard:300", Ben="0505 Orks:300")
    table.move("Guard", "0907")
    table.done()
    table.fight("0907", "Ben", BenKeep=10, Guard=10)
    table.next_turn()
    assert (table.standings()[1], table.awaited()) == ((2, "Ben", 0), ["Ana"])


@pytest.mark.rule("HX-22")
@pytest.mark.parametrize(("answer", "points", "notes"), [(Grant, 315, ("Hardened",)), (Deny, 300, ())])
def test_an_advancement_is_for_a_unit_that_fought_and_needs_its_opponents_word(answer, points, notes):
    table = after_a_battle("0303 Guard:300, 0305 Tanks:300")
    table.refuses("Ana", Advance(*table.ids("Tanks"), "Hardened"), "did not fight this turn", "HX-22")
    table.do("Ana", Advance(*table.ids("Guard"), "Hardened", 15))
    assert (table.model("Guard").points, Grant in table.offered("Ana")) == (300, False)
    table.do("Ben", answer())
    assert (table.model("Guard").points, table.model("Guard").advancements) == (points, notes)


@pytest.mark.rule("HX-16", "HX-22")
def test_an_advancement_that_overfills_a_sector_makes_it_spill():
    table = after_a_battle("0303 Guard:500 Tanks:500")
    table.do("Ana", Advance(*table.ids("Guard"), "Hardened", 1))
    table.do("Ben", Grant())
    table.do("Ana", Spill(table.ids("Tanks"), "0305"))
    assert table.holdings("Ana") == {"0101": 100, "0304": 501, "0305": 500}


@pytest.mark.rule("HX-24")
def test_the_highest_standing_wins_after_ten_turns_and_a_tie_goes_to_surviving_points():
    table = Table(Ana="0505 Guard:300", Ben="0705 Orks:301")
    for _ in range(9):
        table.next_turn()
    assert (table.game.turn, table.campaign.outcome) == (10, None)
    table.next_turn()
    assert (table.campaign.outcome.ending, table.standings()) == ("last_turn", [(1, "Ben", 5), (2, "Ana", 5)])


@pytest.mark.rule("HX-24")
@pytest.mark.parametrize(("target", "status"), [(12, "ended"), (13, "running")])
def test_reaching_a_target_wins(target, status):
    table = Table(PRIZES, rules={"target": target}, Ana="0304 Guard:300", Ben="")
    table.move("Guard", "0303")
    table.next_turn()
    assert table.campaign.status == status


@pytest.mark.rule("HX-24")
def test_the_last_player_with_units_wins():
    table = Table(Ana="0906 Guard:300", Ben="")
    table.move("Guard", "0907")
    table.do("Ana", Done())
    table.done()
    table.fight("0907", "Ana", BenKeep=10)
    assert (table.campaign.outcome.ending, table.standings()[0][1]) == ("last_army", "Ana")


@pytest.mark.rule("HX-17")
def test_a_waiting_move_is_made_once_it_fits_whatever_else_waits():
    table = Table(Ana="0303 Aa:500, 0304 Bb:500 Bc:500, 0305 Cc:500", Ben="")
    table.done()
    for unit, to in (("Aa", "0304"), ("Cc", "0304"), ("Bb", "0303")):
        table.move(unit, to)
    assert [table.at(sector) for sector in ("0303", "0304", "0305")] == ["Bb", "Aa Bc", "Cc"]


@pytest.mark.rule("HX-16", "HX-17")
def test_a_waiting_move_is_off_if_an_enemy_spills_into_its_sector():
    ana = "0303 Aa:500 Ab:100, 0304 Bb:600, 0305 Cc:400, 0306 Dd:1000, 0307 Ee:600, 0504 Scouts:100"
    table = Table(Ana=ana, Ben="0403 Orks:900 Grots:100")
    table.move("Scouts", "0403")
    table.done()
    table.fight("0403", "Ben", Scouts=10)
    for unit, to in (("Bb", "0305"), ("Ee", "0306")):
        table.move(unit, to)
    table.game.queued[table.seat("Ana")].append(Order("0303", "0304", table.ids("Aa"), 9))
    put(table.world, table.seat("Ben"), "0304", take(table.world, table.seat("Ben"), "0403", table.ids("Grots")), 1)
    table.move("Dd", "0307")
    assert [table.at(sector) for sector in ("0303", "0304", "0306")] == ["Aa Ab", "Grots", "Ee"]
    assert Journey("0303", "0304") in [failed.journey for failed in table.events(QueuedMoveFailed, told="Ana")]


@pytest.mark.rule("HX-22")
@pytest.mark.parametrize(("change", "makes"), [(-400, 0), (101, 501)])
def test_an_advancement_leaves_a_unit_worth_something_and_fitting_its_sector(change, makes):
    table = Table(land(painted={"s": "0304"}), rules={"terrain": "matters"}, Ana="0303 Guard:100", Ben="0304 Orks:400")
    table.move("Guard", "0304")
    table.done()
    table.fight("0304", "Ben", Guard=10)
    table.refuses("Ben", Advance(table.ids("Orks")[0], "Bigger", change), f"1 to 500 points, and that makes {makes}.")
