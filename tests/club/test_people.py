from datetime import date

import pytest

from tests.rulesets.convoy_war.table import Table, usual_fleet
from tests.rulesets.galaxy.table import Table as Galaxy
from tests.rulesets.hex_conquest.table import Table as Field
from tests.rulesets.table import SUNK
from warroom.club.absence import AppointProxy, BeAway, CameBack, ComeBack
from warroom.club.club_night import CallNight, Coming, NotComing, programme
from warroom.club.corrections import Rewind
from warroom.club.deputies import Deputise, InviteDeputy
from warroom.club.gamesmaster_actions import BreakSeal, MoveOn
from warroom.club.members import CloseJoining, HandOver, Join, Leave, OpenJoining, Remove, ReplaceLink
from warroom.club.moves import DeputyActed, EnteredForPlayer
from warroom.engine.refusal import Refusal
from warroom.engine.state import DEPUTY, GAMESMASTER, GUEST
from warroom.kit.confirmation import Confirm
from warroom.kit.end_vote import PlayOn, VoteToEnd
from warroom.kit.lobby import Admit
from warroom.kit.readiness import Ready
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.galaxy.rules import latecomers
from warroom.rulesets.galaxy.rules.orders import Hold, Move

pytestmark = pytest.mark.rule("CO-4")
THREE = ("Ana", "Ben", "Cleo")
FOUR = (*THREE, "Dev")


def test_a_latecomer_needs_the_link_opened_and_then_consent():
    table = Table()
    table.refuses(GUEST, Join("Zoe"), "joining is closed")
    table.do(GAMESMASTER, OpenJoining())
    table.do(GUEST, Join("Zoe"))
    table.do(GAMESMASTER, CloseJoining())
    table.refuses(GUEST, Join("Yan"), "joining is closed")
    table.do("Zoe", EnterFleet(tuple(usual_fleet("z"))))
    assert "Zoe" not in table.vp()
    table.do(GAMESMASTER, Admit())
    assert (table.vp()["Zoe"], KeepOrders in table.offered("Zoe")) == (0, True)


def test_a_latecomer_to_the_galaxy_gets_a_home_planet_far_from_the_others():
    table = Galaxy("Ana Dev")
    table.do(GAMESMASTER, OpenJoining())
    table.do(GUEST, Join("Zoe"))
    table.do("Zoe", latecomers.AskToJoin())
    table.do(GAMESMASTER, latecomers.Admit())
    home = table.fleet("Zoe").location
    assert home in ("5", "6", "7", "8")
    assert (table.owner(home), table.cp("Zoe"), Move in table.offered("Zoe")) == ("Zoe", table.cp("Ana"), True)
    assert not table.said(f"Star{home}")


def test_nobody_waits_for_a_player_who_is_away_until_their_turns_are_up():
    table = Table(THREE)
    table.do("Cleo", BeAway(turns=2))
    for turn in (1, 2):
        table.do("Ana", KeepOrders())
        table.do("Ben", KeepOrders())
        assert (table.game.turn, table.pairs()) == (turn, [{"Ana", "Ben"}])
        table.move_on()
    assert [wait.owners for wait in table.view("Ana").waiting] == [("p1",), ("p2",), ("p3",)]
    assert [event.player.name for event in table.events(CameBack)] == ["Cleo"]
    assert table.campaign.people.missed == {}


def test_a_report_against_someone_who_is_away_still_waits_for_its_time():
    table = Table()
    table.seal()
    table.do("Ben", BeAway())
    table.do("Ana", table.report(al=0, bl=SUNK))
    assert table.vp()["Ana"] == 0
    table.do(GAMESMASTER, ComeBack(player="p2"))
    table.refuses("Ana", BeAway(player="p2"), "Only a gamesmaster names the player")


def test_a_campaign_in_which_everyone_is_away_stands_still():
    table = Table()
    table.do("Ana", BeAway())
    table.do("Ben", BeAway())
    assert (table.game.turn, table.game.phase) == (1, "orders")


@pytest.mark.rule("CO-2")
def test_being_away_is_no_defence():
    field = Field(Ana="0303 a:300", Ben="0304 b:300")
    field.do("Ben", BeAway())
    field.move("a", "0304")
    field.do("Ana", field.view("Ana").tasks[0].default)
    field.do("Ana", Ready())
    assert field.holder("0304") == "Ana"


@pytest.mark.rule("CW-18")
def test_those_who_are_away_or_have_left_count_in_no_vote():
    table = Table((*FOUR, "Elin"), vote_from_turn=1)
    table.skip_to(1, "vote")
    table.do("Elin", VoteToEnd())
    table.do("Elin", Leave())
    table.do("Dev", BeAway())
    table.do("Ana", VoteToEnd())
    table.do("Ben", VoteToEnd())
    table.do("Cleo", PlayOn())
    votes = table.campaign.outcome.cause
    assert ([player.name for player in votes.in_favour], votes.voters) == (["Ana", "Ben"], 3)


def test_a_proxy_answers_for_a_player_and_is_named_in_the_log():
    table = Table(THREE)
    table.do("Cleo", AppointProxy(proxy="p1"))
    table.do("Cleo", BeAway())
    assert ("p3",) in [wait.owners for wait in table.view("Ben").waiting]
    table.do("Cleo", KeepOrders(), by="Ana")
    [signature] = table.events(EnteredForPlayer)
    assert (signature.by.name, signature.player.name, signature.is_proxy) == ("Ana", "Cleo", True)
    with pytest.raises(Refusal, match="on someone else's behalf"):
        table.do("Cleo", Leave(), by="Ana")
    table.do("Cleo", AppointProxy(proxy="nobody"))
    with pytest.raises(Refusal, match="no longer act for"):
        table.do("Cleo", KeepOrders(), by="Ana")


def test_a_removed_player_s_sealed_orders_do_not_run_and_it_is_no_elimination():
    table = Table(THREE)
    table.do("Cleo", table.orders(raids=[("cl", "Ana")]))
    table.do("Ana", table.orders(raids=[("al", "Cleo")]))
    table.do(GAMESMASTER, Remove("p3"))
    table.do("Ben", KeepOrders())
    assert (table.rolls, table.pairs(), list(table.vp())) == ([], [{"Ana", "Ben"}], ["Ana", "Ben"])
    table.skip_to(2)
    table.refuses("Cleo", KeepOrders(), "not you", task="orders-2-p1")


@pytest.mark.rule("CO-5")
def test_a_leaver_s_battle_is_off_and_the_last_player_left_wins():
    table = Table(THREE)
    table.seal()
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.do("Ana", Leave())
    assert (table.model("bl").hull_left, table.pairs(), Confirm in table.offered("Ben")) == (
        8,
        [{"Ben", "Cleo"}],
        False,
    )
    table.do("Ben", Leave())
    assert table.campaign.outcome.winners == ("p3",)


def test_a_leaver_s_planets_turn_neutral_and_their_attacker_walks_in():
    table = Galaxy()
    table.planet(5, "Ben", 3, "garrison", "defences")
    table.planet(3, "Ben", 2)
    table.attack("Ana", "Ben", 3)
    table.do(GAMESMASTER, Remove("p2"))
    assert (table.owner(3), table.owner(5), table.game.planets["5"].installed) == ("Ana", "neutral", ())
    table.move_on()
    table.do("Ana", Hold())
    table.do("Cleo", Hold())
    assert (table.game.turn, table.campaign.status) == (3, "running")


def test_a_player_who_is_second_gamesmaster_runs_things_but_sees_no_more():
    table = Galaxy()
    before = table.view("Ben").game
    table.do(GAMESMASTER, Deputise("p2"))
    assert table.view("Ben").game == before
    table.refuses("Ben", BreakSeal(), "not possible")
    table.refuses("Ben", Rewind(0, "Why"), "seal must be broken")
    table.refuses("Ben", AppointProxy(player="p1", proxy="p2"), "only its player, or a gamesmaster who sees all")
    table.refuses("Ben", ReplaceLink("p1"), "not possible")
    table.refuses("Ben", HandOver("p1", "Me"), "not yours to give")
    table.do("Ben", MoveOn())
    assert table.game.turn == 2
    assert [event.deputy.name for event in table.events(DeputyActed)] == ["Ben"]

    blind = Galaxy(blind="Ana")
    blind.refuses(GAMESMASTER, AppointProxy(player="p2", proxy="p1"), "only its player")
    blind.do(GAMESMASTER, InviteDeputy("Max"))
    assert (blind.view(DEPUTY).sees_all, blind.view(GAMESMASTER).sees_all) == (True, False)


def test_club_night_proposes_the_games_of_those_who_come_with_stand_ins():
    table = Table((*FOUR, "Elin", "Femi", "Gus", "Hana", "Ivo"))
    table.seal()
    table.do(GAMESMASTER, CallNight(date(1970, 1, 8)))
    (a, b), (c, d), (e, f), _ = (battle.paired for battle in table.game.battles.values())
    table.do(f, AppointProxy(proxy=a))
    for player in (a, b, c, e, "p9"):
        table.do(player, Coming())
    table.do(d, NotComing())
    view = table.view(GUEST)
    tables, free = programme(view, view.calendar.night, table.ruleset.fixtures(view))
    assert [(each.round, each.stand_ins) for each in tables] == [(1, {}), (1, {d: "p9"}), (2, {f: a}), (0, {})]
    assert free == []
