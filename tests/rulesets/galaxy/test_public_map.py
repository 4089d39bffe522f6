import pytest

from tests.rulesets.galaxy.table import Table
from tests.stored import Stored
from warroom.engine.state import GUEST, SPECTATOR
from warroom.engine.text import plain
from warroom.rulesets.galaxy import RULESET
from warroom.rulesets.galaxy.rules.orders import Move
from warroom.rulesets.galaxy.ui import star_map

pytestmark = pytest.mark.rule("GX-36")


def facts(table, name):
    view = table.view(name)
    stars = star_map.stars_for(view, view.me or "")
    return {int(star.place.id): plain(" ".join(star.facts)) for star in stars if star.facts}


def after_a_conquest(public_map):
    table = Table("Ana Ben", public_map=public_map)
    table.planet(7, "Ben", 1, "garrison", "defences")
    table.move(Ana="2 3!")
    return table


def test_everyone_sees_who_holds_each_planet_and_no_more():
    assert facts(after_a_conquest("planets"), GUEST) == {
        1: "A home world of 3 CP, held by Ana.",
        3: "A dead world of 1 CP, held by Ana.",
        7: "A dead world of 1 CP, held by Ben.",
        8: "A home world of 3 CP, held by Ben.",
    }
    assert facts(after_a_conquest("nothing"), GUEST) == {}


def test_it_may_show_fleets_but_never_their_orders():
    table = after_a_conquest("planets and fleets")
    table.buy()
    table.do("Ana", Move(("4",)))
    assert facts(table, "Ben")[3] == "A dead world of 1 CP, held by Ana. The fleet of Ana is here."
    assert (4 in facts(table, "Ben"), table.view("Ben").game.sealed_orders) == (False, {})


def test_it_corrects_what_a_player_saw_earlier():
    table = after_a_conquest("planets")
    table.planet(2, "Ben")
    assert facts(table, "Ana")[2] == "A dead world of 1 CP, held by Ben."
    table.buy()
    table.do("Ana", Move(("2",), invade=True))
    assert table.told("Ana", "It was held by Ben in turn 2.")


@pytest.mark.django_db
@pytest.mark.rule("GX-33")
def test_a_players_own_printed_map_is_their_sides():
    table = Table(sides="Ana v Ben Cleo")
    page = Stored.of(RULESET, table.campaign).person("p2").page("print?what=own-map").content.decode()
    assert ("held by Cleo" in page, "held by Ana" in page) == (True, False)


@pytest.mark.django_db
@pytest.mark.parametrize(("public_map", "is_shown"), [("planets", True), ("nothing", False)])
def test_spectators_the_big_screen_and_the_wall_map_have_it(public_map, is_shown):
    stored = Stored.of(RULESET, after_a_conquest(public_map).campaign)
    for seat, page in ((SPECTATOR, ""), (SPECTATOR, "screen"), ("p2", "print?what=wall-map")):
        person = stored.person(seat)
        answer = person.browser.get(person.home + page)
        assert (answer.status_code, "held by Ana" in answer.content.decode()) == (200, is_shown), page
