import msgspec
import pytest

from tests.rulesets.galaxy.table import ABSENT, Table
from warroom.club.gamesmaster_actions import End
from warroom.engine.refusal import Refusal
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.rulesets.galaxy.rules.invasion import DefendNothing, PressOn
from warroom.rulesets.galaxy.rules.latecomers import AskToJoin
from warroom.rulesets.galaxy.rules.leader_board import DIARY
from warroom.rulesets.galaxy.rules.orders import Move
from warroom.rulesets.galaxy.rules.purchases import Purchase
from warroom.rulesets.galaxy.rules.setup import ChooseRole
from warroom.rulesets.galaxy.ui.star_map import stars_for


def shopping(**options):
    table = Table(**options)
    table.move()
    return table


@pytest.mark.rule("GX-27", "GX-28", "GX-29")
def test_each_purchase_takes_1_off_the_planets_worth():
    table = shopping()
    table.planet(2, "Ana", 5)
    table.buy(Ana=Purchase(garrison=("1", "2"), defences=("2",), scanner=("1",), probes=2))
    assert (table.cp("Ana"), table.game.planets["2"].installed) == (8 - 6, ("garrison", "defences"))


@pytest.mark.rule("GX-27")
@pytest.mark.parametrize(
    ("purchase", "sentence"),
    [
        (Purchase(defences=("1",)), "Defences need a garrison"),
        (Purchase(garrison=("8",)), "only on your own planets"),
        (Purchase(garrison=("1", "1")), "cannot have a garrison twice"),
        (Purchase(scanner=("1",)), "cannot have a scanner twice"),
        (Purchase(garrison=("1",), probes=2), "costs 3 CP and you have 2"),
    ],
)
def test_purchases_that_the_rules_forbid(purchase, sentence):
    table = shopping()
    table.planet(1, "Ana", 3, "scanner")
    table.refuses("Ana", purchase, sentence, "GX-27")
    table.do("Ana", Purchase(probes=2))


@pytest.mark.rule("GX-27")
def test_what_stood_on_a_lost_planet_is_gone_and_no_longer_deducted_but_a_probe_is():
    table = shopping()
    table.planet(4, "Ben", 5)
    table.buy(Ben=Purchase(garrison=("4",), defences=("4",), scanner=("4",), probes=1))
    table.attack("Ana", "Ben", 4)
    table.fight("Ana", "Ben", "Ana")
    assert (table.cp("Ben"), table.cp("Ana"), table.game.planets["4"].installed) == (3 - 1, 3 + 5, ())


@pytest.mark.rule("GX-26")
def test_the_leader_board_goes_up_in_turn_3_and_changes_only_after_purchases():
    table = Table()
    table.planet(2, "", 4)
    table.move(Ana="2!")
    table.move(Ben="7!")
    assert table.standings() == []
    table.buy(Ben=Purchase(probes=2))
    assert table.standings() == [(1, "Ana", 7), (2, "Cleo", 3), (3, "Ben", 2)]
    assert msgspec.to_builtins(table.view("Cleo").game.leader_board["p2"]) == {"cp": 2, "planets": 2}
    table.move(Cleo="10!")
    assert (table.cp("Cleo"), table.standings()[1]) == (4, (2, "Cleo", 3))

    diary = [record for record in table.records if record.kind == DIARY]
    assert [(record.number, msgspec.json.decode(record.data)["p2"]["cp"]) for record in diary] == [
        (1, 3),
        (2, 3),
        (3, 2),
    ]
    assert all(record.is_secret for record in diary)
    assert [record.number for record in table.records if not record.is_secret] == [3]


def take_bens_home(table):
    table.put("Ana", "1 7")
    table.move(Ana="8!", Ben=ABSENT)
    table.do("Ana", PressOn())
    table.dice += [1]
    table.do("Ben", DefendNothing())


@pytest.mark.rule("GX-22")
@pytest.mark.parametrize(("rebels", "status", "moves"), [("on", "rebel", True), ("off", "out", False)])
def test_no_planets_and_a_fleet_backed_off_to_its_start(rebels, status, moves):
    table = Table(rebels=rebels)
    take_bens_home(table)
    table.buy()
    assert (table.view(GUEST).game.fallen, Move in table.offered("Ben")) == ({"p2": status}, moves)


@pytest.mark.rule("GX-22")
def test_neither_is_enough_by_itself():
    table = Table()
    table.planet(6, "Ben")
    take_bens_home(table)
    assert table.view(GUEST).game.fallen == {}

    table = Table()
    table.planet(7, "Cleo")
    table.put("Ben", "8 7 6")
    take_bens_home(table)
    table.planet(6, "Cleo")
    for _ in range(2):
        assert table.view(GUEST).game.fallen == {}
        table.move(Ben=ABSENT)
    assert (table.at("Ben"), table.view(GUEST).game.fallen) == (8, {"p2": "rebel"})


@pytest.mark.rule("GX-30")
def test_a_rebel_has_no_penalty_and_a_win_earns_1_cp_and_frees_the_planet():
    table = Table(rebel="Cleo")
    table.planet(4, "Ben", 5, "garrison")
    assert (table.owner(11), table.cp("Cleo")) == ("neutral", 0)
    table.attack("Cleo", "Ben", 4)
    assert table.points() == (1500, 1410)
    table.fight("Cleo", "Ben", "Cleo")
    assert (table.owner(4), table.game.planets["4"].installed) == ("neutral", ())
    assert (table.cp("Cleo"), table.cp("Ben")) == (1, 3)


@pytest.mark.rule("GX-30")
def test_a_rebel_neither_invades_nor_contests_a_neutral_planet():
    table = Table(rebel="Cleo")
    table.put("Ana", "1 9")
    table.move(Ana="10!", Cleo="10!")
    assert (table.owner(10), table.game.phase) == ("Ana", "purchases")
    assert ChooseRole not in table.offered("Ben")


def winners(table):
    return [table.campaign.players[player].name for player in table.campaign.outcome.winners]


@pytest.mark.rule("GX-31")
@pytest.mark.parametrize(
    ("ana", "ben", "extra", "won"),
    [
        (4, 4, None, None),
        (5, 4, None, ["Ana"]),
        (5, 6, None, ["Ben"]),
        (5, 4, 6, ["Ben"]),
        (5, 5, None, ["Ana", "Ben"]),
    ],
)
def test_the_target_is_checked_after_results_with_most_cp_then_most_planets(ana, ben, extra, won):
    table = Table(target=8)
    table.planet(2, "", ana)
    table.planet(7, "", ben)
    if extra:
        table.planet(extra, "Ben", 1)
    table.move(Ana="2!", Ben="7!")
    assert (table.campaign.outcome and winners(table)) == won


@pytest.mark.rule("GX-31")
def test_the_campaign_ends_after_turn_20():
    table = Table()
    table.move(Ben="7!")
    while table.campaign.status == "running":
        table.move()
    assert (table.game.turn, table.campaign.outcome.ending, winners(table)) == (20, "last_turn", ["Ben"])


@pytest.mark.rule("GX-31")
def test_the_campaign_ends_when_only_one_player_is_no_rebel():
    table = Table(rebel="Cleo")
    take_bens_home(table)
    assert (table.campaign.outcome.ending, winners(table)) == ("last_empire", ["Ana"])


@pytest.mark.rule("CO-5")
def test_ending_early_uses_the_true_figures_and_opens_every_secret():
    table = Table()
    table.move(Ben="7!")
    table.do(GAMESMASTER, End())
    assert (winners(table), len(table.view("Ana").game.fleets)) == (["Ben"], 3)
    assert table.view(GUEST).game.fleets == {}


@pytest.mark.rule("GX-22")
def test_a_fleet_that_has_set_out_again_no_longer_counts_as_backed_off():
    table = Table()
    table.planet(6, "Ben")
    take_bens_home(table)
    table.planet(6, "Cleo")
    table.move(Ben="7")
    assert table.view(GUEST).game.fallen == {}


@pytest.mark.rule("GX-30")
def test_rebels_cannot_leave_a_campaign_with_fewer_than_two_empires():
    assert Table("Ana Ben", rebel="Ben").owner(8) == "Ben"


@pytest.mark.rule("GX-31")
def test_an_eliminated_player_comes_last_and_no_target_can_be_met_by_a_home_alone():
    table = Table(rebels="off")
    take_bens_home(table)
    table.fleet("Cleo").probes_bought = 9
    table.do(GAMESMASTER, End())
    assert table.standings() == [(1, "Ana", 6), (2, "Cleo", -6), (3, "Ben", 0)]
    with pytest.raises(Refusal, match="more than the 18"):
        Table(target=0, home_cp=18, locations_each=4)


@pytest.mark.rule("CO-4")
def test_a_player_in_play_is_not_offered_to_join_late():
    assert AskToJoin not in Table().offered("Ana")


@pytest.mark.rule("GX-2")
def test_what_was_seen_grows_old_except_where_the_fleet_is():
    table = Table("Ana Ben")
    table.move(Ana="2 3")
    for _ in range(2):
        table.move()
    ages = {star.place.id: star.known.age for star in stars_for(table.view("Ana"), "p1") if star.known}
    assert (ages["2"], ages["3"]) == (2, 0)
