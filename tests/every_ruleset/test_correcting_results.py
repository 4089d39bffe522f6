"""Every result can be corrected from the log, and an amendment never proposes what cannot be saved."""

import msgspec
import pytest

from tests.every_ruleset.test_earlier_formats import exported
from tests.every_ruleset.troubled import Troubled
from tests.stored import Stored, words
from warroom.club.corrections import CorrectResult
from warroom.engine.results import BattleSettled
from warroom.engine.state import GAMESMASTER, PUBLIC
from warroom.history.settled_battles import find_settled
from warroom.storage import export_import
from warroom.storage.verify import verify

pytestmark = [pytest.mark.rule("CO-6"), pytest.mark.django_db]


def standings_of(person):
    return person.get().json()["standings"]


def test_entering_a_result_again_as_it_was_changes_nothing_and_verifies(ruleset):
    played = Troubled(ruleset, "results", most_mishaps=0).play_out(3)
    stored = Stored.after(ruleset, [entry.move for entry in played.entries[1:]], played.seed)
    master = stored.person(GAMESMASTER)
    before = standings_of(master)
    battles = [result.line.event.battle for result in master.session.results()]
    found = (find_settled(ruleset, played, played.seed, battle, sees_all=True) for battle in battles)
    battle = next(each for each in found if each.last_report)
    assert isinstance(battle.line.event, BattleSettled)

    assert "See what would change" in words(master.page(f"correct?battle={battle.line.event.battle}"))
    report = msgspec.to_builtins(battle.last_report.action)
    correction = CorrectResult(battle=battle.line.event.battle, report=report, reason="The same")
    assert master.post(None, correction, query="?preview=true").json()["review"]["conflicts"] == []
    assert master.post(None, correction).status_code == 200
    assert standings_of(master) == before
    assert "is sound" in verify(export_import.file_of(stored.id))


def test_a_result_stored_in_format_1_opens_its_form(ruleset):
    master = Stored(ruleset, export_import.store(exported(ruleset)[0])).person(GAMESMASTER)
    last = master.session.results()[-1]
    page = master.browser.get(f"{master.home}correct?line={last.position}", follow=True)
    # A secret result is corrected through the journal, since the public log has no line for it.
    assert ("See what would change" in words(page)) == (last.stream == PUBLIC)
