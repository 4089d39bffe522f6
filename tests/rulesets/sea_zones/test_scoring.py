import pytest

from tests.rulesets.sea_zones.table import THREE, Table, duel, ship
from tests.rulesets.table import PRIZED, SUNK
from warroom.engine.results import BattleSettled, Side
from warroom.engine.state import GAMESMASTER
from warroom.kit.confirmation import Confirm, Dispute
from warroom.rulesets.sea_zones.rules.reporting import Settle


@pytest.mark.rule("SZ-32")
@pytest.mark.parametrize(
    ("vp", "grade"),
    [(330, "draw"), (331, "marginal"), (360, "marginal"), (361, "resounding"), (390, "resounding"), (391, "crushing")],
)
def test_case_margins_against_300(vp, grade):
    assert duel(vp, 300).scores("grade") == {"Ana": grade, "Ben": "draw" if grade == "draw" else "defeat"}


@pytest.mark.rule("SZ-32")
def test_any_lead_over_nothing_is_crushing_unless_measured_against_the_limit():
    assert duel(0, 1).scores("grade")["Ben"] == "crushing"
    grades = [duel(vp, 0, "tactical", lead_against="limit").scores("grade")["Ana"] for vp in (60, 61, 121, 181)]
    assert grades == ["draw", "marginal", "resounding", "crushing"]


@pytest.mark.rule("SZ-32")
@pytest.mark.parametrize(("ana", "grade"), [(100, "marginal"), (300, "marginal"), (399, "crushing")])
def test_conceding_gives_at_least_a_marginal_victory(ana, grade):
    assert duel(ana, 300, conceded="Ben").scores("grade") == {"Ana": grade, "Ben": "defeat"}


@pytest.mark.rule("SZ-17", "SZ-22", "SZ-24", "SZ-33")
def test_case_the_decisive_encounter():
    fleets = {
        "Ana": [ship("lost", points=400), ship("safe", points=400)],
        "Ben": [
            ship("battleship", "large", 180),
            ship("cruiser", points=60),
            *(ship(f"b{n}", points=140) for n in range(4)),
        ],
    }
    table = Table(fleets=fleets).play(
        {"battleship": SUNK, "cruiser": PRIZED, "lost": SUNK},
        "decisive",
        aims={"Ana": "victory_at_sea kill_commodore capture_code_book"},
        painted="Ana",
    )
    assert table.scores("vp") == {"Ana": 476, "Ben": 400}
    assert table.scores("grade")["Ana"] == "marginal"
    assert table.scores("xp") == {"Ana": 7, "Ben": 2}
    assert table.xp() == {"Ana": 10 - 2 + 7, "Ben": 12}


@pytest.mark.rule("SZ-33")
@pytest.mark.parametrize(("held", "left"), [(1, 0), (10, 5)])
def test_inflicted_losses_come_off_all_the_xp_held_but_never_below_0(held, left):
    table = Table(xp=held).play({"b1": SUNK}, aims={"Ana": "hit_and_run"}, exited="a1 a2 a3 a_cruiser a_airship")
    assert table.xp()["Ben"] == left


@pytest.mark.rule("SZ-33")
def test_an_encounter_without_a_scratch_awards_nothing():
    table = Table(xp=20).play({}, "control", aims={"Ana": "port_blockade"}, painted="Ana Ben", conceded="Ben")
    assert (table.xp(), table.game.encounters) == ({"Ana": 15, "Ben": 20}, {})


@pytest.mark.rule("SZ-35")
def test_the_public_report_has_the_whole_working_and_keeps_names_as_text():
    name = "[b]*@all*"
    table = Table(fleets={"Ben": [ship(name, points=400)]}).play({name: SUNK}, aims={"Ana": "kill_commodore"})
    copies = table.recorded("report")[0]["copies"]
    for fact in (
        "a Crushing Victory for Ana, 460 to 0",
        "Secret objective, Kill Commodore: achieved",
        "10% of 600: +60",
    ):
        assert all(fact in copy for copy in copies.values())
    assert not any("@" in copy for copy in copies.values())
    assert ("**Ana v Ben**" in copies["markdown"], r"\[b\]\*" in copies["markdown"]) == (True, True)
    assert copies["bbcode"].count("[b]") == copies["bbcode"].count("[/b]") > 0


@pytest.mark.rule("CO-1")
def test_a_disputed_encounter_is_settled_by_the_gamesmaster():
    table = Table()
    table.meet()
    table.go_to("report")
    table.do("Ana", table.report({"b_ship": SUNK}))
    table.do("Ben", Dispute("Other way round"))
    assert table.xp() == {"Ana": 9, "Ben": 10}
    table.do(GAMESMASTER, table.report({"a_ship": SUNK}, Settle))
    assert table.xp() == {"Ana": 11, "Ben": 16}


def melee(ana, ben, cleo, **claims):
    """Each scores those points from the next player along."""
    scores = dict(zip(THREE, (ana, ben, cleo), strict=True))
    fleets = {}
    fates = {}
    for scorer, victim in zip(THREE, (*THREE[1:], THREE[0]), strict=True):
        fleets[victim] = [
            ship(f"{victim}_lost", points=scores[scorer]),
            ship(f"{victim}_safe", points=500 - scores[scorer]),
        ]
        fates[f"{victim}_lost"] = (SUNK, scorer)
    table = Table(THREE, fleets=fleets).play(fates, opponents=THREE[1:], **claims)
    assert table.scores("vp") == scores
    return tuple(table.scores("grade").values())


@pytest.mark.rule("SZ-36")
@pytest.mark.parametrize(
    ("scores", "grades"),
    [
        ((331, 300, 10), ("marginal", "defeat", "defeat")),
        ((330, 300, 299), ("draw", "draw", "defeat")),
        ((300, 330, 300), ("draw", "draw", "draw")),
        ((100, 200, 400), ("defeat", "defeat", "crushing")),
    ],
)
def test_the_top_score_is_graded_against_the_second(scores, grades):
    assert melee(*scores) == grades


@pytest.mark.rule("SZ-36", "SZ-32")
def test_one_of_three_conceding_leaves_the_others_to_be_graded():
    assert melee(400, 300, 290, conceded="Ana") == ("defeat", "draw", "draw")


@pytest.mark.rule("SZ-36")
def test_each_loss_is_credited_to_one_opponent_and_all_confirm():
    table = Table(THREE)
    table.meet(opponents=THREE[1:])
    table.go_to("report", aims={"Ana": "victory_at_sea:p3 kill_commodore:p2"})
    table.refuses("Ana", table.report({"b1": SUNK}), "Say which opponent is credited with b1.", "SZ-36")
    table.refuses("Ana", table.report({"b1": (SUNK, "Ben")}), "its own side", "SZ-36")
    table.do(
        "Ana",
        table.report(
            {"b_ship": (SUNK, "Cleo"), "b1": (SUNK, "Ana"), "c_cruiser": (PRIZED, "Ben"), "c1": (SUNK, "Ana"), "a1": 1}
        ),
    )
    table.do("Ben", Confirm())
    assert table.encounter.step == "report"
    table.do("Cleo", Confirm())
    assert table.scores("vp") == {"Ana": 25 + 25 + 5, "Ben": 120, "Cleo": 180}
    assert [len(table.fleet(name).prizes) for name in THREE] == [0, 1, 0]


@pytest.mark.rule("SZ-36")
def test_a_smaller_force_is_measured_against_the_smallest_other():
    table = Table(THREE, fleets={name: [ship(name, points=p)] for name, p in zip(THREE, (450, 500, 600), strict=True)})
    table.meet(opponents=THREE[1:])
    table.go_to("terrain")
    assert [table.party(name).is_smaller for name in THREE] == [True, False, False]


@pytest.mark.rule("SZ-33")
def test_xp_cannot_be_hidden_in_a_waiting_challenge():
    table = Table(THREE, xp=6)
    table.challenge("epic", ("Cleo",), "Ben")
    table.play({"b1": SUNK}, "recon", aims={"Ana": "hit_and_run"}, exited="a1 a_cruiser a_airship")
    assert (table.xp()["Ben"], table.game.encounters) == (6 + 1 - 5, {})


@pytest.mark.rule("CO-1")
def test_an_opponent_may_correct_a_report_for_the_reporter_to_confirm():
    table = Table()
    table.meet()
    table.go_to("report")
    table.do("Ana", table.report({"b1": SUNK}))
    table.do("Ben", table.report({"b1": SUNK}, painted="Ben"))
    assert Confirm not in table.offered("Ben")
    table.do("Ana", Confirm())
    assert table.scores("xp")["Ben"] == 2 + 1


@pytest.mark.rule("SZ-32", "SZ-35")
def test_a_settled_encounter_gives_its_place_sizes_scores_and_winner_once():
    table = Table(fleets={"Ben": [ship("lost", points=120), ship("safe", points=260)]}).play({"lost": SUNK, "a1": SUNK})
    ana, ben = table.player("Ana"), table.player("Ben")
    [settled] = table.events(BattleSettled)
    assert (settled.battle, settled.result.place, settled.result.winners) == ("1", "Northern Reach", (ana,))
    assert settled.result.sides == (Side((ana,), size=400, score=120), Side((ben,), size=380, score=25))
    assert table.campaign.chapter == 2


@pytest.mark.rule("SZ-32")
def test_the_headline_puts_the_victor_first_even_if_whoever_conceded_scored_more():
    [settled] = duel(100, 300, conceded="Ben").events(BattleSettled)
    assert settled.result.words().endswith("100 to 300")
