"""After any run of corrections, the lines that are not struck out tell what a replay of the corrected past tells."""

import csv
import io
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from functools import cache

import msgspec
import pytest

from tests.every_ruleset.test_earlier_formats import exported
from tests.every_ruleset.troubled import Troubled
from tests.stored import Stored
from warroom.club.corrections import Correction, Rewind
from warroom.club.moves import Move
from warroom.engine.exports import Exports
from warroom.engine.refusal import Refusal
from warroom.engine.results import BattleSettled
from warroom.engine.state import ALL_SECRETS, GAMESMASTER, PUBLIC
from warroom.history import correction_events
from warroom.history.log_changes import happening
from warroom.history.playthrough import Playthrough
from warroom.history.rewinding import CampaignRewound
from warroom.history.timeline import stretch_from
from warroom.storage import campaign_file, export_import
from warroom.storage.journal import Journal
from warroom.storage.verify import verify

pytestmark = pytest.mark.rule("CO-6")


def replayed(ruleset, history, seed):
    stretch = stretch_from(history, 1)
    playthrough = Playthrough.begin(ruleset, history, stretch, seed)
    for entry in stretch.entries:
        playthrough.lead_up_to(entry)
        with suppress(Refusal):
            playthrough.play(entry)
    return playthrough.logged


def tells_of_play(event):
    tells_of_a_correction = isinstance(event, CampaignRewound) or type(event).__module__ == correction_events.__name__
    return not event.is_clerical and not tells_of_a_correction


def happenings(lines):
    return Counter(
        (happening(each.stream, each.line), *(working.total for working in each.line.workings))
        for each in lines
        if tells_of_play(each.line.event)
    )


@cache
def corrected_campaign(ruleset):
    """A whole campaign of bots, in which at least one amendment and one rewind were made."""
    settings = ruleset.lab.settings_to_outlast(1)
    for number in range(50):
        played = Troubled(ruleset, f"corrected {number}", settings, rate=0.15, most_mishaps=20).play_out(3)
        if played.mishaps["amend"] and played.mishaps["rewind"]:
            return played
    pytest.fail("No campaign was both amended and rewound.")


def test_the_lines_that_count_are_those_of_the_corrected_past(ruleset):
    played = corrected_campaign(ruleset)
    lines = played.log.lines_after(0)
    assert any(each.struck for each in lines)
    standing = [each for each in lines if not each.struck]
    assert happenings(standing) == happenings(replayed(ruleset, played, played.seeds[played.campaign.reseeded]))


def test_a_rewind_to_the_start_leaves_only_the_clubs_business_and_can_be_taken_back(ruleset):
    played = deepcopy(corrected_campaign(ruleset), {id(ruleset): ruleset})
    last = played.last
    before = played.log.lines_after(0)
    played.command(Rewind(0, "Start again"))
    assert all(each.struck or each.line.event.is_clerical for each in played.log.lines_after(0) if each.entry <= last)
    played.command(Rewind(last, "On second thoughts"))
    assert [each for each in played.log.lines_after(0) if each.entry <= last] == before


def battles_sheet(stored):
    return list(
        csv.DictReader(io.StringIO(stored.person(GAMESMASTER).get("/sheets/battles.csv").text.lstrip("\ufeff")))
    )


def battles_replayed(stored):
    history = Journal(stored.ruleset, stored.id, stored.row.version)
    logged = replayed(stored.ruleset, history, stored.row.seed.split("\n")[-1])
    return [
        each for each in logged if each.stream in (PUBLIC, ALL_SECRETS) and isinstance(each.line.event, BattleSettled)
    ]


@pytest.mark.django_db
def test_an_old_campaign_keeps_its_words_and_its_battles_less_what_was_taken_back(ruleset):
    for file in exported(ruleset):
        stored = Stored(ruleset, export_import.store(file))
        again = export_import.file_of(stored.id)
        assert {each.key: each.line.text for each in again.log} == {each.key: each.line.text for each in file.log}
        moves = stored.moves()
        assert any(each.struck for each in again.log) == any(isinstance(move.action, Correction) for move in moves)
        # A ruleset that never said which of its lines were results had every report listed, and still has.
        if ruleset.exports.is_format_1_result is not Exports.is_format_1_result:
            assert len(battles_sheet(stored)) == len(battles_replayed(stored))


@pytest.mark.django_db
def test_an_old_campaign_can_be_rewound_and_brought_back_and_still_verifies(ruleset):
    file = min(exported(ruleset), key=lambda each: len(each.steps))
    stored = Stored(ruleset, export_import.store(file))
    last = stored.row.version
    battles = battles_sheet(stored)
    stored.play(Move(GAMESMASTER, None, Rewind(0, "Start again")))
    assert battles_sheet(stored) == []
    stored.play(Move(GAMESMASTER, None, Rewind(last, "On second thoughts")))
    assert battles_sheet(stored) == battles
    assert "is sound" in verify(campaign_file.read(msgspec.json.encode(export_import.file_of(stored.id))))
