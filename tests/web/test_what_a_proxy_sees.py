"""A proxy knows of their player's secret game. Whoever sits in the proxy's own seat does not."""

from datetime import date, timedelta

import pytest

from tests.rulesets.galaxy.table import Table
from tests.stored import Stored, words
from warroom.club.absence import AppointProxy
from warroom.club.club_night import Coming
from warroom.engine.state import GAMESMASTER, SPECTATOR, Night
from warroom.rulesets.galaxy.rules.diplomacy import NameProxy

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-4", "GX-19", "GX-23")]
BATTLE = "The battle at Star2 (2)"


def ana_attacks_ben(naming):
    """Ben names a proxy. Cleo's own proxy is Dev. Only Ana and Cleo are coming to the club."""
    table = Table("Ana Ben Cleo Dev")
    table.planet(2, "Ben")
    table.do("Ben", naming)
    table.do("Cleo", AppointProxy(proxy="p4"))
    table.attack("Ana", "Ben", 2)
    table.campaign.calendar.night = Night(date.today() + timedelta(days=3))
    for name in ("Ana", "Cleo"):
        table.do(name, Coming())
    return Stored.of(table.ruleset, table.campaign)


@pytest.mark.parametrize("naming", [NameProxy("p3"), AppointProxy(proxy="p3")])
def test_club_night_seats_the_proxy_for_all_who_know_of_the_game(naming):
    stored = ana_attacks_ben(naming)
    for seat, expected in {GAMESMASTER: 1, "p1": 1, "p3": 1, "p4": 0}.items():
        person = stored.person(seat)
        games = person.get("/night").json()["games"]
        assert [(game["round"], game["stand_ins"]) for game in games] == [(1, {"p2": "p3"})] * expected, seat
        assert words(person.page("night")).count("Cleo stands in for Ben") == expected, seat
    assert BATTLE not in words(stored.person(SPECTATOR).page("night"))


def test_the_game_is_kept_from_the_proxy_s_own_proxy_and_from_the_big_screen():
    stored = ana_attacks_ben(AppointProxy(proxy="p3"))
    assert BATTLE in words(stored.person("p3").page("night"))
    assert BATTLE not in words(stored.person("p3").page("screen"))
    dev = stored.person("p4")
    page = dev.page("for/p3/night")
    assert (page.status_code, BATTLE in words(page)) == (200, False)
    assert dev.session.acting_for("p3").view.game.battles == {}
