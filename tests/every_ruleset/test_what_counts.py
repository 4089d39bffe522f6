"""After any run of corrections, the lines that are not struck out tell what a replay of the corrected past tells."""

import csv
import io
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from functools import cache

import pytest

from tests.every_ruleset.test_earlier_formats import exported
from tests.every_ruleset.troubled import Troubled
from tests.stored import Stored
from warroom.club.corrections import Amend, Change, Correction, Rewind
from warroom.club.moves import Move
from warroom.engine.exports import Exports
from warroom.engine.refusal import Refusal
from warroom.engine.results import BattleSettled
from warroom.engine.state import ALL_SECRETS, GAMESMASTER, PUBLIC
from warroom.history import correction_events
from warroom.history.log_changes import happening
from warroom.history.playthrough import Playthrough
from warroom.history.rewinding import CampaignRewound
from warroom.history.timeline import is_play, stretch_from
from warroom.storage import export_import
from warroom.storage.journal import Journal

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


def test_every_game_that_was_played_has_one_result_that_counts(ruleset):
    played = corrected_campaign(ruleset)
    battles = battles_among(each for each in played.log.lines_after(0) if not each.struck)
    players = Counter(player.id for settled in battles for side in settled.result.sides for player in side.players)
    # A game that was conceded has a result, but does not count as played.
    assert players >= Counter(played.campaign.games_played)
    assert len(battles) == len({settled.battle for settled in battles})


def battles_among(lines):
    """Lists each battle once, though a secret one is in the stream of each of its readers too."""
    events = (each.line.event for each in lines if each.stream in (PUBLIC, ALL_SECRETS))
    return [event for event in events if isinstance(event, BattleSettled)]


def battles_sheet(stored):
    sheet = stored.person(GAMESMASTER).get("/sheets/battles.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(sheet)))


def replay_of(stored):
    history = Journal(stored.ruleset, stored.id, stored.row.version)
    return replayed(stored.ruleset, history, stored.row.seed.split("\n")[-1])


def check_the_battles_sheet(stored):
    """Its rows are the battles of the corrected past, each under its own turn."""
    turns = sorted(settled.result.turn for settled in battles_among(replay_of(stored)))
    # In format 1, a ruleset that never said which of its lines were results had every report listed, and still has.
    if stored.ruleset.exports.is_format_1_result is not Exports.is_format_1_result:
        assert [int(row["Turn"] or 0) for row in battles_sheet(stored)] == turns


def strike_out_the_last_battle(stored):
    """Strikes out the entry that settled it, and all that followed. Gives its event."""
    moves = stored.moves()
    settled = (each for each in reversed(replay_of(stored)) if isinstance(each.line.event, BattleSettled))
    battle = next(each for each in settled if is_play(moves[each.origin - 1]))
    stored.play(Move(GAMESMASTER, None, Amend((Change(battle.origin, "stop"),), "Wrong")))
    return battle.line.event


def check_that_its_players_are_told(stored, settled):
    # A departure outlasts an amendment, and may have accepted the same report again.
    is_gone = settled not in battles_among(replay_of(stored))
    players = {player.id for side in settled.result.sides for player in side.players}
    for player in players.intersection(stored.state().present):
        [changes] = stored.person(player).session.changes().values()
        assert (settled in [line.event for line in changes.gone]) == is_gone


@pytest.mark.django_db
def test_an_old_campaign_keeps_its_words_and_its_battles_less_what_is_taken_back(ruleset):
    for file in exported(ruleset):
        stored = Stored(ruleset, export_import.store(file))
        lines = export_import.file_of(stored.id).log
        assert {each.key: each.line.text for each in lines} == {each.key: each.line.text for each in file.log}
        assert any(each.struck for each in lines) == any(isinstance(move.action, Correction) for move in stored.moves())
        check_the_battles_sheet(stored)

        last = stored.row.version
        battles = battles_sheet(stored)
        settled = strike_out_the_last_battle(stored)
        check_the_battles_sheet(stored)
        check_that_its_players_are_told(stored, settled)

        stored.play(Move(GAMESMASTER, None, Rewind(0, "Start again")))
        assert battles_sheet(stored) == []
        stored.play(Move(GAMESMASTER, None, Rewind(last, "On second thoughts")))
        assert battles_sheet(stored) == battles
