import pytest

from tests.rulesets.sea_zones.table import THREE, Table, ship
from tests.rulesets.table import PRIZED, SUNK
from warroom.engine.refusal import Refusal
from warroom.rulesets.sea_zones.rules.battle_sheet import hand_limit
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.dockyard import Buy, Convert, Give, KeepPrize, Refit, SellPrize, WriteOff
from warroom.rulesets.sea_zones.rules.events.dockyard import ModelsBought, PrizeKept, PrizeSold, XPGiven
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.lobby import EnterFleet
from warroom.rulesets.sea_zones.rules.settings import HouseRules


@pytest.mark.rule("SZ-1")
def test_a_player_starts_in_a_zone_with_500_points_and_keeps_the_change():
    table = Table(start=False, xp=HouseRules().starting_xp)
    assert (table.xp()["Ana"], table.rp("Ana"), table.fleet("Ana").zone) == (0, 100, "Northern Reach")
    table.do("Ana", EnterFleet("Middle Sea", (ship("All", points=500),)))
    assert (table.rp("Ana"), table.fleet("Ana").zone) == (0, "Middle Sea")
    table.refuses("Ana", EnterFleet("Middle Sea", (ship("More", points=501),)), "501, 1 over", "SZ-1")
    table.refuses("Ana", EnterFleet("Middle Sea", (ship("Ally", points=251, foreign=True),)), "502, 2 over", "SZ-1")
    table.refuses("Ana", EnterFleet("Atlantis", (ship("Any"),)), "The Sea Zones are", "SZ-1")


@pytest.mark.rule("SZ-1")
@pytest.mark.parametrize(
    ("house_rules", "sentence"),
    [
        ({"zones": ("A", "a"), "central_zones": ()}, "same name"),
        ({"zones": ("A", "B")}, "“Middle Sea” is marked Central"),
    ],
)
def test_the_gamesmaster_names_the_zones(house_rules, sentence):
    with pytest.raises(Refusal, match=sentence):
        Table(**house_rules)


@pytest.mark.rule("SZ-2")
def test_xp_buys_rp_and_rp_buys_models():
    table = Table(xp=2)
    table.refuses("Ana", Buy((ship("New", points=101),)), "That costs 101 RP, and you have 100.", "SZ-2")
    table.refuses("Ana", Convert(3), "You have 2 XP", "SZ-2")
    table.do("Ana", Convert(2))
    assert (table.xp()["Ana"], table.rp("Ana")) == (0, 500)
    table.do("Ana", Buy((ship("New", points=100), ship("Ally", points=150, foreign=True))))
    assert (table.rp("Ana"), table.fleet("Ana").points) == (100, 650)
    assert table.events(ModelsBought) == [ModelsBought(table.player("Ana"), ("New", "Ally"), rp=100 + 2 * 150)]


@pytest.mark.rule("SZ-2")
def test_another_factions_model_scores_and_refits_at_its_plain_points():
    table = Table(fleets={"Ben": [ship("ally", points=300, foreign=True), ship("other")]}).play({"ally": SUNK})
    before = table.rp("Ben")
    table.do("Ben", Refit(table.model("ally").id))
    assert (table.scores("vp")["Ana"], before - table.rp("Ben")) == (300, 300)


@pytest.mark.rule("SZ-3", "SZ-4", "SZ-31")
@pytest.mark.parametrize(("fate", "vp", "rp"), [(2, 0, 0), (3, 33, 33), (SUNK, 65, 65), (PRIZED, 130, 65)])
def test_case_a_65_point_cruiser(fate, vp, rp):
    table = Table(fleets={"Ben": [ship("cruiser", points=65, hull=4), ship("other", points=335)]}).play(
        {"cruiser": fate}
    )
    assert table.scores("vp")["Ana"] == vp
    before = table.rp("Ben")
    if rp:
        assert not table.model("cruiser").is_fit
        table.do("Ben", Refit(table.model("cruiser").id))
    assert (table.model("cruiser").hull_left, before - table.rp("Ben")) == (4, rp)


@pytest.mark.rule("SZ-3")
def test_an_unrefitted_model_cannot_be_fielded_and_a_refit_must_be_paid_for():
    table = Table().play({"b_ship": SUNK, "b_cruiser": 3})
    table.refuses("Ben", Refit(table.model("b_ship").id), "b_ship needs 180 RP, and you have 100.", "SZ-3")
    table.meet()
    table.refuses("Ben", PickForce(table.ids("b_cruiser")), "b_cruiser cannot be fielded until it is refitted")
    table.refuses("Ben", PickForce(table.ids("b_ship")), "b_ship cannot be fielded until it is replaced")
    table.refuses("Ben", Refit(table.model("b_cruiser").id), "closed until your Encounter is over")


@pytest.mark.rule("SZ-3")
@pytest.mark.parametrize(("defeat_xp", "rp"), [(0, 200 - 30), (1, 20)])
def test_nobody_is_left_with_less_than_200(defeat_xp, rp):
    fleet = [ship("big", points=350), ship("little", points=30)]
    table = Table(
        fleets={"Ana": [ship("enemy", points=380)], "Ben": fleet}, xp=0, starting_points=400, defeat_xp=(defeat_xp,) * 6
    )
    assert table.play({"big": SUNK}, "recon").rp("Ben") == rp


@pytest.mark.rule("SZ-3")
def test_a_player_with_no_fit_model_must_refit_first_and_may_write_wrecks_off():
    table = Table(fleets={"Ben": [ship("only", points=400)]}).play({"only": SUNK})
    table.refuses("Ben", Challenge("recon", ("p1",)), "no fit model")
    table.do("Ben", WriteOff(table.model("only").id))
    assert table.fleet("Ben").models == []


@pytest.mark.rule("SZ-4")
def test_a_prize_is_sold_for_its_points_or_kept_for_them():
    table = Table().play({"b_ship": PRIZED, "b_cruiser": PRIZED})
    ship_prize, cruiser_prize = (prize.id for prize in table.fleet("Ana").prizes)
    table.refuses("Ana", KeepPrize(ship_prize), "Keeping b_ship costs 180 RP, and you have 100.", "SZ-4")
    table.do("Ana", SellPrize(ship_prize))
    table.do("Ana", KeepPrize(cruiser_prize))
    assert (table.rp("Ana"), table.fleet("Ana").points, table.fleet("Ana").prizes) == (100 + 180 - 60, 460, [])
    assert table.events(PrizeSold) == [PrizeSold(table.player("Ana"), "b_ship", 180)]
    assert table.events(PrizeKept) == [PrizeKept(table.player("Ana"), "b_cruiser", 60)]


@pytest.mark.rule("SZ-5")
def test_xp_is_given_between_encounters_with_a_note():
    table = Table((*THREE, "Dev"))
    table.refuses("Ana", Give("p2", "Too much", 11), "You have 10 XP", "SZ-5")
    table.do("Ana", Give("p2", "Go after Cleo", 4))
    assert (table.xp()["Ana"], table.xp()["Ben"]) == (6, 14)
    assert table.events(XPGiven) == [XPGiven(table.player("Ana"), table.player("Ben"), 4, "Go after Cleo")]
    table.meet(opponents=("Ben",), challenger="Cleo")
    table.refuses("Ana", Give("p2", "Now", 1), "between Encounters", "SZ-5")
    table.refuses("Ben", Give("p1", "Now", 1), "closed until")


@pytest.mark.rule("SZ-6")
def test_the_hand_limit_is_5_and_ones_control_points():
    table = Table()
    table.fleet("Ana").control = {"Middle Sea": 1, "Northern Reach": 1}
    assert (hand_limit(table.game, "p1"), hand_limit(table.game, "p2"), table.game.settings.star_cards) == (7, 5, 5)


@pytest.mark.rule("SZ-4")
def test_keeping_is_not_offered_when_every_prize_is_too_dear():
    assert Table().play({"b_ship": PRIZED}).offered("Ana") & {KeepPrize, SellPrize} == {SellPrize}


@pytest.mark.rule("SZ-37")
def test_rivals_may_need_as_many_control_points_as_the_leader_and_no_more():
    HouseRules(leader_points=3, rival_points=3).check()
    with pytest.raises(Refusal, match="more Control Points"):
        HouseRules(leader_points=3, rival_points=4).check()
