"""Convoy War between sides. Unless a test says otherwise, Ana and Cleo are allied against Ben and Dev."""

from collections import Counter

import msgspec
import pytest

from tests.rulesets.convoy_war.table import Table, ship
from tests.rulesets.table import PRIZED, SUNK
from warroom.club.corrections import CorrectResult, Undo
from warroom.club.members import Leave
from warroom.club.overrides import Override
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.confirmation import Confirm
from warroom.kit.end_vote import PlayOn, VoteToEnd
from warroom.kit.lobby import Start
from warroom.kit.paired_battles import ChooseOpponent, Pair, SitOut
from warroom.kit.pairing_proposals import AgreeToGame, KeepPairings
from warroom.kit.pairings import PlayerRests
from warroom.kit.teaming_up import PairTeams, TeamUp
from warroom.lab.bot_club import side_moves
from warroom.rulesets.convoy_war.rules.battles import Report

pytestmark = pytest.mark.rule("CO-7")
NAMES = ("Ana", "Ben", "Cleo", "Dev", "Elin", "Femi", "Gus")


def war(sizes=(2, 2), **options):
    """The sides take turns to pick, so in 3 v 2 Ana, Cleo and Elin face Ben and Dev."""
    table = Table(NAMES[: sum(sizes)], start=False, **options)
    for move in side_moves(sizes):
        table.do(GAMESMASTER, move.action)
    table.do(GAMESMASTER, Start())
    return table


def paired(sizes=(2, 2), **options):
    table = war(sizes, **options)
    table.seal()
    return table


def agree(table, names):
    for name in names.split():
        table.do(name, AgreeToGame())


def doubles(table=None):
    table = table or paired()
    table.do("Ana", TeamUp(table.seat("Cleo")))
    agree(table, "Ben Cleo Dev")
    return table


def asked_to_agree(table):
    return [name for name in NAMES[:4] if any(AgreeToGame in task.offers for task in table.view(name).asked)]


def open_battles(table):
    return [battle for battle in table.game.battles.values() if battle.status == "open"]


def line_up(table):
    """Gives such as ["AC v B"], in initials."""

    def initials(team):
        return "".join(sorted(table.campaign.players[player].name[0] for player in team))

    return sorted(" v ".join(sorted(map(initials, battle.teams))) for battle in open_battles(table))


def draw_every_battle(table):
    for battle in open_battles(table):
        fielded = {table.game.fleets[player].models[0].name: 0 for player in battle.players}
        table.do(battle.paired[0], table.report(**fielded))
        table.do(battle.paired[1], Confirm())


@pytest.mark.rule("CW-20")
@pytest.mark.parametrize("sizes", [(2, 2), (3, 3), (3, 2), (4, 2), (2, 2, 2), (2, 2, 1), (3, 2, 2)])
def test_everyone_gets_one_game_a_turn_and_only_against_foes(sizes):
    table = war(sizes)
    sides = table.game.sides
    for _ in range(3):
        table.seal()
        battles = open_battles(table)
        assert sorted(player for battle in battles for player in battle.players) == sorted(table.game.fleets)
        for battle in battles:
            assert sorted(map(sorted, sides.teams_among(battle.players))) == sorted(map(sorted, battle.teams))
        draw_every_battle(table)


@pytest.mark.rule("CW-20")
def test_where_a_side_is_too_large_for_all_to_fight_the_rests_go_round():
    table = war((4, 1))
    for _ in range(4):
        table.seal()
        draw_every_battle(table)
    rests = Counter(event.player.name for event in table.events(PlayerRests))
    assert rests == {"Ana": 2, "Cleo": 2, "Dev": 2, "Elin": 2}


@pytest.mark.rule("CW-20")
def test_neither_a_player_nor_the_gamesmaster_can_pair_allies():
    table = paired()
    table.refuses("Ana", ChooseOpponent("p3"), "Cleo is your ally")
    table.refuses(GAMESMASTER, Pair("p1", "p3"), "Ana and Cleo are allies", "CO-7")


@pytest.mark.rule("CW-20")
def test_it_takes_all_four_to_make_one_game_and_to_break_it_up():
    table = paired()
    singles = line_up(table)
    table.do("Ana", TeamUp(table.seat("Cleo")))
    assert asked_to_agree(table) == ["Ben", "Cleo", "Dev"]
    agree(table, "Cleo Dev")
    assert (line_up(table), asked_to_agree(table)) == (singles, ["Ben"])
    agree(table, "Ben")
    assert (line_up(table), table.game.proposals) == (["AC v BD"], {})
    assert TeamUp not in table.offered("Ben")
    table.do("Dev", ChooseOpponent(table.seat("Ana")))
    assert (line_up(table), asked_to_agree(table)) == (["AC v BD"], ["Ana", "Ben", "Cleo"])
    agree(table, "Ben Cleo")
    table.do("Ana", ChooseOpponent(table.seat("Dev")))
    assert line_up(table) == ["A v D", "B v C"]


@pytest.mark.rule("CW-20")
@pytest.mark.parametrize(("name", "action"), [("Ben", KeepPairings()), ("Ana", KeepPairings()), ("Dev", Leave())])
def test_a_proposal_is_off_when_anyone_says_no_or_leaves(name, action):
    table = paired()
    table.do("Ana", TeamUp(table.seat("Cleo")))
    table.do(name, action)
    assert table.game.proposals == {}
    assert not any(battle.partners for battle in open_battles(table))


@pytest.mark.rule("CW-20")
def test_a_team_game_can_be_reported_while_an_outsider_asks_to_break_it_up():
    table = paired((3, 2))
    assert line_up(table) == ["AE v B", "C v D"]
    table.do("Cleo", ChooseOpponent(table.seat("Ben")))
    assert asked_to_agree(table) == ["Ana", "Ben"]
    table.do("Elin", table.report(al=0, el=0, bl=SUNK))
    assert (asked_to_agree(table), line_up(table)) == ([], ["C v D"])


@pytest.mark.rule("CW-20", "CO-6")
def test_the_gamesmaster_corrects_a_team_game_for_all_four():
    table = doubles(paired().keep_journal())
    table.do("Ana", table.report(al=0, cl=0, bl=SUNK, dl=0))
    table.do("Dev", Confirm())
    report = msgspec.to_builtins(table.report(al=0, cl=SUNK, bl=0, dl=0))
    table.do(GAMESMASTER, CorrectResult(battle="1-p1p3-p2p4", report=report, reason="The wrong way round"))
    assert table.vp() == {"Ana": 0, "Cleo": 0, "Ben": 2, "Dev": 2}
    assert (table.model("bl").hull_left, table.model("cl").hull_left) == (8, 0)


@pytest.mark.rule("CW-20", "CO-6")
def test_an_agreed_game_survives_a_correction_that_pairs_its_players_otherwise():
    table = war((3, 3)).keep_journal()
    table.seal()
    for winner, loser in ("ab", "cd", "ef"):
        names = {name[0].lower(): name for name in NAMES}
        table.fight(names[winner], names[loser], **{f"{winner}1": 0, f"{loser}1": SUNK})
    table.skip_to(2)
    table.seal()
    table.do("Ana", TeamUp(table.seat("Cleo")))
    [(battle, proposal)] = table.game.proposals.items()
    agree(table, " ".join(proposal.awaited))
    fielded = {table.game.fleets[player].models[1].name: 1 for player in proposal.battle.players}
    table.do("Ana", table.report(**fielded))
    table.do(proposal.battle.opponents("p1")[0], Confirm())
    report = msgspec.to_builtins(table.report(a1=SUNK, b1=0))
    table.do(GAMESMASTER, CorrectResult(battle="1-p1-p2", report=report, reason="The wrong way round"))
    assert table.game.battles[battle].status == "settled"
    assert {table.model(name).hull_left for name in fielded} == {1}


@pytest.mark.rule("CW-20")
def test_the_gamesmaster_makes_any_game_of_two_allies_against_one_or_two():
    table = paired((3, 2))
    for players in (("p1", "p2"), ("p1", "p3"), ("p1", "p3", "p5", "p2"), ("p1", "p1", "p2"), ()):
        table.refuses(GAMESMASTER, PairTeams(players), "A team game is 2 v 2 or 2 v 1")
    table.do(GAMESMASTER, PairTeams(("p5", "p4", "p3")))
    assert line_up(table) == ["A v B", "CE v D"]
    assert table.said("The gamesmaster changed the pairings, to make one game of Elin and Cleo v Dev.")


@pytest.mark.rule("CW-20", "CO-6")
def test_a_team_game_that_was_played_survives_a_correction_that_would_have_spared_someone_else():
    table = war((3, 2)).keep_journal()
    table.seal()
    assert line_up(table) == ["AE v B", "C v D"]
    table.do("Cleo", table.report(c1=0, d1=SUNK))
    table.do("Dev", Confirm())
    table.do("Ana", table.report(a1=0, e1=0, b1=0))
    table.do("Ben", Confirm())
    table.seal()
    # Elin is placed last of her side, so she is the spare.
    [team_game] = (battle for battle in open_battles(table) if battle.partners)
    assert list(team_game.partners.values()) == ["p5"]
    fielded = {table.game.fleets[player].models[1].name: 1 for player in team_game.players}
    table.do("Elin", table.report(**fielded))
    table.do(team_game.opponents("p5")[0], Confirm())
    # Had Cleo lost, she would have been.
    report = msgspec.to_builtins(table.report(c1=SUNK, d1=0))
    table.do(GAMESMASTER, CorrectResult(battle="1-p3-p4", report=report, reason="The wrong way round"))
    assert table.vp()["Dev"] == 2
    assert table.game.battles[team_game.id].status == "settled"
    assert {table.model(name).hull_left for name in fielded} == {1}


@pytest.mark.rule("CO-6")
def test_an_old_override_finds_a_battles_players_by_their_stored_name():
    table = Table(NAMES[:3])
    table.seal()
    table.do(GAMESMASTER, Override(("battles", "1-p1-p2", "sides", "1"), "Cleo played instead", value="Cleo"))
    assert line_up(table) == ["A v C"]


@pytest.mark.rule("CW-20")
def test_teaming_up_can_be_undone():
    table = paired().keep_journal()
    before = line_up(table)
    doubles(table).do("Dev", Undo())
    assert (line_up(table), asked_to_agree(table)) == (before, ["Dev"])


@pytest.mark.rule("CW-20")
def test_there_is_no_2_v_2_against_two_sides_or_with_an_ally_who_has_reported():
    assert TeamUp not in paired((2, 1, 1)).offered("Ana")
    table = paired()
    table.do(GAMESMASTER, Pair("p3", "p4"))
    table.do("Cleo", table.report(cl=0, dl=0))
    assert TeamUp not in table.offered("Ana")


@pytest.mark.rule("CW-20", "CO-1")
def test_one_foe_confirms_for_both_and_the_reporters_ally_can_only_correct():
    table = doubles()
    table.do("Ana", table.report(al=0, cl=0, bl=SUNK, dl=0))
    assert table.said("If Ben or Dev confirms")
    assert [name for name in NAMES[:4] if Confirm in table.offered(name)] == ["Ben", "Dev"]
    assert Report in table.offered("Cleo")
    table.do("Dev", Confirm())
    assert table.said("Ana and Cleo v Ben and Dev: decisive victory for Ana and Cleo, +2 VP each (confirmed by Dev).")


@pytest.mark.rule("CW-20")
def test_allies_score_as_one_force_keep_their_own_damage_and_share_the_prizes():
    table = doubles()
    table.do("Ana", table.report(al=3, cm1=SUNK, bl=PRIZED, d1=PRIZED, d2=0, dm1=0, dm2=0))
    table.do("Ben", Confirm())
    [settled] = table.events(BattleSettled)
    # 350 points destroyed, by 400 against 600, and 100 destroyed the other way.
    assert [(side.size, side.score) for side in settled.result.sides] == [(400, 525), (600, 67)]
    assert table.vp() == {"Ana": 2, "Cleo": 2, "Ben": 0, "Dev": 0}
    assert (table.model("al").hull_left, table.model("cl").hull_left, table.model("cm1").fate) == (5, 8, "destroyed")
    assert {table.fleet(name).results["decisive"] for name in ("Ana", "Cleo")} == {1}
    # The prizes have 10 hull, so each has half of 5, rounded up, on top of 2 for the victory.
    totals = {working.title: working.total for line in table.lines for working in line.workings}
    assert [total for title, total in totals.items() if title.startswith("Extra RP")] == [2 + 3]


@pytest.mark.rule("CW-20")
def test_an_ally_who_fields_nothing_took_no_part_but_a_side_must_field_something():
    table = doubles()
    table.refuses("Ana", table.report(al=0, cl=0), "mark those that Ben and Dev used")
    table.do("Ana", table.report(al=0, bl=SUNK, dl=0))
    table.do("Ben", Confirm())
    assert (table.vp()["Ana"], table.vp()["Cleo"]) == (2, 0)
    assert table.campaign.games_played == {"p1": 1, "p2": 1, "p4": 1}


@pytest.mark.rule("CW-20")
def test_when_one_of_four_leaves_the_others_fight_two_against_one():
    table = doubles()
    table.do("Dev", Leave())
    assert line_up(table) == ["AC v B"]


@pytest.mark.rule("CW-20")
def test_sitting_out_does_not_undo_a_team_game_until_a_whole_side_has():
    table = doubles()
    table.do("Dev", SitOut())
    assert Report not in table.offered("Dev")
    table.do("Ana", table.report(al=0, cl=0, bl=0, dl=SUNK))
    table.do("Ben", Confirm())
    assert table.model("dl").fate == "destroyed"
    table = doubles()
    table.do("Dev", SitOut())
    table.do("Ben", SitOut())
    assert (line_up(table), table.campaign.games_played) == ([], {})


@pytest.mark.rule("CW-20")
def test_someone_freed_later_is_not_put_into_a_game_that_may_have_begun_but_can_join_it():
    table = paired()
    table.do(GAMESMASTER, Pair("p1", "p2"))
    table.do("Dev", SitOut())
    assert line_up(table) == ["A v B"]
    table.do("Cleo", TeamUp(table.seat("Ana")))
    agree(table, "Ana Ben")
    assert line_up(table) == ["AC v B"]


@pytest.mark.rule("CW-21")
def test_allies_cannot_be_raided_and_see_each_others_orders():
    table = war()
    table.refuses("Ana", table.orders(raids=[("al", "Cleo")]), "Cleo is your ally", "CW-6")
    table.do("Ana", table.orders(raids=[("al", "Ben")]))
    seeing = [name for name in (*NAMES[:4], SPECTATOR) if table.view(name).game.sealed_orders]
    assert seeing == ["Ana", "Cleo"]


@pytest.mark.rule("CW-21")
def test_a_smaller_side_gets_as_many_supplies_in_all_as_the_largest():
    table = war((3, 2))
    assert [table.rp(name) for name in NAMES[:5]] == [6, 9, 6, 9, 6]
    table.do("Elin", Leave())
    assert [table.rp(name) for name in NAMES[:4]] == [6, 6, 6, 6]


@pytest.mark.rule("CW-21")
@pytest.mark.parametrize(("in_favour", "status"), [("ACE", "running"), ("ACB", "ended"), ("AB", "running")])
def test_a_vote_needs_its_majority_and_a_second_side(in_favour, status):
    table = war((3, 2), vote_from_turn=1)
    table.skip_to(1, "vote")
    for name in NAMES[:5]:
        table.do(name, VoteToEnd() if name[0] in in_favour else PlayOn())
    assert table.campaign.status == status
    assert bool(table.said("but no other side agreed")) == (in_favour == "ACE")


@pytest.mark.rule("CW-21")
def test_the_campaign_outlasts_one_fleet_and_ends_with_a_sides_last():
    table = paired(fleets={"Ben": [ship("bl")], "Dev": [ship("dl")]})
    table.fight("Ana", "Ben", al=0, bl=SUNK)
    table.skip_to(2)
    assert table.offered("Ben") == set()
    table.move_on()
    table.do("Ana", table.report(al=0, cl=0, dl=SUNK))
    table.do("Dev", Confirm())
    assert (table.campaign.outcome.ending, set(table.campaign.outcome.winners)) == ("elimination", {"p1", "p3"})
    assert table.said("Ben and Dev have no models left.")
