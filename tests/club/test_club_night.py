"""Who is proposed for the place of a player who is not coming."""

from datetime import date

import pytest

from tests.rulesets.convoy_war.table import Table
from warroom.club.absence import AppointProxy, BeAway
from warroom.club.club_night import CallNight, Coming, NotComing, programme_for
from warroom.engine.state import GAMESMASTER, GUEST

pytestmark = pytest.mark.rule("CO-4")


def two_games():
    table = Table(("Ana", "Ben", "Cleo", "Dev"))
    table.seal()
    table.do(GAMESMASTER, CallNight(date(1970, 1, 8)))
    return table, *(battle.paired for battle in table.game.battles.values())


def table_of(table, sides):
    view = table.view(GUEST)
    tables = programme_for(view, table.ruleset, view.calendar.night, table.ruleset.fixtures(view)).tables
    return next(each for each in tables if each.fixture.players == sides)


def test_two_proxies_play_a_game_that_neither_player_comes_to():
    table, absent, proxies = two_games()
    for player, proxy in zip(absent, proxies, strict=True):
        table.do(player, AppointProxy(proxy=proxy))
        table.do(proxy, Coming())
    game = table_of(table, absent)
    assert (game.round, game.stand_ins) == (2, dict(zip(absent, proxies, strict=True)))


def test_a_gamesmaster_who_is_proxy_stands_in():
    table, (there, absent), _ = two_games()
    table.do(there, Coming())
    table.do(absent, AppointProxy(proxy=GAMESMASTER))
    assert table_of(table, (there, absent)).stand_ins == {absent: GAMESMASTER}


def test_word_is_awaited_from_the_player_then_from_their_proxy_and_only_then_is_a_stand_in_needed():
    table, (there, absent), (proxy, _) = two_games()
    table.do(there, Coming())
    table.do(absent, AppointProxy(proxy=proxy))
    assert table_of(table, (there, absent)).missing == {absent: absent}
    table.do(absent, BeAway())
    assert table_of(table, (there, absent)).missing == {absent: proxy}
    table.do(proxy, NotComing())
    assert table_of(table, (there, absent)).missing == {absent: ""}
