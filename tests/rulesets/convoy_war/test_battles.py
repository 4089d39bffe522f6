import pytest

from tests.rulesets.convoy_war.table import Table, ship
from tests.rulesets.table import PRIZED, SUNK
from warroom.club.members import Join
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import plain
from warroom.kit.confirmation import Confirm, Dispute, Uphold, Void
from warroom.kit.damage import Damage
from warroom.kit.paired_battles import ChooseOpponent, Pair, SitOut
from warroom.rulesets.convoy_war.rules.battles import Report, Settle

FOUR = ("Ana", "Ben", "Cleo", "Dev")


def battle(ana_fields, ana_sinks, ben_fields, ben_sinks, **house_rules):
    """Each side fields one model that is sunk and one that is not, as far as the points call for them."""
    fleets, fates = {}, {}
    for name, fields, loses in (("Ana", ana_fields, ben_sinks), ("Ben", ben_fields, ana_sinks)):
        parts = {f"{name}_lost": (loses, SUNK), f"{name}_safe": (fields - loses, 0)}
        fleets[name] = [ship(f"{name}_home", points=1500)]
        for model, (points, fate) in parts.items():
            if points:
                fleets[name].append(ship(model, points=points))
                fates[model] = fate
    table = Table(fleets=fleets, **house_rules)
    table.seal()
    table.fight(**fates)
    scores = table.workings()
    return (scores["Score for Ana"], scores["Score for Ben"]), (table.vp()["Ana"], table.vp()["Ben"])


@pytest.mark.rule("CW-11", "CW-12")
@pytest.mark.parametrize(
    ("given", "scores", "victory_points"),
    [
        ((500, 200, 750, 300), (300, 200), (1, 0)),
        ((100, 25, 1000, 100), (50, 50), (0, 0)),
        ((1000, 400, 1000, 200), (400, 200), (2, 0)),
        ((1000, 399, 1000, 200), (399, 200), (1, 0)),
        ((1000, 30, 1000, 0), (30, 0), (2, 0)),
        ((1000, 0, 1000, 0), (0, 0), (0, 0)),
        ((1000, 200, 1000, 400), (200, 400), (0, 2)),
    ],
)
def test_the_scoring_cases(given, scores, victory_points):
    assert battle(*given) == (scores, victory_points)


@pytest.mark.rule("CW-11", "CW-12")
def test_scores_are_shown_rounded_up_but_compared_exactly():
    # 67 × 3/2 is 100 1/2, and 151 × 2/3 is 100 2/3.
    assert battle(500, 67, 750, 151) == ((101, 101), (0, 1))
    # 133 × 3/2 is 199 1/2, just short of twice 100.
    assert battle(500, 133, 750, 150) == ((200, 100), (1, 0))


@pytest.mark.rule("CW-11", "CW-12")
def test_scoring_follows_house_rules():
    assert battle(100, 25, 1000, 100, ratio_cap_percent=400, decisive_vp=5) == ((100, 25), (5, 0))
    assert battle(1000, 400, 1000, 200, decisive_percent=300, marginal_vp=3) == ((400, 200), (3, 0))


@pytest.mark.rule("CW-11", "CW-13")
def test_a_prize_scores_and_is_gone_for_good_but_damage_scores_nothing():
    table = Table()
    table.seal()
    table.fight(al=7, bl=PRIZED)
    assert (table.workings()["Score for Ana"], table.workings()["Score for Ben"]) == (300, 0)
    assert (table.model("bl").fate, table.model("bl").hull_left) == ("prized", 0)
    assert (table.fleet("Ana").points, table.fleet("Ben").points) == (2000, 1700)
    table.skip_to(3, "battles")
    assert table.model("al").hull_left == 1
    table.refuses("Ana", table.report(al=0, bl=0), "bl is not one", "CW-10")


@pytest.mark.rule("CW-10", "CW-11", "CW-13")
def test_a_report_must_be_possible():
    table = Table(FOUR)
    table.seal(Ana=table.orders(port="ax", convoys=["a1 a2 a3"], raids=[("am1 am2", "Ben")]))
    for absent in ("ax", "a1", "am1", "cl"):
        table.refuses("Ana", table.report(al=0, bl=0, **{absent: 0}), f"{absent} is not one", "CW-10")
    table.refuses("Ana", table.report(al=0), "mark those that Ben used", "CW-11")
    table.refuses("Ana", table.report(al=9, bl=0), "al has 8 hull left, so it cannot take 9 damage", "CW-13")
    table.refuses("Ana", Report((*table.report(al=0, bl=0).fielded, Damage(table.model("al").id))), "more than once")


@pytest.mark.rule("CO-1")
def test_nothing_changes_until_the_opponent_confirms():
    table = Table()
    table.seal()
    table.do("Ana", table.report(al=0, bl=SUNK))
    assert (table.vp(), table.model("bl").hull_left) == ({"Ana": 0, "Ben": 0}, 8)
    [confirmation] = table.view("Ben").tasks
    table.refuses("Ana", Confirm(), "That task is for Ben, not you.", task=confirmation.id)
    table.do("Ben", Confirm())
    assert (table.vp(), table.model("bl").fate) == ({"Ana": 2, "Ben": 0}, "destroyed")


@pytest.mark.rule("CO-1")
def test_a_confirmation_is_for_the_report_that_was_read():
    table = Table()
    table.seal()
    table.do("Ana", table.report(al=0, bl=1))
    [read] = table.view("Ben").tasks
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.refuses("Ben", Confirm(), "task is over", task=read.id)


@pytest.mark.rule("CO-1", "CO-2")
@pytest.mark.parametrize(
    ("ruling", "victory_points"), [("uphold", (2, 0)), ("correct", (0, 2)), ("void", (0, 0)), ("move on", (0, 0))]
)
def test_a_dispute_goes_to_the_gamesmaster(ruling, victory_points):
    table = Table()
    table.seal()
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.do("Ben", Dispute("Other way round"))
    assert [wait.owners for wait in table.view("Ana").waiting] == [(GAMESMASTER,)]
    assert table.offered("Ana") == table.offered("Ben") == set()
    rulings = {"uphold": Uphold(), "correct": table.report(Settle, al=SUNK, bl=0), "void": Void()}
    table.do(GAMESMASTER, rulings[ruling]) if ruling in rulings else table.move_on()
    assert (table.vp()["Ana"], table.vp()["Ben"], table.game.turn) == (*victory_points, 2)


@pytest.mark.rule("CO-1")
def test_the_gamesmaster_can_file_a_report():
    table = Table()
    table.seal()
    table.do(GAMESMASTER, table.report(Settle, al=0, bl=SUNK))
    assert table.vp() == {"Ana": 2, "Ben": 0}


@pytest.mark.rule("CO-2")
def test_moving_on_accepts_a_filed_report_and_voids_an_unplayed_battle():
    table = Table(FOUR)
    table.seal()
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.move_on()
    assert (table.vp(), table.game.turn) == ({"Ana": 2, "Ben": 0, "Cleo": 0, "Dev": 0}, 2)
    assert table.fleet("Cleo").met == {}


@pytest.mark.rule("CW-10")
def test_pairings_go_by_fewest_meetings_then_nearest_standing():
    table = Table(FOUR)
    table.seal()
    assert table.pairs() == [{"Ana", "Ben"}, {"Cleo", "Dev"}]
    table.fight("Ana", "Ben", al=0, b1=SUNK)
    table.fight("Cleo", "Dev", c1=SUNK, dl=0)
    table.seal()
    assert table.pairs() == [{"Ana", "Dev"}, {"Ben", "Cleo"}]
    table.fight("Ana", "Dev", al=0, dl=0)
    table.fight("Ben", "Cleo", bl=0, cl=0)
    table.seal()
    assert table.pairs() == [{"Ana", "Cleo"}, {"Ben", "Dev"}]


@pytest.mark.rule("CW-10")
def test_with_an_odd_number_each_rests_in_turn():
    table, rested = Table(("Ana", "Ben", "Cleo")), []
    for _ in range(3):
        table.seal()
        [(first, second)] = map(sorted, table.pairs())
        rested += {"Ana", "Ben", "Cleo"} - {first, second}
        table.fight(first, second, **{f"{first[0].lower()}l": 0, f"{second[0].lower()}l": 0})
    assert rested == ["Cleo", "Ben", "Ana"]


@pytest.mark.rule("CW-10")
def test_players_and_the_gamesmaster_may_change_pairings_until_a_report():
    table = Table(FOUR)
    table.seal()
    table.do("Ana", ChooseOpponent(table.seat("Cleo")))
    assert table.pairs() == [{"Ana", "Cleo"}, {"Ben", "Dev"}]
    table.refuses(GAMESMASTER, Pair("p1", "p1"), "two different players")
    table.do(GAMESMASTER, Pair(table.seat("Ana"), table.seat("Dev")))
    assert table.pairs() == [{"Ana", "Dev"}, {"Ben", "Cleo"}]
    table.fight("Ana", "Dev", al=0, dl=0)
    assert table.offered("Ana") == set()
    assert ChooseOpponent not in table.offered("Ben")


@pytest.mark.rule("CW-10")
def test_sitting_out_frees_the_opponent_and_is_respected():
    table = Table(("Ana", "Ben", "Cleo"))
    table.seal()
    table.do("Ana", SitOut())
    assert table.pairs() == [{"Ben", "Cleo"}]
    assert ChooseOpponent not in table.offered("Ben")
    table.do("Ana", ChooseOpponent(table.seat("Ben")))
    assert table.pairs() == [{"Ana", "Ben"}]


@pytest.mark.rule("CW-10")
def test_a_player_with_nothing_on_battle_is_not_paired():
    table = Table(("Ana", "Ben", "Cleo"), fleets={"Ana": [ship("only", points=2000)]})
    table.seal(Ana=table.orders(port="only"))
    assert table.pairs() == [{"Ben", "Cleo"}]


def test_a_report_that_comes_too_late_is_told_why():
    table = Table(FOUR)
    table.seal()
    report, task = table.report(al=0, bl=SUNK), "battle-1-p1-p2"
    table.do("Cleo", ChooseOpponent(table.seat("Ana")))
    table.refuses("Ana", report, "the pairings were changed", task=task)
    table.do("Ana", ChooseOpponent(table.seat("Ben")))
    table.do("Ben", report, task)
    table.refuses("Ana", report, "Ben has sent a report", task=task)
    table.move_on()
    table.refuses("Ana", report, "it was for turn 1, and this is turn 2", task=task)


@pytest.mark.rule("CW-13")
def test_a_report_totals_the_hull_that_each_side_lost():
    table = Table(fleets={"Ana": [ship("a", hull=4), ship("b", hull=4)], "Ben": [ship("c", hull=4)]})
    table.move_on()
    table.fight(a=1, b=2, c=0)
    totals = {plain(each.title): each.total for line in table.lines for each in line.workings}
    assert totals["Hull lost by Ana"] == 3


@pytest.mark.rule("CO-4")
def test_the_gamesmaster_cannot_take_a_seat_once_play_has_begun():
    Table().refuses(GAMESMASTER, Join("Gus"), "joining is closed")
