"""Sea Zones between sides. Ana, Cleo and Elin are Red; Ben, Dev and Femi are Blue."""

import msgspec
import pytest

from tests.rulesets.sea_zones.table import FOUR, PRIZED, SIX, SUNK, Table, holding, winners
from warroom.club.awards import Award
from warroom.club.members import Leave
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.engine.text import plain
from warroom.kit.confirmation import Confirm
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff, Challenge
from warroom.rulesets.sea_zones.rules.choosing_objectives import ChooseSecrets
from warroom.rulesets.sea_zones.rules.control_offers import BuyControl, ForgoControl
from warroom.rulesets.sea_zones.rules.control_points import controller
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.invitations import Accept, AcceptAndBid, Begin, Decline, Forfeit, Withdraw
from warroom.rulesets.sea_zones.rules.limit_bids import Bid
from warroom.rulesets.sea_zones.ui import sealed

pytestmark = pytest.mark.rule("CO-7")


def two_v_two(table=None, size="tactical"):
    """Ana and Cleo against Ben and Dev, who accept before Cleo does."""
    table = table or Table(FOUR, sides=2)
    table.challenge(size, ("Ben", "Dev"), ally=table.seat("Cleo"))
    for name in ("Ben", "Dev", "Cleo"):
        table.do(name, Accept())
    return table


def win(table, victor, loser):
    """Plays a Control Encounter, as far as the offer of a point."""
    table.meet("control", (loser,), victor)
    afloat = next(model for model in table.fleet(loser).fit if model.points == 25)
    table.finish({afloat.name: SUNK})


@pytest.mark.rule("SZ-38")
def test_allies_are_never_opponents():
    table = Table(SIX, sides=2)
    assert list(Challenge.choices(table.view("Ana"), "")["opponents"].labels) == ["p2", "p4", "p6"]
    table.refuses("Ana", Challenge("recon", ("p3",)), "Cleo is your ally")
    table.refuses("Ana", Challenge("recon", ("p2", "p4")), "Ben and Dev are allies")
    table.refuses("Ana", Challenge("recon", ("p2",), ally="p3"), "exactly two opponents")
    table.refuses("Ana", Challenge("recon", ("p2", "p4"), ally="p6"), "on your own side")


@pytest.mark.rule("SZ-36", "SZ-38")
def test_players_of_three_sides_fight_alone_and_make_no_pair():
    table = Table(SIX, sides=3)
    table.refuses("Ana", Challenge("recon", ("p2", "p3"), ally="p4"), "both of one side")
    table.meet("recon", ("Ben", "Cleo"))
    assert table.encounter.teams == (("p1",), ("p2",), ("p3",))


@pytest.mark.rule("SZ-38")
def test_one_who_has_accepted_may_withdraw_until_all_four_have():
    table = Table(FOUR, sides=2)
    table.challenge("epic", ("Ben", "Dev"), ally=table.seat("Cleo"))
    table.do("Ben", Accept())
    table.do("Ben", Withdraw())
    assert (table.game.encounters, set(table.xp().values())) == ({}, {10})
    assert Withdraw not in two_v_two(table).offered("Ben")


@pytest.mark.rule("SZ-37", "SZ-39")
@pytest.mark.parametrize("sides", [0, 2])
def test_an_award_past_the_target_is_no_play_off(sides):
    table = holding(2, 2, sides=sides)
    table.do(GAMESMASTER, Award(("p1",), "score", 2, "Best painted"))
    assert winners(table) is None
    table.do("Ana", CallPlayOff("p2"))
    table.do("Ben", Accept())
    table.finish({"b1": SUNK})
    table.do("Ana", BuyControl())
    assert (winners(table), table.campaign.outcome.ending) == (["Ana"], "play_off")


@pytest.mark.rule("SZ-38")
def test_each_pays_as_in_a_game_of_their_own():
    table = two_v_two(size="epic")
    assert table.xp() == {"Ana": 4, "Cleo": 4, "Ben": 7, "Dev": 7}
    assert (table.encounter.players, table.encounter.limit) == (("p1", "p3", "p2", "p4"), 1500)
    table = Table(FOUR, sides=2)
    table.grant_xp("Cleo", -8)
    table.refuses("Ana", Challenge("epic", ("p2", "p4"), ally="p3"), "costs each of you 6 XP, and Cleo has 2")


@pytest.mark.rule("SZ-38")
@pytest.mark.parametrize(("name", "action"), [("Dev", Decline()), ("Ana", Withdraw()), ("Dev", Leave())])
def test_it_needs_all_four(name, action):
    table = Table(FOUR, sides=2)
    table.challenge("strategic", ("Ben", "Dev"), ally="p3")
    table.do("Cleo", Accept())
    table.do("Ben", Accept())
    assert Begin not in table.offered("Ana")
    table.do(name, action)
    assert (table.game.encounters, set(table.xp().values())) == ({}, {10})
    assert table.said("Ana and Cleo v Ben and Dev is off")


@pytest.mark.rule("SZ-38")
def test_one_of_each_pair_bids_on_the_limit():
    table = Table(FOUR, sides=2)
    table.challenge("tactical", ("Dev", "Ben"), ally="p3", bid=True)
    for name in FOUR[1:]:
        table.do(name, AcceptAndBid())
    assert table.awaited() == ["Ana", "Dev"]
    table.do("Ana", Bid("up", 1))
    table.do("Dev", Bid("down", 2))
    assert table.encounter.limit == 550


@pytest.mark.rule("SZ-38")
def test_a_pair_scores_each_model_once_and_shares_its_grade_and_its_prizes():
    table = two_v_two()
    table.go_to("report", aims={"Ana": "victory_at_sea:p2", "Cleo": "kill_commodore:p2"})
    fates = {"b_ship": SUNK, "d_airship": PRIZED, "d_cruiser": PRIZED, "b1": PRIZED, "c_cruiser": 3, "a1": SUNK}
    table.do("Cleo", table.report(fates, painted="Ana"))
    assert Confirm not in table.offered("Ana")
    table.do("Dev", Confirm())
    # 180 sunk, twice 170 in prizes, 20% of 180, and 10% of the limit of 600. The others: half of 60, and 25.
    assert table.scores("vp") == {"Ana": 616, "Cleo": 616, "Ben": 55, "Dev": 55}
    # 6 for a Crushing Victory and 2 for a defeat. Ana is painted, and Ben lost his commodore.
    assert table.scores("xp") == {"Ana": 7, "Cleo": 6, "Ben": 1, "Dev": 2}
    # Cleo has the dearer refit, so she is dealt the 85-point prize, and Ana then gets the 60 and the 25.
    prizes = {name: [prize.name for prize in table.fleet(name).prizes] for name in ("Ana", "Cleo")}
    assert prizes == {"Ana": ["b1", "d_cruiser"], "Cleo": ["d_airship"]}
    assert [model.name for model in table.fleet("Cleo").unfit] == ["c_cruiser"]
    assert table.said("Ana and Cleo v Ben and Dev: a Crushing Victory for Ana and Cleo, 616 to 55")


@pytest.mark.rule("SZ-38")
def test_a_pair_concedes_together_and_holds_the_middle_together():
    table = two_v_two()
    table.go_to("report", aims={"Ana": "control_center:p2", "Cleo": "control_center:p4"})
    table.refuses("Ana", table.report({"a1": SUNK}, conceded="Cleo Dev"), "only one pair")
    table.finish({"a_ship": SUNK}, conceded="Dev", achieved=("p1:control_center", "p3:control_center"))
    assert table.scores("grade") == {"Ana": "marginal", "Cleo": "marginal", "Ben": "defeat", "Dev": "defeat"}


@pytest.mark.rule("SZ-11", "SZ-38")
@pytest.mark.parametrize(
    ("cleos", "is_smaller"), [("c_ship c_airship c1 c2", True), ("c_ship c_airship c_cruiser", False)]
)
def test_a_pair_adds_up_its_forces(cleos, is_smaller):
    """400 and 315 are within 90% of 800, and 400 and 325 are not."""
    table = two_v_two()
    table.go_to("terrain", forces={"Cleo": cleos})
    assert [table.party(name).is_smaller for name in FOUR] == [is_smaller, False, is_smaller, False]


def test_allies_see_what_is_sealed_and_twins_look_the_same_to_everyone_else():
    def sealing(models, objective):
        table = Table(SIX, sides=2)
        table.meet()
        table.do("Ana", PickForce(table.ids(models)))
        seen = [{name: msgspec.to_builtins(table.view(name).game) for name in ("Ben", "Dev", SPECTATOR)}]
        assert "a_ship" in sealed.allies_choices(table.view("Cleo"), table.encounter)[0]
        assert sealed.allies_choices(table.view("Dev"), table.encounter) == []
        table.do("Ana", PickForce(table.ids("a_ship")))
        table.go_to("secret")
        table.do("Ana", ChooseSecrets((objective,)))
        table.go_to("battle")
        seen.append({name: table.view(name).fingerprint() for name in ("Ben", "Dev", SPECTATOR)})
        seen.append([each for each in table.logged if each.stream in ("public", "p2", "p4")])
        [plan] = sealed.allies_plans(table.view("Elin"))
        return seen, plain(plan.secrets)

    seen, told = sealing("a_ship", "kill_commodore")
    twin_seen, twin_told = sealing("a_ship a1", "hit_and_run")
    assert seen == twin_seen
    assert (told, twin_told) == ("Secret objectives: Kill Commodore.", "Secret objectives: Hit and Run.")


@pytest.mark.rule("SZ-39")
def test_a_side_wins_as_one_with_three_points_for_each_member():
    table = holding(3, 2, 1, 1, sides=2)
    win(table, "Ana", "Ben")
    table.do("Ana", BuyControl())
    assert winners(table) is None
    win(table, "Cleo", "Dev")
    table.do("Cleo", BuyControl())
    assert winners(table) == ["Ana", "Cleo"]
    assert table.said("That makes 6 Control Points for Red, and no rival is close.")


@pytest.mark.rule("SZ-39")
def test_only_a_play_off_takes_a_side_past_its_target():
    table = two_v_two(holding(3, 4, 2, 0, sides=2), "control")
    table.finish({"b1": SUNK})
    assert table.awaited() == ["Ana", "Cleo"]
    table.do("Ana", BuyControl())
    assert (winners(table), table.game.encounters, table.fleet("Cleo").control_points) == (None, {}, 2)
    table.do("Cleo", CallPlayOff("p4"))
    table.do("Dev", Accept())
    table.finish({"d1": SUNK})
    table.do("Cleo", BuyControl())
    assert (winners(table), table.campaign.outcome.ending) == (["Cleo", "Ana"], "play_off")


@pytest.mark.rule("SZ-39")
def test_a_rival_side_counts_until_each_of_its_players_has_shirked():
    table = holding(3, 4, 3, 0, sides=2)
    table.do("Ana", CallPlayOff("p2"))
    table.do("Ben", Forfeit())
    assert winners(table) is None
    table.refuses("Cleo", CallPlayOff("p2"), "still counts against you")
    table.do("Cleo", CallPlayOff("p4"))
    assert table.if_silent("Dev") == "It is declined, and Dev no longer counts against Red, who wins the campaign."
    table.do("Dev", Forfeit())
    assert (sorted(winners(table)), table.campaign.outcome.ending) == (["Ana", "Cleo"], "walkover")


@pytest.mark.rule("SZ-39", "CO-5")
@pytest.mark.parametrize(("choice", "has_won"), [(ForgoControl(), True), (BuyControl(), False)])
def test_a_victory_waits_for_two_offers_that_together_would_make_a_rival(choice, has_won):
    table = holding(3, 2, 3, 1, 2, 1, sides=2)
    win(table, "Ben", "Ana")
    win(table, "Dev", "Cleo")
    win(table, "Elin", "Femi")
    table.do("Elin", BuyControl())
    table.do("Ben", BuyControl())
    assert (winners(table), table.if_silent("Dev")) == (None, "It is not bought, and Red wins the campaign.")
    table.do("Dev", choice)
    assert bool(winners(table)) == has_won


@pytest.mark.rule("SZ-39", "CO-4")
def test_a_leaver_lowers_the_target_but_wins_no_play_off():
    table = holding(4, 3, 3, 3, 0, 0, sides=2)
    table.do("Elin", Leave())
    assert (winners(table), CallPlayOff in table.offered("Ana")) == (None, True)


@pytest.mark.rule("SZ-39")
def test_three_against_two_get_a_third_point_with_every_second_and_one_more_xp():
    table = holding(0, 0, 0, 0, 0, sides=2)
    for victor, loser in (("Ana", "Ben"), ("Cleo", "Dev"), ("Elin", "Ben"), ("Ben", "Ana"), ("Dev", "Cleo")):
        win(table, victor, loser)
        table.do(victor, BuyControl())
    assert [fleet.control_points for fleet in table.game.fleets.values()] == [1, 1, 2, 1, 1]
    # 12 for a Crushing Victory and 5 for a defeat, with 1 more on the larger side.
    assert table.scores("xp") == {"Dev": 12, "Cleo": 6}


@pytest.mark.rule("SZ-34", "SZ-39")
def test_the_side_with_most_points_controls_a_zone():
    assert controller(holding(1, 2, 1, 0, sides=2).view(GAMESMASTER).game, "Middle Sea") is None
    assert controller(holding(2, 3, 2, 0, sides=2).view(GAMESMASTER).game, "Middle Sea") in ("p1", "p3")
