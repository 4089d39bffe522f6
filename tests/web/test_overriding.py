"""The page on which a gamesmaster adds a ship."""

import pytest

from tests.every_ruleset.test_overrides import under_way
from tests.stored import Stored
from warroom.club.gamesmaster_actions import End
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.rulesets import ruleset_called
from warroom.storage import export_import
from warroom.storage.verify import verify

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-6")]
PAGE = "values?add=add_model"
FORM = {
    "player": "p1",
    "model.name": "Windfall",
    "model.size": "large",
    "model.points": "200",
    "model.hull": "8",
    "reason": "A prize",
    "_key": "the same form",
}


def send_form(person):
    return person.browser.post(person.home + PAGE, FORM)


def windfalls(stored):
    return [model for model in stored.state().game.fleets["p1"].models if model.name.startswith("Windfall")]


def test_a_form_sent_twice_adds_one_ship_and_the_campaign_still_verifies():
    stored = Stored.demo()
    master = stored.person(GAMESMASTER)
    assert [send_form(master).status_code for _ in range(2)] == [303, 303]
    assert len(windfalls(stored)) == 1
    assert "is sound" in verify(export_import.file_of(stored.id))


@pytest.mark.parametrize("seat", ["p1", SPECTATOR])
def test_only_a_gamesmaster_has_the_page(seat):
    stored = Stored.demo()
    person = stored.person(seat)
    assert (person.page(PAGE).status_code, send_form(person).status_code) == (403, 403)
    assert windfalls(stored) == []


def test_once_the_campaign_has_ended_values_can_be_read_but_nothing_is_offered():
    stored = Stored.demo()
    stored.play(Move(GAMESMASTER, None, End()))
    master = stored.person(GAMESMASTER)
    assert "Add a ship" not in master.page("values").text
    assert "Override it" not in master.page("values?path=accounts&path=p1&path=balances&path=rp").text
    assert "has ended" in send_form(master).text


def test_a_unit_is_offered_only_if_somebody_has_an_army_and_a_secret_one_is_added_in_secret():
    assert "Add a unit" not in Stored.demo("galaxy").person(GAMESMASTER).page("values").text

    played = under_way(ruleset_called("galaxy"))
    moves = [entry.move for entry in played.entries[1:]]
    stored = Stored.after(played.ruleset, moves, played.seed, played.settings)
    master = stored.person(GAMESMASTER)
    assert "Add a unit" in master.page("values").text
    form = {"player": "p1", "unit.name": "Windfall", "unit.points": "90", "reason": "A prize", "_key": "a unit"}
    assert master.browser.post(master.home + "values?add=add_unit", form).status_code == 303
    assert ["Windfall" in stored.person(seat).page("log").text for seat in ("p1", "p2")] == [True, False]
