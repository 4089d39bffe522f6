import pytest

from tests.rulesets.sea_zones.table import THREE, at, ship
from warroom.kit.battles import ReportFiled
from warroom.rulesets.sea_zones.rules.battle import GameOver
from warroom.rulesets.sea_zones.rules.battle_sheet import Mark
from warroom.rulesets.sea_zones.rules.choosing_objectives import ChooseSecrets, Declare
from warroom.rulesets.sea_zones.rules.deployment import Deploy, EndsBy
from warroom.rulesets.sea_zones.rules.events.battle import SecretObjectivesShown
from warroom.rulesets.sea_zones.rules.events.preparation import EncounterPrepared, ObjectivesTaken
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.reporting import Report
from warroom.rulesets.sea_zones.rules.terrain import Drift, KeepIcebergs, OwnTerrain, RollTerrain
from warroom.rulesets.sea_zones.rules.terrain_bids import BidOnTerrain


def keys(aims):
    return [aim.objective for aim in aims]


@pytest.mark.rule("SZ-12")
@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([2, 6], ("", 4, 0, 0)),
        ([6, 1], ("", 5, 0, 0)),
        ([1, 1], ("weather", 0, 0, 0)),
        ([2, 2], ("night", 0, 0, 0)),
        ([3, 3, 6], ("reefs", 0, 7, 0)),
        ([4, 4, 1], ("icebergs", 0, 0, 2)),
        ([5, 5], ("fog", 5, 0, 0)),
        ([6, 6, 3], ("coast", 6, 3, 0)),
    ],
)
def test_the_terrain_roll(dice, expected):
    table = at("terrain")
    table.dice += dice
    table.do("Ana", RollTerrain())
    location = table.encounter.location
    assert (location.condition, location.pieces, location.reefs, location.icebergs) == expected
    assert (table.encounter.step, [roll.sides for roll in table.rolls]) == (
        "ground",
        [6, 6, 3 if dice[1] == 6 else 6][: len(dice)],
    )


@pytest.mark.rule("SZ-12")
def test_icebergs_may_be_rolled_again_in_a_central_zone_and_drift_on_a_d8():
    table = at("terrain", zone="Middle Sea")
    table.dice += [4, 4, 5, 4, 4, 1]
    table.do("Ana", RollTerrain())
    table.do("Ana", RollTerrain())
    table.do("Ana", KeepIcebergs())
    table.go_to("battle")
    table.dice += [8, 3]
    table.do("Ben", Drift())
    assert (table.encounter.location.drift, table.rolls[-1].sides) == ((8, 3), 8)
    table.refuses("Ana", Drift(), "drift has been rolled", task="drift-1-1")


@pytest.mark.rule("SZ-13")
@pytest.mark.parametrize(
    ("pieces", "bids", "left", "xp"),
    [(3, ("move", "add"), 4, (8, 8)), (3, ("remove", "remove"), 1, (6, 7)), (1, ("remove", "move"), 0, (6, 10))],
)
def test_terrain_bids_do_not_compete_and_the_challengers_comes_first(pieces, bids, left, xp):
    table = at("terrain")
    table.do("Ana", OwnTerrain(pieces))
    table.do("Ben", BidOnTerrain(bids[1]))
    assert (table.view("Ana").game.sealed_terrain, table.xp()["Ben"]) == ({}, 10)
    table.do("Ana", BidOnTerrain(bids[0]))
    assert (table.encounter.location.pieces, tuple(table.xp().values())) == (left, xp)


@pytest.mark.rule("SZ-13", "SZ-30")
def test_steps_with_nothing_to_decide_take_no_tap():
    table = at("terrain", "recon", xp=0)
    table.do("Ana", OwnTerrain(3))
    assert table.encounter.step == "secret"
    table.go_to("ends")
    table.do("Ben", EndsBy())
    assert table.encounter.step == "battle"
    poor = at("terrain", xp=2)
    poor.do("Ana", OwnTerrain(3))
    poor.refuses("Ben", BidOnTerrain("remove"), "With 2 XP", "SZ-13")


@pytest.mark.rule("SZ-14")
def test_the_challenger_declares_first_and_nobody_takes_one_twice():
    table = at("declare", "control")
    assert table.awaited() == ["Ana"]
    table.refuses("Ana", Declare(("breakthrough", "breakthrough")), "twice", "SZ-14")
    table.refuses("Ana", Declare(("breakthrough", "victory_at_sea", "port_blockade")), "You have 2 objectives", "SZ-14")
    table.dice += [3, 6]
    table.do("Ana", Declare(("breakthrough",)))
    assert keys(table.view("Ben").game.encounters["1"].parties["p1"].declared) == ["breakthrough", "port_blockade"]
    for objective in ("supply_convoy", "base_assault", "port_blockade"):
        table.refuses("Ben", Declare((objective,)), "Only the challenger", "SZ-14")
    table.dice += [4, 5, 6, 1, 1, 2]
    table.do("Ben", Declare())
    assert keys(table.party("Ben").declared) == ["victory_at_sea", "capture_terrain"]


@pytest.mark.rule("SZ-14")
@pytest.mark.parametrize(
    ("face", "objective"),
    list(
        enumerate(
            "photographic_recon kill_commodore eliminate_frigates destroy_airships air_superiority hit_and_run "
            "capture_code_book control_center".split(),
            1,
        )
    ),
)
def test_the_secret_die(face, objective):
    table = at("secret")
    table.do("Ben", ChooseSecrets(("hit_and_run",)))
    table.dice += [face]
    table.do("Ana", ChooseSecrets())
    assert (keys(table.game.secret_aims["p1"]), table.rolls[-1].sides) == ([objective], 8)


@pytest.mark.rule("SZ-14")
def test_secrets_stay_hidden_until_all_say_the_game_is_over_and_only_the_challenger_buys_another():
    table = at("secret")
    table.refuses("Ben", ChooseSecrets(extra=True), "Only the challenger", "SZ-14")
    table.refuses("Ana", ChooseSecrets(("kill_commodore", "hit_and_run")), "You have 1 objective", "SZ-14")
    table.do("Ana", ChooseSecrets(("kill_commodore", "hit_and_run"), extra=True))
    table.go_to("battle")
    assert table.xp()["Ana"] == 10 - 1 - 1
    table.do("Ben", GameOver())
    assert (list(table.view("Ben").game.secret_aims), table.party("Ana").secret) == (["p2"], ())
    assert not any(event.are_secret for event in table.events(ObjectivesTaken))
    assert [event.player.name for event in table.events(ObjectivesTaken, told="Ben")] == ["Ben"]
    assert table.events(SecretObjectivesShown) == []
    table.do("Ana", GameOver())
    assert keys(table.party("Ana").secret) == ["kill_commodore", "hit_and_run"]
    assert keys(table.events(SecretObjectivesShown)[0].objectives) == ["kill_commodore", "hit_and_run"]


@pytest.mark.rule("SZ-36")
def test_with_three_an_objective_names_its_victim():
    table = at("declare", players=THREE)
    table.refuses("Ana", Declare(("victory_at_sea",)), "not one of the objectives")
    table.do("Ana", Declare(("victory_at_sea:p3",)))
    table.do("Ben", Declare(("breakthrough:p1",)))
    table.dice += [1, 2]
    table.do("Cleo", Declare())
    assert [table.party(name).declared[0].victim for name in THREE] == ["p3", "p1", "p2"]


@pytest.mark.rule("SZ-15")
@pytest.mark.parametrize(
    ("agreed", "expected"),
    [
        (EndsBy(), ("concession", 0)),
        (EndsBy("concession", 3), ("concession", 0)),
        (EndsBy("turns", 5), ("turns", 5)),
        (EndsBy("minutes", 90), ("minutes", 90)),
    ],
)
def test_the_players_record_what_ends_the_game(agreed, expected):
    table = at("ends")
    table.refuses("Ben", EndsBy("turns"), "Say how many turns", "SZ-15")
    table.do("Ben", agreed)
    assert (table.encounter.ends_by, table.encounter.ends_after) == expected


@pytest.mark.rule("SZ-30")
def test_each_may_buy_one_edge_for_1_xp():
    table = at("deploy")
    table.do("Ben", Deploy("initiative"))
    table.refuses("Ben", Deploy("cards"), "you have answered it", task="deploy-1-p2")
    table.do("Ana", Deploy())
    assert (table.xp(), table.party("Ben").edge) == ({"Ana": 9, "Ben": 9}, "initiative")
    assert table.events(EncounterPrepared) == [EncounterPrepared((table.player("Ana"), table.player("Ben")))]


def test_the_shared_battle_sheet_becomes_the_report():
    table = at("battle")
    table.refuses("Ana", Mark(table.model("b1").id, 3), "b1 has 2 hull left")
    table.do("Ana", Mark(table.model("b_ship").id, 2))
    table.do("Ben", Mark(table.model("b_ship").id, 8))
    table.do("Ben", Mark(table.model("a1").id, prized=True))
    table.go_to("report")
    table.do("Ana", Report())
    [filed] = table.events(ReportFiled)
    assert [side.score for side in filed.result.sides] == [180, 50]
    assert (filed.result.grades, filed.awaited) == (("crushing", "defeat"), (table.player("Ben"),))


def test_a_force_names_its_commodore_and_squadrons():
    table = at("force", fleets={"Ana": [ship("one"), ship("two")]})
    table.refuses("Ana", PickForce(table.ids("one"), table.model("two").id), "two, which is not in the force")
    table.refuses("Ana", PickForce(table.ids("one"), squadrons=(table.ids("one"),)), "made of frigates")


@pytest.mark.rule("SZ-9")
def test_a_deadline_does_not_throw_away_a_sheet_with_damage_on_it():
    table = at("battle")
    table.do("Ana", Mark(table.model("b_ship").id, 8))
    table.pass_deadline()
    assert (table.encounter.step, table.encounter.has_damage) == ("report", True)
