import pytest

from tests.rulesets.galaxy.table import ABSENT, Table
from warroom.club.gamesmaster_actions import End
from warroom.club.members import Leave
from warroom.engine.state import GAMESMASTER
from warroom.kit.readiness import NotPlaying
from warroom.rulesets.galaxy.rules.battles import Report
from warroom.rulesets.galaxy.rules.events.news import BattlesAnnounced
from warroom.rulesets.galaxy.rules.invasion import Defend, DefendNothing, PressOn, Withdraw
from warroom.rulesets.galaxy.rules.natives import Appoint
from warroom.rulesets.galaxy.rules.unfinished import Adjourn

pytestmark = pytest.mark.rule("GX-32")


def games(table):
    players = table.campaign.players
    return sorted(sorted(players[seat].name for seat in battle.players) for battle in table.game.battles.values())


def play_all(table):
    for battle in list(table.game.battles.values()):
        table.fight(*battle.parties, "draw")


def test_idle_players_meet_each_of_the_others_in_turn():
    table = Table("Ana Ben Cleo Dev", skirmishes="on")
    met = []
    for _ in range(3):
        table.move()
        assert Adjourn not in table.offered(GAMESMASTER)
        met += games(table)
        play_all(table)
    assert len(met) == len(set(map(tuple, met))) == 6


def test_the_odd_player_out_is_another_each_turn():
    table = Table(skirmishes="on")
    for _ in range(3):
        table.move()
        play_all(table)
    assert table.campaign.games_played == {"p1": 2, "p2": 2, "p3": 2}


def test_allies_are_never_paired():
    table = Table("Ana Ben Cleo Dev", sides="Ana v Ben Cleo Dev", skirmishes="on")
    table.move()
    assert games(table) == [["Ana", "Ben", "Cleo", "Dev"]]
    assert table.battle.members("p1") == ("p1",)


def two_against_one():
    """Natives resist Cleo, who is left over and joins Ben against Ana."""
    table = Table(sides="Ana v Ben Cleo", skirmishes="on")
    table.planet(10, "", 4, resists_on=1)
    table.fleet("Cleo").skirmishes = {"p1": 1}
    table.move(Cleo="10!")
    assert table.battle.allies == {"p2": ("p3",)}
    return table


@pytest.mark.parametrize(
    ("winner", "owner", "cleo_at", "cp"), [("Ben", "Cleo", 10, [3, 4, 8]), ("Ana", "neutral", 11, [4, 3, 3])]
)
def test_a_spare_ally_shares_a_skirmish_with_a_stake_and_prize_of_their_own(winner, owner, cleo_at, cp):
    table = two_against_one()
    table.fight("Cleo", "Ana", winner)
    assert (table.owner(10), table.at("Cleo")) == (owner, cleo_at)
    assert [table.cp(name) for name in ("Ana", "Ben", "Cleo")] == cp


@pytest.mark.parametrize("action", [NotPlaying(), Leave()])
def test_a_shared_skirmish_goes_on_without_the_ally_who_led_it(action):
    table = two_against_one()
    table.do("Ben", action)
    table.fight("Cleo", "Ana", table.battle.party_of("p3"))
    assert table.owner(10) == "Cleo"


def invasion(players="Ana Ben", **options):
    table = Table(players, skirmishes="on", **options)
    table.planet(2, "", 4, resists_on=1)
    table.move(Ana="2!")
    return table


@pytest.mark.parametrize(
    ("winner", "owner", "ana_at", "cp"),
    [("Ana", "Ana", 2, (8, 3)), ("Ben", "neutral", 1, (3, 4)), ("draw", "neutral", 2, (3, 3))],
)
def test_a_skirmish_earns_cp_and_decides_an_invasion(winner, owner, ana_at, cp):
    table = invasion()
    table.fight("Ana", "Ben", winner)
    assert (table.owner(2), table.at("Ana"), (table.cp("Ana"), table.cp("Ben"))) == (owner, ana_at, cp)
    assert table.events(BattlesAnnounced)[-1].places == ("Star2 (2)",)


def test_one_game_decides_two_invasions():
    table = Table("Ana Ben", skirmishes="on")
    table.planet(2, resists_on=1)
    table.planet(7, resists_on=1)
    table.move(Ana="2!", Ben="7!")
    table.fight("Ana", "Ben", "Ben")
    assert (table.owner(2), table.at("Ana"), table.owner(7)) == ("neutral", 1, "Ben")


def test_a_planet_defends_itself_if_the_skirmish_is_never_played():
    table = invasion()
    table.dice += [2]
    table.do("Ben", NotPlaying())
    assert (table.owner(2), table.game.planets["2"].times_undefended, table.cp("Ana")) == ("Ana", 1, 7)


def test_an_invader_who_cannot_play_backs_off():
    table = invasion()
    table.do("Ana", NotPlaying())
    assert (table.owner(2), table.game.planets["2"].times_undefended, table.at("Ana")) == ("neutral", 0, 1)
    assert table.told("Ben", "The skirmish of Ana v Ben counts as never played.")


def test_the_free_are_paired_at_once_and_the_rest_as_they_come_free():
    table = Table("Ana Ben Cleo Dev", skirmishes="on")
    table.planet(2, "Ben")
    table.move(Ana="2!")
    assert games(table) == [["Cleo", "Dev"]]
    table.do("Ana", Withdraw())
    assert games(table) == [["Ana", "Ben"], ["Cleo", "Dev"]]


@pytest.mark.parametrize(("answer", "kinds"), [(Defend("2"), ["defence"]), (DefendNothing(), ["skirmish"])])
def test_nobody_gets_a_second_game_or_one_that_they_have_declined(answer, kinds):
    table = Table(skirmishes="on")
    table.planet(2, "Ben")
    table.move(Ana="2!")
    table.do("Ana", PressOn())
    table.do("Ben", answer)
    assert [battle.kind for battle in table.game.battles.values()] == kinds
    assert games(table) == ([["Ana", "Ben"]] if kinds == ["defence"] else [["Ana", "Cleo"]])


def test_an_invader_who_is_left_over_gets_a_stand_in():
    table = Table(skirmishes="on")
    table.planet(2, resists_on=1)
    table.fleet("Ana").skirmishes = {"p2": 1}
    table.move(Ana="2!")
    table.do(GAMESMASTER, Appoint(GAMESMASTER))
    assert [battle.kind for battle in table.game.battles.values()] == ["skirmish", "natives"]


def test_a_leavers_opponent_is_paired_again_with_the_same_stake():
    table = Table(skirmishes="on")
    table.planet(2, resists_on=1)
    table.fleet("Cleo").skirmishes = {"p2": 1}
    table.move(Ana="2!")
    table.do("Ben", Leave())
    table.fight("Ana", "Cleo", "Ana")
    assert (table.owner(2), table.game.planets["2"].times_undefended) == ("Ana", 0)


def test_a_finished_skirmish_counts_though_its_loser_leaves():
    table = invasion("Ana Ben Cleo Dev")
    [loser] = next(set(game) - {"Ana"} for game in games(table) if "Ana" in game)
    table.fight("Ana", loser, "Ana")
    table.do(loser, Leave())
    play_all(table)
    assert (table.owner(2), table.cp("Ana")) == ("Ana", 8)


@pytest.mark.rule("CO-5")
@pytest.mark.parametrize(("is_reported", "owner", "cp"), [(True, "Ana", 8), (False, "neutral", 3)])
def test_at_the_end_a_reported_skirmish_counts_and_an_unplayed_one_lapses(is_reported, owner, cp):
    table = invasion()
    if is_reported:
        table.do("Ana", Report("p1"))
    table.do(GAMESMASTER, End())
    assert (table.owner(2), table.cp("Ana"), table.game.planets["2"].times_undefended) == (owner, cp, 0)


@pytest.mark.rule("GX-22")
def test_no_empire_falls_before_the_house_rule_allows():
    table = Table(falls_from_turn=3)
    table.planet(1, "Ben")
    table.move(Ana=ABSENT)
    assert (table.game.turn, table.fleet("Ana").status) == (2, "empire")
    table.move(Ana=ABSENT)
    assert table.fleet("Ana").status == "rebel"
