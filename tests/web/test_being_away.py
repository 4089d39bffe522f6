"""What the form for being away says will happen."""

from random import Random

import pytest

from tests.rulesets.galaxy.table import Table
from tests.stored import Stored, words
from warroom.club.absence import AppointProxy, BeAway
from warroom.club.moves import Move, new_campaign, perform
from warroom.engine.dice import Dice
from warroom.engine.state import GAMESMASTER
from warroom.engine.text import plain
from warroom.engine.view_builder import view_for
from warroom.lab.bot_club import BotClub, join_moves
from warroom.rulesets import ruleset_called
from warroom.rulesets.galaxy.rules.diplomacy import NameProxy

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-4")]
FORFEIT = "This forfeits at once: The battle at Star2 (2)"


def form(ruleset, campaign, seat, query=""):
    return words(Stored.of(ruleset, campaign).person(seat).page(f"do?type=be_away{query}"))


def ana_attacks_ben(**options):
    table = Table(**options)
    table.planet(2, "Ben")
    table.attack("Ana", "Ben", 2)
    return table


@pytest.mark.parametrize(
    ("naming", "says", "forfeits"),
    [
        (AppointProxy(proxy="nobody"), "No proxy is named", True),
        (AppointProxy(proxy="p3"), "The proxy is Cleo", False),
        (NameProxy("p3"), "The proxy is Cleo", False),
        (NameProxy("p1"), "The proxy is Ana", True),
    ],
)
def test_it_names_the_proxy_and_the_battles_that_are_then_forfeited(naming, says, forfeits):
    table = ana_attacks_ben()
    table.do("Ben", naming)
    for seat in ("p2", GAMESMASTER):
        text = form(table.ruleset, table.campaign, seat, "&player=p2")
        assert (says in text, FORFEIT in text) == (True, forfeits)
    table.do("Ben", BeAway())
    assert table.battle.readiness == ({"p2": False} if forfeits else {})


def test_a_proxy_who_is_away_is_no_cover_and_is_warned_before_going():
    table = ana_attacks_ben()
    table.do("Ben", AppointProxy(proxy="p3"))
    table.do("Ben", BeAway())
    assert "leaves Ben with no proxy" in form(table.ruleset, table.campaign, "p3")

    table = ana_attacks_ben()
    table.do("Ben", AppointProxy(proxy="p3"))
    table.do("Cleo", BeAway())
    text = form(table.ruleset, table.campaign, "p2")
    assert ("Cleo, is away too" in text, FORFEIT in text) == (True, True)


@pytest.mark.rule("GX-23")
def test_a_blind_gamesmaster_is_shown_neither_the_battle_nor_the_governor():
    table = ana_attacks_ben(blind="Cleo")
    table.do("Ben", NameProxy("p1"))
    text = form(table.ruleset, table.campaign, GAMESMASTER, "&player=p2")
    assert "Their games are secret" in text
    assert ("Star2" in text, "Ana" in text) == (False, False)


@pytest.mark.parametrize("key", ["convoy-war", "sea-zones", "galaxy", "hex-conquest", "sector-war"])
def test_it_names_an_open_game_in_every_ruleset(key):
    ruleset = ruleset_called(key)
    campaign = new_campaign(ruleset, "Test", ruleset.settings(), "1")
    club = BotClub(ruleset, Random(1))
    for move in join_moves(4):
        perform(ruleset, campaign, move, Dice("1"))
    while not (games := list(ruleset.fixtures(view_for(ruleset, campaign, GAMESMASTER)))):
        perform(ruleset, campaign, club.next_move(campaign), Dice("1"))
    player = games[0].players[0]
    assert plain(games[0].title) in form(ruleset, campaign, player)
    perform(ruleset, campaign, Move(player, None, AppointProxy(proxy=GAMESMASTER)), Dice("1"))
    text = form(ruleset, campaign, player)
    assert ("The proxy is the gamesmaster" in text, plain(games[0].title) in text) == (True, False)


@pytest.mark.parametrize(("proxy", "is_warned"), [("p1", True), ("p3", False)])
def test_it_warns_of_a_game_in_which_the_proxy_would_answer_for_both_sides(proxy, is_warned):
    table = ana_attacks_ben()
    table.do("Ben", AppointProxy(proxy=proxy))
    text = form(table.ruleset, table.campaign, "p2")
    assert ("for both sides: The battle at Star2 (2)" in text, "Change your proxy first" in text) == (is_warned,) * 2
