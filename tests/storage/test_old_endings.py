"""An earlier Warroom ended a campaign on its standings as they stood, and left its open games alone."""

from pathlib import Path

import pytest

from tests.stored import Stored, words
from warroom.club.corrections import Amend, Change
from warroom.engine.state import GAMESMASTER
from warroom.rulesets import ruleset_called
from warroom.storage import campaign_file, export_import

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-5", "CO-6")]
# Ben has reported Ana's decisive victory, and the gamesmaster ended the campaign before she confirmed it.
EXPORT = Path(__file__).with_name("ended_with_a_report_open.json")


@pytest.fixture
def ended():
    return Stored(ruleset_called("convoy-war"), export_import.store(campaign_file.read_path(EXPORT)))


def scores(master):
    return {row["name"]: row["score"] for row in master.get().json()["standings"]}


def test_it_still_verifies_as_it_ended(ended):
    master = ended.person(GAMESMASTER)
    assert scores(master) == {"Ana": 0, "Ben": 0}
    assert "is sound" in words(master.page("verify"))


def test_it_can_be_amended_and_then_ends_by_the_present_rules(ended):
    master = ended.person(GAMESMASTER)
    number, move = next((number, move) for number, move in enumerate(ended.moves(), 1) if move.task == "orders-1-p1")
    change = Change(number, "replace", move.seat, move.task, {"type": "keep_orders"})
    assert master.post(None, Amend((change,), "The usual orders")).status_code == 200
    assert scores(master) == {"Ana": 2, "Ben": 0}
    assert "is sound" in words(master.page("verify"))
