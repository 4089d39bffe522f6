from math import sqrt
from random import Random
from statistics import fmean

import pytest

from warroom.engine.bots import BotStyle
from warroom.kit import lanchester
from warroom.lab.estimates import mean_of, share_of
from warroom.lab.findings import findings_of
from warroom.lab.simulation import Simulation
from warroom.lab.stats import CampaignStats, PlayerStats
from warroom.lab.study import Scenario, Study, presets
from warroom.rulesets import installed, ruleset_called


def test_intervals_are_the_textbook_ones():
    assert (each := share_of([1] * 8 + [0] * 2)).value == 0.8
    assert (each.low, each.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert mean_of([2, 4, 4, 4, 5, 5, 7, 9]).high == pytest.approx(5 + 2.365 * sqrt(32 / 7 / 8), abs=2e-3)
    assert mean_of([1, 2] * 50).differs_from(mean_of([2, 3] * 50))
    assert not mean_of([1, 2] * 50).differs_from(mean_of([1, 2, 2, 1, 2] * 10))


def won_by(winner):
    players = [PlayerStats("steady", 1, share_of_win=float(seat == winner)) for seat in range(4)]
    return CampaignStats(ending="last_turn", rounds=3, actions=9, games_by_round=[2, 2, 2], players=players)


def with_winners(seats):
    return findings_of(Scenario("", ruleset_called("galaxy").settings()), [won_by(seat) for seat in seats])


def test_a_favoured_seat_is_found_and_a_fair_one_seldom_blamed():
    random = Random(1)
    favoured = with_winners(random.choices(range(4), (1, 1, 2.5, 1), k=200))
    assert [group.title for group in favoured.seats if group.leaning > 0] == ["Joined 3rd"]
    fair = [with_winners(random.choices(range(4), k=100)) for _ in range(100)]
    assert sum(any(group.leaning for group in each.seats) for each in fair) <= 10


def test_the_square_law_holds_without_luck_and_skill_counts_as_force(monkeypatch):
    monkeypatch.setattr(lanchester, "LUCK", 0)
    fight = lanchester.fight({"a": 1000, "b": 800}, BotStyle(earnest=True), Random(1))
    # 1000² − A² = 800² − 400²
    assert (fight.stronger, fight.losses) == ("a", {"a": pytest.approx(1 - sqrt(520_000) / 1000), "b": 0.5})
    assert lanchester.fight({"a": 1000, "b": 800}, BotStyle(skills={"b": 1.25}), Random(1)).is_draw


def played(key, players, seed, percent_absent=0, **settings):
    ruleset = ruleset_called(key)
    simulation = Simulation.create(ruleset, ruleset.settings(**settings), players, seed, percent_absent)
    simulation.set_up(None)
    return simulation.play()


def test_games_are_counted_as_the_rules_give_them():
    # CW-10: one battle a player a turn, and with an odd number one rests.
    stats = played("convoy-war", 5, "odd", last_turn=5)
    assert (stats.rounds, stats.games_by_round) == (5, [2] * 5)
    assert stats.pace == [4 / 5] * 5
    assert [(player.games, player.rounds_with_a_game, player.rounds) for player in stats.players] == [(4, 4, 5)] * 5


def test_with_no_turns_absences_leave_fewer_games_in_a_round():
    stats = played("sea-zones", 6, "quiet", 50)
    assert sum(stats.games_by_round) / stats.rounds == pytest.approx(6 * 0.5 / 2, abs=0.5)


def test_a_game_needs_both_players_to_turn_up():
    games = [sum(played("convoy-war", 4, str(seed), 20, last_turn=5).games_by_round) for seed in range(40)]
    assert fmean(games) == pytest.approx(10 * 0.8**2, abs=0.6)


@pytest.mark.parametrize("key", installed())
def test_every_preset_ends_and_gives_games_with_and_without_absences(key):
    for settings in presets(key).values():
        for scenario in Study(key, settings=settings).scenarios():
            simulation = Simulation.create(ruleset_called(key), scenario.settings, 4, "preset", scenario.percent_absent)
            simulation.set_up(None)
            stats = simulation.play()
            assert (bool(stats.ending), sum(player.share_of_win for player in stats.players)) == (
                True,
                pytest.approx(1),
            )
            assert sum(stats.games_by_round) > 0
