import pytest

from tests.rulesets.sea_zones.table import THREE, Table, duel, ship
from tests.rulesets.table import SUNK
from warroom.club.members import Remove
from warroom.engine.state import DAY, GAMESMASTER
from warroom.rulesets.sea_zones.rules.battle import GameOver, NotPlayed
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.deployment import Deploy
from warroom.rulesets.sea_zones.rules.dockyard import Convert
from warroom.rulesets.sea_zones.rules.events.challenges import EncounterCalledOff, OpponentDroppedOut
from warroom.rulesets.sea_zones.rules.events.preparation import ForceSealed
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.invitations import Accept, AcceptAndBid, Begin, Decline, Withdraw
from warroom.rulesets.sea_zones.rules.limit_bids import Bid
from warroom.rulesets.sea_zones.rules.terrain import OwnTerrain
from warroom.rulesets.sea_zones.rules.terrain_bids import BidOnTerrain

# Force, the two fees, declared, secret, and XP from defeat to crushing.
SIZES = {
    "recon": (400, 0, 0, 0, 1, (1, 2, 3, 3, 4)),
    "tactical": (600, 1, 0, 1, 1, (2, 3, 4, 5, 6)),
    "decisive": (800, 2, 0, 1, 2, (3, 4, 5, 6, 8)),
    "strategic": (1000, 3, 0, 1, 3, (4, 5, 6, 7, 10)),
    "control": (1200, 5, 0, 2, 3, (5, 6, 7, 9, 12)),
    "epic": (1500, 6, 3, 2, 4, (6, 7, 9, 12, 15)),
}


@pytest.mark.rule("SZ-7")
@pytest.mark.parametrize("size", SIZES)
def test_the_table_of_sizes(size):
    force, fee, defender_fee, declared, secret, (defeat, *awards) = SIZES[size]
    table = Table()
    table.meet(size)
    table.go_to("report")
    assert (table.encounter.limit, table.xp()) == (force, {"Ana": 10 - fee, "Ben": 10 - defender_fee})
    assert (len(table.party("Ben").declared), len(table.party("Ben").secret)) == (declared, secret)
    earned = [duel(vp, 100, size).scores("xp") for vp in (100, 115, 125, 135)]
    assert [xp["Ana"] for xp in earned] == awards
    assert earned[-1]["Ben"] == defeat


@pytest.mark.rule("SZ-8")
def test_recon_forces_have_no_large_or_massive_models():
    table = Table(fleets={"Ana": [ship("large", "large"), ship("massive", "massive"), ship("medium")]})
    table.meet("recon")
    for model in ("large", "massive"):
        table.refuses("Ana", PickForce(table.ids(model)), "Recon forces have no large or massive models")
    table.do("Ana", PickForce(table.ids("medium")))


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize("how", ["declined", "withdrawn", "unanswered"])
def test_the_fee_is_paid_at_once_and_returned_if_nobody_accepts(how):
    table = Table(xp=3)
    table.refuses("Ana", Challenge("control", ("p2",)), "Control costs 5 XP to call, and you have 3.")
    table.challenge("decisive")
    assert (table.xp()["Ana"], table.encounter.zone) == (1, "Northern Reach")
    if how == "unanswered":
        table.pass_deadline()
        assert table.now == 14 * DAY
    elif how == "declined":
        table.do("Ben", Decline())
    else:
        table.do("Ana", Withdraw())
    assert (table.xp()["Ana"], table.game.encounters) == (3, {})
    [called_off] = table.events(EncounterCalledOff)
    assert (called_off.reason, called_off.xp_returned) == (how, 2)


@pytest.mark.rule("SZ-9")
def test_many_challenges_may_wait_but_each_player_is_in_one_encounter():
    table = Table((*THREE, "Dev", "Elin"))
    table.challenge(opponents=("Ben",))
    table.challenge(opponents=("Cleo",))
    table.challenge(opponents=("Ben",), challenger="Dev")
    table.do("Ben", Accept(), "invited-1-p2")
    assert Withdraw not in table.view("Ana").task("force-1-p1").offers
    table.refuses("Ben", Accept(), "one Encounter at a time", "SZ-9")
    table.refuses("Cleo", Accept(), "Ana is in another Encounter", "SZ-9")
    table.refuses("Ana", Challenge("recon", ("p5",)), "one Encounter at a time", "SZ-9")
    table.meet(opponents=("Elin",), challenger="Dev")
    assert [encounter.step for encounter in table.game.encounters.values()] == ["force", "invited", "invited", "force"]


@pytest.mark.rule("SZ-9")
def test_withdrawing_a_waiting_challenge_leaves_the_present_encounters_secrets():
    table = Table(THREE)
    table.challenge(opponents=("Cleo",))
    table.meet()
    table.go_to("battle")
    table.do("Ana", Withdraw())
    assert len(table.view("Ana").game.secret_aims["p1"]) == 1


@pytest.mark.rule("SZ-9")
def test_a_defender_who_cannot_pay_declines():
    table = Table(xp=6)
    table.challenge("epic")
    table.do("Ben", Convert(4))
    assert (table.game.encounters, table.xp()["Ana"]) == ({}, 6)
    [called_off] = table.events(EncounterCalledOff)
    assert (called_off.reason, called_off.because_of) == ("cannot_pay", table.player("Ben"))
    table.refuses("Ana", Challenge("epic", ("p2",)), "Epic costs the defender 3 XP, and Ben has 2.", "SZ-9")


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize(
    ("how", "reasons"), [("declines", ["declined"]), ("is silent", ["unanswered"]), ("is not waited for", [])]
)
def test_those_who_accepted_play_without_the_one_who(how, reasons):
    table = Table(THREE)
    table.challenge(opponents=("Ben", "Cleo"))
    table.do("Cleo", Accept())
    assert table.offered("Ana") == {Begin}
    if how == "declines":
        table.do("Ben", Decline())
    elif how == "is silent":
        table.pass_deadline()
    else:
        table.do("Ana", Begin())
    assert [event.reason for event in table.events(OpponentDroppedOut)] == reasons
    assert (table.encounter.step, table.awaited()) == ("force", ["Ana", "Cleo"])


@pytest.mark.rule("SZ-9", "CO-2")
def test_each_encounters_step_waits_its_own_14_days():
    table = Table((*THREE, "Dev"))
    table.meet()
    table.now = 5 * DAY
    table.meet(opponents=("Dev",), challenger="Cleo")
    table.now = 10 * DAY
    table.do("Ana", PickForce(table.ids("a1")))
    table.pass_deadline()
    assert (table.now, list(table.game.encounters)) == (14 * DAY, ["2"])
    table.pass_deadline()
    assert (table.now, table.xp()) == (19 * DAY, dict.fromkeys((*THREE, "Dev"), 10))


@pytest.mark.rule("SZ-9", "CO-5")
def test_challenges_that_lapse_together_do_not_pause_a_campaign_in_use():
    table = Table(THREE)
    for table.now in range(5):
        table.challenge("recon")
    table.now = 13 * DAY
    table.do("Cleo", Convert(1))
    while table.game.encounters:
        table.pass_deadline()
    assert table.campaign.status == "running"


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize("last_step", ["battle", "report"])
def test_an_encounter_never_played_is_void_and_all_its_xp_comes_back(last_step):
    table = Table()
    table.meet("epic", bid=True)
    table.do("Ana", Bid("up", 1))
    table.do("Ben", Bid("up", 2))
    table.go_to("terrain")
    table.do("Ana", OwnTerrain(3))
    table.do("Ben", BidOnTerrain("remove"))
    table.go_to("deploy")
    table.do("Ana", Deploy("cards"))
    table.go_to(last_step)
    assert table.xp() == {"Ana": 2, "Ben": 2}
    table.do("Ben", NotPlayed())
    assert table.encounter.step == last_step
    table.pass_deadline()
    assert (table.xp(), table.game.encounters, table.game.secret_aims) == ({"Ana": 10, "Ben": 10}, {}, {})


@pytest.mark.rule("SZ-9", "CO-2")
def test_a_player_who_falls_silent_traps_nobody():
    table = Table(idle_deadlines=99)
    table.meet("decisive")
    table.go_to("terrain")
    while table.encounter.step != "battle":
        table.pass_deadline()
    table.do("Ana", GameOver())
    table.pass_deadline()
    assert (len(table.party("Ben").declared), len(table.party("Ben").secret), table.xp()["Ben"]) == (1, 2, 10)
    table.do("Ana", table.report({"b_ship": SUNK}))
    table.pass_deadline()
    assert (table.scores("grade")["Ana"], table.game.encounters) == ("crushing", {})


@pytest.mark.rule("SZ-10", "SZ-36")
@pytest.mark.parametrize(
    ("bids", "limit"),
    [
        ((("up", 0), ("up", 2)), 700),
        ((("up", 1), ("down", 3)), 550),
        ((("up", 2), ("down", 2)), 600),
        ((("down", 0), ("down", 0)), 500),
        ((("up", 1), ("down", 0)), 650),
        ((("up", 3), ("down", 2), ("down", 2)), 550),
        ((("up", 0), ("up", 0), ("down", 0)), 600),
        ((("up", 0), ("up", 1), ("up", 0)), 700),
    ],
)
def test_case_bids_move_the_limit_and_are_all_paid(bids, limit):
    names = THREE[: len(bids)]
    table = Table(names)
    table.meet(opponents=names[1:], bid=True)
    for name, bid in zip(names, bids, strict=True):
        table.do(name, Bid(*bid))
    assert table.encounter.limit == limit
    assert table.xp() == {name: 10 - xp - (name == "Ana") for name, (_, xp) in zip(names, bids, strict=True)}


@pytest.mark.rule("SZ-10")
def test_bids_need_everyones_agreement_and_are_at_most_3_xp():
    table = Table(THREE)
    table.challenge(opponents=("Ben", "Cleo"), bid=True)
    table.do("Ben", Accept())
    assert AcceptAndBid not in table.offered("Cleo")
    table.do("Cleo", Accept())
    assert table.encounter.step == "force"
    for xp, bid in ((10, 4), (2, 3)):
        table = Table(xp=xp)
        table.meet(bid=True)
        table.refuses("Ben", Bid("up", bid), "A bid is at most 3 XP", "SZ-10")


@pytest.mark.rule("SZ-11", "CO-3")
def test_forces_are_sealed_within_the_limit_and_revealed_together():
    table = Table(fleets={"Ana": [ship("big", points=600), ship("more", points=1)]})
    table.meet()
    table.refuses(
        "Ana", PickForce(table.ids("big more")), "The limit is 600 points; your force is 601, 1 over.", "SZ-11"
    )
    table.refuses("Ana", PickForce(()), "at least one model", "SZ-11")
    table.refuses("Ana", PickForce(table.ids("more more")), "only once", "SZ-11")
    table.refuses("Ana", PickForce(table.ids("b1")), "your own models", "SZ-11")
    table.do("Ana", PickForce(table.ids("big")))
    assert (table.view("Ben").game.sealed_forces, table.party("Ana").force.models) == ({}, ())
    assert table.events(ForceSealed, told="Ana") == [ForceSealed(table.player("Ana"), models=1, points=600)]
    assert table.events(ForceSealed) == table.events(ForceSealed, told="Ben") == []
    table.do("Ben", PickForce(table.ids("b1")))
    assert table.view("Ben").game.encounters["1"].parties["p1"].force.points == 600


@pytest.mark.rule("SZ-11")
@pytest.mark.parametrize(
    ("own", "other", "qualifies"),
    [(540, 600, True), (541, 600, False), (540, 590, False), (300, 600, True), (299, 600, False)],
)
@pytest.mark.parametrize("is_beaten", [False, True])
def test_case_the_smaller_force_award(own, other, qualifies, is_beaten):
    table = Table(fleets={"Ana": [ship("own", points=own)], "Ben": [ship("other", points=other)]})
    table.play({"own": 3 if is_beaten else 1})
    assert table.scores("xp")["Ana"] == (2 if is_beaten else 3 + 3 * qualifies)


@pytest.mark.rule("SZ-7", "SZ-11")
@pytest.mark.parametrize(
    ("size", "xp", "points"), list(zip(SIZES, (2, 3, 4, 5, 6, 0), (0, 0, 0, 0, 0, 1), strict=True))
)
def test_the_smaller_force_column(size, xp, points):
    limit, draw = SIZES[size][0], SIZES[size][-1][1]
    table = Table(fleets={"Ana": [ship("own", points=limit * 9 // 10)], "Ben": [ship("other", points=limit)]})
    table.play({"own": 1}, size)
    assert (table.scores("xp")["Ana"], table.fleet("Ana").control_points) == (draw + xp, points)


@pytest.mark.rule("CO-4")
def test_a_leaver_s_unfinished_encounter_is_called_off():
    table = Table(THREE)
    table.meet()
    table.do(GAMESMASTER, Remove("p2"))
    assert (table.game.encounters, table.xp()["Ana"]) == ({}, 10)
    assert [event.reason for event in table.events(EncounterCalledOff)] == ["left"]
    assert Challenge in table.offered("Ana")


@pytest.mark.rule("CO-4")
@pytest.mark.parametrize(("opponents", "still_awaited"), [(("Ben",), []), (("Ben", "Cleo"), [["p3"]])])
def test_a_challenge_to_a_leaver_stands_only_for_its_other_opponents(opponents, still_awaited):
    table = Table(THREE)
    table.challenge(opponents=opponents)
    table.do(GAMESMASTER, Remove("p2"))
    assert [encounter.awaited for encounter in table.game.encounters.values()] == still_awaited
