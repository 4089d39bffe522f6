"""What Sea Zones' pages tell each person, and how the shared battle sheet takes taps."""

import pytest

from tests.rulesets.convoy_war.table import Table as ConvoyTable
from tests.rulesets.sea_zones.table import THREE, Table, at, holding, ship, usual_fleet
from tests.rulesets.table import SUNK
from tests.stored import Stored, words
from warroom.club.dice_choice import UseRealDice
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.members import Join, Remove
from warroom.club.moves import Move, preview
from warroom.engine.fields import describe
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.formats.filling import fill
from warroom.formats.opening import read_text
from warroom.kit.lobby import Start
from warroom.rulesets.sea_zones.rules.battle import GameOver, NotPlayed
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.dockyard import Convert
from warroom.rulesets.sea_zones.rules.lobby import EnterFleet
from warroom.rulesets.sea_zones.rules.state import NewModel
from warroom.rulesets.sea_zones.rules.terrain import RollTerrain

pytestmark = pytest.mark.django_db


def stored(table):
    return Stored.of(table.ruleset, table.campaign, table.logged, table.records)


def test_a_tap_does_not_overwrite_an_entry_that_its_phone_had_not_seen():
    campaign = stored(at("battle"))
    ana, ben = campaign.person("p1"), campaign.person("p2")

    def tap(person, damage, over):
        return person.send("sheet-1", "mark", {"mark": f"p2m1 {damage}", "over.p2m1": over}, live=True)

    def damage():
        return campaign.state().game.encounters["1"].sheet["p2m1"].damage

    assert tap(ana, 8, over="0").status_code == 204
    late = tap(ben, 1, over="0")
    assert (late.status_code, damage()) == (409, 8)
    assert "Another phone has marked b_ship as sunk" in words(late)
    assert tap(ben, 8, over="0").status_code == 204
    assert (tap(ben, 7, over="0,8").status_code, damage()) == (204, 7)


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize(("step", "fate"), [("battle", "will not be played"), ("report", "was not played")])
def test_everyone_is_shown_who_says_that_a_game_was_not_played(step, fate):
    table = at(step)
    table.do("Ben", NotPlayed())
    campaign = stored(table)
    for seat, page in (("p1", ""), ("p1", "encounter"), (GAMESMASTER, ""), (SPECTATOR, "encounter?id=1")):
        assert f"Ben says that the game {fate}" in words(campaign.person(seat).page(page)), (seat, page)
    for page in ("", "encounter"):
        assert f"You say that the game {fate}" in words(campaign.person("p2").page(page))


@pytest.mark.rule("CO-1", "SZ-36")
def test_whoever_confirms_sees_the_credits_and_claims_and_what_was_corrected():
    table = at("report", players=THREE, aims={"Ana": "hit_and_run:p2"})
    table.do("Ana", table.report({"c_ship": (SUNK, "Ana")}, exited="a1"))
    shown = words(stored(table).person("p3").page())
    assert "Credited to Ana: c_ship." in shown
    assert "Left by the enemy's edge: a1." in shown
    table.do("Ben", table.report({"c_ship": (SUNK, "Ben")}, exited="a1", painted="Ben"))
    shown = words(stored(table).person("p3").page())
    assert "Cleo's c_ship: was sunk (credited to Ana), now sunk (credited to Ben)." in shown
    assert "Ben's painting: was incomplete, now complete." in shown
    assert "Ana's a1:" not in shown


@pytest.mark.rule("SZ-34")
def test_a_victor_is_told_why_no_control_point_is_offered():
    table = at("report", size="control", xp=5, crushing_xp=(9,) * 6)
    table.do("Ana", table.report({"b1": SUNK}))
    why = "Ana cannot buy a Control Point: it costs 10 XP, and they will have 9."
    assert why in words(stored(table).person("p1").page("encounter"))
    table.move_on()
    assert "only if they then have 10 XP" in words(stored(table).person("p1").page("encounter?id=1"))


@pytest.mark.rule("SZ-37")
@pytest.mark.parametrize("page", ["", "board"])
def test_a_leader_is_shown_the_price_of_winning_a_play_off(page):
    table = holding(3, 2, 0)
    table.do("Ana", Convert(24))
    shown = words(stored(table).person("p1").page(page))
    assert "buy one more Control Point for 10 XP" in shown
    assert "After the fee you have 0 XP, and a Marginal Victory makes that 9, which is 1 short." in shown


@pytest.mark.rule("CO-6")
def test_an_encounter_says_that_it_waits_for_real_dice():
    table = at("terrain")
    table.do(GAMESMASTER, UseRealDice())
    table.do("Ana", RollTerrain())
    campaign = stored(table)
    for page in ("", "encounter"):
        assert "Real dice for Ana v Ben" in words(campaign.person("p2").page(page))
    master = campaign.person(GAMESMASTER)
    assert "Roll 2 dice" in words(master.page("encounter?id=1"))
    [prompt] = master.get("/prompts").json()["prompts"]
    assert [die["sides"] for die in prompt["dice"]] == [6, 6]
    assert "Terrain, die 2" in words(master.page(f"do?task={prompt['task']}&type=type_dice"))


def test_rosters_mark_submersibles_and_other_factions():
    convoy = stored(ConvoyTable()).person("p1")
    assert words(convoy.page("print?what=rosters")).count("submersible") == 2
    sea = stored(Table(fleets={"Ana": [ship("Hired", foreign=True), ship("Own")]})).person("p1")
    rows = sea.get("/sheets/rosters.csv").text.splitlines()
    assert ["Hired" in row for row in rows if "other faction" in row] == [True]


@pytest.mark.rule("CO-6")
def test_every_tab_says_when_all_of_play_waits_for_real_dice():
    table = ConvoyTable()
    table.do(GAMESMASTER, UseRealDice())
    table.seal(Ana=table.orders(raids=[("al", "Ben")]), Ben=table.orders(convoys=["b1 b2 b3"]))
    ben = stored(table).person("p2")
    for page in ("", "fleet", "standings"):
        assert "Play is waiting for the gamesmaster to roll real dice." in words(ben.page(page))


@pytest.mark.rule("SZ-9")
@pytest.mark.parametrize("has_damage", [False, True])
def test_a_player_who_was_passed_over_is_not_quoted(has_damage):
    table = at("battle")
    if has_damage:
        table.do("Ana", Mark(table.model("b1").id, 1))
    table.do(GAMESMASTER, MoveOn(only=("battle-1-p2",)))
    assert table.awaited() == ["Ana"]
    campaign = stored(table)
    for page in ("", "encounter"):
        assert "Ben says" not in words(campaign.person("p1").page(page))
        assert "You say" not in words(campaign.person("p2").page(page))


@pytest.mark.rule("SZ-36")
def test_damage_too_light_to_score_is_not_said_to_be_credited():
    table = at("report", players=THREE)
    table.do("Ana", table.report({"b_ship": (SUNK, "Ana"), "c_ship": 1}))
    shown = words(stored(table).person("p2").page(""))
    assert "Credited to Ana: b_ship." in shown
    assert "Credited to nobody" not in shown


@pytest.mark.rule("SZ-14", "CO-5")
def test_the_end_page_names_no_secret_objective_of_a_game_that_could_go_on():
    table = at("battle", aims={"Ben": "kill_commodore"})
    table.do("Ana", Mark(table.model("b1").id, 2))
    table.do("Ana", GameOver())
    shown = words(stored(table).person(GAMESMASTER).page("do?type=end"))
    assert "a Crushing Victory for Ana, 25 to 0" in shown
    assert "Kill Commodore" not in shown


def called_over_by_a_gamesmaster_who_plays(bens_objective):
    """Ben has sunk the flagship of Gus, the gamesmaster, and has yet to say that the game is over."""
    table = Table(("Ben",), start=False)
    table.do(GAMESMASTER, Join("Gus"))
    table.do("Gus", EnterFleet("Northern Reach", tuple(usual_fleet("g"))))
    table.do(GAMESMASTER, Start())
    table.meet("tactical", ("Gus",), "Ben")
    table.go_to("battle", aims={"Ben": bens_objective})
    table.do("Gus", Mark(table.model("g_ship").id, 8))
    table.do("Gus", GameOver())
    return table


@pytest.mark.rule("SZ-14", "CO-5")
def test_the_end_page_tells_a_blind_gamesmaster_nothing_of_a_secret_objective():
    twins = [called_over_by_a_gamesmaster_who_plays(each) for each in ("kill_commodore", "photographic_recon")]
    first, second = (words(stored(table).person(GAMESMASTER).page("do?type=end")) for table in twins)
    assert first == second
    assert "secret from you" in first

    # Once it is shown, the standings are too. Gus has 2 XP for a defeat, less 1 for his commodore.
    twins[0].do("Ben", GameOver())
    assert "11 XP" in words(stored(twins[0]).person(GAMESMASTER).page("do?type=end"))


@pytest.mark.rule("SZ-14", "CO-4")
def test_the_preview_of_a_last_departure_tells_nothing_of_a_secret_objective():
    twins = [called_over_by_a_gamesmaster_who_plays(each) for each in ("kill_commodore", "photographic_recon")]
    first, second = (preview(table.ruleset, table.campaign, Move(GAMESMASTER, None, Remove("p1"))) for table in twins)
    assert first == second


def test_a_kind_that_its_name_does_not_give_comes_back_from_the_rosters_sheet():
    fleet = [ship("Gull", kind="airship", foreign=True), ship("Frigate Bird", kind="other")]
    sheet = stored(Table(fleets={"Ana": fleet})).person("p1").get("/sheets/rosters.csv").text
    rows = fill([read_text(sheet)], describe(NewModel), 9, player="Ana").rows
    assert [(row["name"], row["kind"]) for row in rows] == [("Gull", "airship"), ("Frigate Bird", "other")]


@pytest.mark.rule("CO-6")
def test_a_player_in_debt_can_still_bid_nothing():
    table = Table(xp=1)
    table.meet(bid=True)
    table.grant_xp("Ana", -3)
    assert 'name="xp" value="0"' in stored(table).person("p1").page("encounter").text
