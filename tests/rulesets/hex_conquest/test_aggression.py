import pytest

from tests.rulesets.hex_conquest.table import Lobby, Table, land
from warroom.kit.open_phases import Done
from warroom.rulesets.hex_conquest.rules.aggression import Reopen
from warroom.rulesets.hex_conquest.rules.deployment import Huddle
from warroom.rulesets.hex_conquest.rules.events.moves import MoveQueued, QueuedMoveFailed
from warroom.rulesets.hex_conquest.rules.land import Gate
from warroom.rulesets.hex_conquest.rules.orders import Cancel

LINE = tuple(f"03{row:02}" for row in range(1, 8))


@pytest.mark.rule("HX-6")
def test_initiative_is_a_d10_and_ties_roll_again_among_themselves():
    table = Lobby("Ana Ben Cleo Dev")
    table.start("0101", "0907", "0107", "0901")
    table.dice += [*table.in_joining_order(), 5, 6, 5, 4, 1, 10]
    for name in table.names:
        table.do(name, Huddle())
    assert table.world.initiative == tuple(map(table.seat, ("Ben", "Cleo", "Ana", "Dev")))


@pytest.mark.rule("HX-6")
def test_a_turn_runs_through_aggression_battles_and_reinforcement():
    table = Table(Ana="0303 Guard:300", Ben="0304 Orks:300")
    table.move("Guard", "0304")
    phases = [table.game.phase]
    for step in (table.done, lambda: table.fight("0304", "Ana", Orks=10), table.done):
        step()
        phases.append(table.game.phase)
    assert (phases, table.game.turn) == (["aggression", "battles", "reinforcement", "aggression"], 2)


@pytest.mark.rule("HX-7")
def test_a_move_that_no_earlier_player_can_affect_is_made_at_once():
    table = Table(Ana="0303 Guard:300", Ben="0705 Orks:300")
    assert table.awaited() == ["Ana", "Ben"]
    table.move("Orks", "0704")
    assert table.at("0704") == "Orks"


@pytest.mark.rule("HX-7")
@pytest.mark.parametrize(
    ("ben", "to"),
    [("0305 Orks:300", "0304"), ("0304 Orks:300", "0305"), ("0305 Orks:300, 0304 Grots:100", "0306")],
    ids=["could move into", "could attack", "could draw help from"],
)
def test_any_other_is_queued_in_secret_until_the_earlier_player_is_done(ben, to):
    table = Table(Ana="0303 Guard:300", Ben=ben)
    table.move("Orks", to)
    assert (table.at(to), table.awaited(), table.view("Ana").game.queued) == ("", ["Ana"], {})
    table.do("Ana", Done())
    assert (table.at(to), table.awaited()) == ("Orks", ["Ben"])


@pytest.mark.rule("HX-7")
def test_a_queued_move_is_checked_again():
    table = Table(Ana="0303 Guard:300 Tanks:300", Ben="0305 Orks:300, 0402 Grots:100")
    table.move("Orks", "0304")
    table.move("Grots", "0502")
    table.move("Guard", "0304")
    table.move("Tanks", "0402")
    table.do("Ana", Done())
    assert {sector: battle.attackers[0].name for sector, battle in table.world.battles.items()} == {
        "0402": "Tanks",
        "0304": "Orks",
    }
    assert table.at("0502") == ""
    [failed] = table.events(QueuedMoveFailed, told="Ben")
    assert (failed.obstacle.kind, failed.obstacle.place, table.events(QueuedMoveFailed)) == ("battle", "0402", [])


@pytest.mark.rule("HX-7")
@pytest.mark.parametrize(("anas_move", "orks_at"), [("0304", "0306"), ("0302", "0404")])
def test_a_second_queued_order_for_a_unit_is_its_fallback(anas_move, orks_at):
    table = Table(land(), Ana="0303 Guard:300", Ben="0304 Grots:100", Cleo="0305 Orks:300")
    table.move("Orks", "0304" if anas_move == "0304" else "0404")
    table.move("Orks", "0306")
    table.move("Guard", anas_move)
    table.done()
    assert table.at(orks_at) == "Orks"


@pytest.mark.rule("HX-7")
def test_queued_moves_can_be_cancelled_even_after_saying_done():
    table = Table(Ana="0303 Guard:300", Ben="0305 Orks:300 Grots:100")
    table.move("Orks", "0304")
    table.move("Grots", "0304")
    table.do("Ben", Done())
    table.do("Ben", Cancel("1"))
    table.do("Ben", Reopen())
    table.do("Ana", Done())
    assert (table.at("0305"), table.at("0304"), table.awaited()) == ("Orks", "Grots", ["Ben"])


@pytest.mark.rule("HX-7")
def test_others_cannot_tell_whether_a_player_has_queued_a_move():
    idle, scheming = (Table(Ana="0303 Guard:100", Ben="0403 Orks:100", Cleo="0504 Bugs:100") for _ in range(2))
    scheming.move("Orks", "0303")
    for table in (idle, scheming):
        table.do("Ben", Done())
    assert [idle.view(name) for name in ("Ana", "Cleo")] == [scheming.view(name) for name in ("Ana", "Cleo")]
    scheming.do("Ben", Cancel("1"))
    assert idle.view("Ana") == scheming.view("Ana")


@pytest.mark.rule("HX-7", "HX-26")
def test_a_move_that_could_never_be_made_is_not_queued_and_a_doubtful_one_is_pointed_out():
    table = Table(rules={"transports": "on"}, Ana="0303 Guard:100", Ben="0305 Orks:900, 0405 Nobs:900")
    table.cannot_move("Orks", "0302", "carries 500 points, not 900", "HX-26")
    table.move("Orks", "0306")
    table.move("Nobs", "0306")
    assert [(move.obstacle, move.excess) for move in table.events(MoveQueued, told="Ben")] == [(None, 0), (None, 800)]


@pytest.mark.rule("HX-8")
def test_a_unit_moves_once_to_an_adjacent_sector_and_a_stack_may_split():
    table = Table(Ana="0303 Guard:300 Tanks:300 Scouts:100", Ben="")
    table.cannot_move("Guard", "0305", "0305 is not next to 0303", "HX-8")
    table.move("Guard", "0304")
    table.move("Tanks", "0402")
    table.cannot_move("Guard", "0305", "has had its move", "HX-8")
    assert table.holdings("Ana") == {"0101": 100, "0303": 100, "0304": 300, "0402": 300}
    table.next_turn()
    table.move("Guard", "0305")
    assert table.at("0305") == "Guard"


@pytest.mark.rule("HX-8")
def test_only_a_sector_claimed_this_turn_can_be_joined_and_within_its_capacity():
    table = Table(Ana="0303 Guard:600, 0403 Tanks:500 Scouts:400", Ben="")
    table.cannot_move("Scouts", "0303", "waits for the reinforcement phase", "HX-8")
    table.move("Guard", "0304")
    table.cannot_move("Tanks", "0304", "room for 400", "HX-8")
    table.move("Scouts", "0304")
    assert table.at("0304") == "Guard Scouts"


@pytest.mark.rule("HX-9")
def test_an_emptied_sector_is_uncontrolled_but_a_home_keeps_its_last_unit():
    table = Table(Ana="0101 Guard:300 Keep:100, 0303 Tanks:300", Ben="")
    table.move("Tanks", "0304")
    table.cannot_move("Guard Keep", "0102", "A home needs a unit", "HX-9")
    table.move("Guard", "0102")
    table.cannot_move("Keep", "0201", "A home needs a unit", "HX-9")
    assert table.holder("0303") is None


@pytest.mark.rule("HX-9")
def test_a_captor_may_leave_a_home_empty():
    table = Table(Ana="0907 Guard:300", Ben="0505 Orks:100", homes={"Ben": "0505"})
    table.world.homes[table.seat("Ben")] = "0907"
    table.move("Guard", "0906")
    assert table.holder("0907") is None


@pytest.mark.rule("HX-25")
def test_terrain_bars_a_sector_or_changes_its_capacity_only_if_it_matters():
    drawn, position = land(painted={"m": "0304", "s": "0302"}), {"Ana": "0303 Guard:600 Tanks:400", "Ben": ""}
    table = Table(drawn, rules={"terrain": "matters"}, **position)
    table.cannot_move("Tanks", "0304", "0304 is impassable", "HX-25")
    table.cannot_move("Guard", "0302", "room for 500")
    scenery = Table(drawn, **position)
    scenery.move("Tanks", "0304")
    scenery.move("Guard", "0302")
    assert list(scenery.holdings("Ana")) == ["0101", "0302", "0304"]


@pytest.mark.rule("HX-26")
def test_one_transport_a_turn_carries_500_points_3_sectors_over_anything():
    position = {"Ana": "0301 Guard:500 Scouts:1", "Ben": "0303 Orks:100, 0304 Grots:100"}
    Table(**position).cannot_move("Guard", "0304", "is not next to")
    table = Table(land(painted={"m": "0302"}), rules={"terrain": "matters", "transports": "on"}, **position)
    table.cannot_move("Guard", "0305", "is not next to")
    table.cannot_move("Guard Scouts", "0304", "carries 500 points, not 501", "HX-26")
    table.move("Guard", "0304")
    table.cannot_move("Scouts", "0601", "The transport has been used", "HX-26")
    table.done()
    table.fight("0304", "Ana", Grots=10)
    table.next_turn()
    table.move("Scouts", "0601")
    assert list(table.holdings("Ana")) == ["0101", "0304", "0601"]


@pytest.mark.rule("HX-27")
def test_rail_goes_any_distance_unless_an_enemy_is_on_the_way():
    table = Table(land(rails=(LINE,)), Ana="0301 Guard:300 Tanks:300, 0303 Scouts:100", Ben="0306 Orks:100")
    table.cannot_move("Guard", "0307", "An enemy is on the line", "HX-27")
    table.cannot_move("Guard", "0405", "is not next to")
    table.move("Guard", "0305")
    table.move("Tanks", "0306")
    assert (table.at("0305"), list(table.world.battles)) == ("Guard", ["0306"])


@pytest.mark.rule("HX-28")
def test_whoever_holds_a_gate_moves_to_another_as_if_it_were_adjacent():
    table = Table(land(gates=(Gate("0303"), Gate("0805"))), Ana="0303 Guard:300, 0304 Tanks:300", Ben="")
    table.cannot_move("Tanks", "0805", "is not next to")
    table.move("Guard", "0805")
    assert table.at("0805") == "Guard"
