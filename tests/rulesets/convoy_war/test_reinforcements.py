import pytest

from tests.rulesets.convoy_war.table import Table, ship
from tests.rulesets.table import SUNK
from warroom.engine.state import GAMESMASTER
from warroom.kit.consent import Consent, Decline
from warroom.rulesets.convoy_war.rules.reinforcements import Reinforce


def turn_end(points, dice, **house_rules):
    """Ana has `points`, in a 40-point small model and a damaged large one, at the end of turn 1."""
    fleet = [ship("tiny", "small", 40), ship("flag", "large", points - 40), ship("lost", "large", 500)]
    table = Table(fleets={"Ana": fleet}, **house_rules)
    table.seal()
    table.dice += dice
    table.fight(flag=7, lost=SUNK, bl=0)
    return table


@pytest.mark.rule("CW-17")
@pytest.mark.parametrize(
    ("points", "dice", "owed"),
    [
        (1499, [6, 6, 3], {"small": 3, "medium": 2}),
        (1500, [], {}),
        (1499, [5], {}),
        (1499, [6, 5], {"small": 3}),
        (1499, [6, 6, 6], {"small": 3, "medium": 2, "large": 1}),
    ],
)
def test_the_roll(points, dice, owed):
    table = turn_end(points, dice)
    assert (table.fleet("Ana").owed, len(table.rolls)) == (owed, len(dice))


@pytest.mark.rule("CW-17")
def test_the_roll_follows_house_rules():
    rules = {"reinforce_below": 1600, "reinforce_on": 3, "reinforce_smalls": 1, "reinforce_mediums": 0}
    assert turn_end(1599, [3, 4, 5], reinforce_larges=2, **rules).fleet("Ana").owed == {"small": 1, "large": 2}


@pytest.mark.rule("CW-17", "CW-4")
def test_chosen_models_join_on_battle_and_the_rest_stay_owed():
    table = turn_end(1000, [6, 1])
    table.refuses("Ana", Reinforce((ship("new", "small", 40),) * 4), "owed 3 small; you picked 4 small", "CW-17")
    table.refuses("Ana", Reinforce((ship("new", "medium", 40),)), "you picked 1 medium", "CW-17")
    table.do("Ana", Reinforce((ship("new", "small", 40),) * 2))
    assert (table.fleet("Ana").points, table.fleet("Ana").owed) == (1080, {"small": 1})
    table.seal()
    assert table.model("new 2") in table.fleet("Ana").on_battle


@pytest.mark.rule("CW-17", "CO-2")
def test_models_not_chosen_stay_owed_and_stop_further_rolls():
    table = turn_end(1000, [6, 1])
    table.skip_to(3, "reinforcements")
    assert (table.fleet("Ana").owed, len(table.rolls)) == ({"small": 3}, 2)
    assert Reinforce in table.offered("Ana")


@pytest.mark.rule("CW-17")
@pytest.mark.parametrize("model", [ship("new", "small", 41), ship("new", "medium", 1), ship("new", "massive", 1)])
def test_a_dearer_model_or_a_new_size_needs_consent(model):
    table = turn_end(1000, [6, 6, 6])
    table.do("Ana", Reinforce((model,)))
    assert table.fleet("Ana").points == 1000
    table.do(GAMESMASTER, Decline())
    table.do("Ana", Reinforce((model,)))
    table.do(GAMESMASTER, Consent())
    assert table.fleet("Ana").points == 1000 + model.points


@pytest.mark.rule("CW-17")
def test_consent_does_not_raise_the_bar_and_silence_gives_none():
    table = turn_end(1000, [6, 1])
    table.do("Ana", Reinforce((ship("dear", "small", 90),)))
    table.do(GAMESMASTER, Consent())
    table.skip_to(2, "reinforcements")
    table.do("Ana", Reinforce((ship("also dear", "small", 90),)))
    table.move_on()
    assert (table.game.turn, table.fleet("Ana").points, table.fleet("Ana").owed) == (3, 1090, {"small": 2})
