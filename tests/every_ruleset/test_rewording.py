"""No code reads a sentence back, so stored campaigns still verify and amend after every one has been reworded."""

import sys

import msgspec
import pytest

from tests.every_ruleset.test_earlier_formats import exported
from tests.every_ruleset.test_what_counts import battles_sheet, check_the_battles_sheet, corrected_campaign
from tests.stored import Stored, words
from warroom.api import routes
from warroom.club.corrections import Amend, Change
from warroom.club.powers import POWERS
from warroom.engine.dice import Dice
from warroom.engine.events import event_types
from warroom.engine.state import GAMESMASTER
from warroom.engine.working import Term, Working
from warroom.history.timeline import is_play, stretch_from
from warroom.storage import campaign_file, export_import, log, read_cache, state_cache
from warroom.storage.journal import Journal
from warroom.storage.verify import verify
from warroom.web import log_lines

pytestmark = pytest.mark.django_db
NEW_WORDS = "Quite other words"


def forget_what_was_worded():
    """Does what restarting an updated Warroom would."""
    for cached in (log.read_line, read_cache.last_lines, log_lines._draw, routes._encoded_entry):
        cached.cache_clear()
    state_cache._campaigns.clear()
    state_cache._bytes = 0


@pytest.fixture
def reword(monkeypatch, ruleset):
    """Gives a function that makes every event, working, die and action read the same, and unlike anything before."""

    def working(*arguments, **named):
        return msgspec.structs.replace(Working(*arguments, **named), title=NEW_WORDS)

    def term(*arguments, **named):
        return msgspec.structs.replace(Term(*arguments, **named), label=NEW_WORDS, value=NEW_WORDS)

    def roll(dice, purpose, sides=6, label="", *, old_roll=Dice.roll):
        return old_roll(dice, purpose, sides, label and NEW_WORDS)

    def apply():
        for event in event_types():
            monkeypatch.setattr(event, "words", lambda self: NEW_WORDS)
        for action in (*ruleset.actions, *POWERS):
            monkeypatch.setattr(action, "label", NEW_WORDS)
        monkeypatch.setattr(Dice, "roll", roll)
        for name, module in list(sys.modules.items()):
            if name.startswith((ruleset.package, "warroom.kit", "warroom.club")):
                for declared, reworded in ((Working, working), (Term, term)):
                    if getattr(module, declared.__name__, None) is declared:
                        monkeypatch.setattr(module, declared.__name__, reworded)
        forget_what_was_worded()

    yield apply
    forget_what_was_worded()


def strike_out_an_old_entry(stored):
    """Strikes out an entry near the end of the campaign, with whatever is proposed for the later ones."""
    entries = stretch_from(Journal(stored.ruleset, stored.id, stored.row.version), 1).entries
    entry = next(each for each in entries[-40:] if each.move.task and is_play(each.move))
    master = stored.person(GAMESMASTER)
    changes = [Change(entry.number, "drop")]
    preview = master.post(None, Amend(tuple(changes), "Wrong"), query="?preview=true")
    assert preview.status_code == 200, preview.text
    changes += [msgspec.convert(each["proposed"], Change) for each in preview.json()["review"]["conflicts"]]
    saved = master.post(None, Amend(tuple(changes), "Wrong"))
    assert saved.status_code == 200, saved.text


def verdict_on(stored):
    return verify(campaign_file.read(msgspec.json.encode(export_import.file_of(stored.id))))


def facts_of_battles(stored):
    return [{**row, "Result": "", "Figures": ""} for row in battles_sheet(stored)]


@pytest.mark.rule("CO-6")
def test_a_campaign_with_corrections_verifies_and_amends_in_other_words(ruleset, reword):
    played = corrected_campaign(ruleset)
    stored = Stored.after(ruleset, [entry.move for entry in played.entries[1:]], played.seed, played.settings)
    check_the_battles_sheet(stored)
    battles = facts_of_battles(stored)

    reword()
    master = stored.person(GAMESMASTER)
    assert {entry["text"] for entry in master.get("/log").json()["entries"]} == {NEW_WORDS}
    assert NEW_WORDS in words(master.page("log"))
    assert facts_of_battles(stored) == battles
    strike_out_an_old_entry(stored)
    assert "is sound" in verdict_on(stored)


@pytest.mark.rule("CO-6")
def test_a_campaign_of_format_1_verifies_and_amends_in_other_words(ruleset, reword):
    reword()
    for file in exported(ruleset):
        stored = Stored(ruleset, export_import.store(file))
        strike_out_an_old_entry(stored)
        assert "is sound" in verdict_on(stored)
        assert stored.person(GAMESMASTER).get("/log").json()["entries"][0]["text"] != NEW_WORDS
