"""Whatever goes in can be taken out: as one file, as spreadsheets, and on paper."""

import io
import json

import msgspec
import pytest
from openpyxl import load_workbook

from tests.every_ruleset.games import seats_in, whole_games
from tests.stored import Stored, everything_shown
from warroom.engine.state import GAMESMASTER
from warroom.storage import campaign_file, export_import, journal
from warroom.storage.verify import verify
from warroom.web.printouts import PRINTOUTS

pytestmark = pytest.mark.django_db


@pytest.fixture
def stored(ruleset):
    """Part-way through, with a report on its way."""
    game = whole_games(ruleset)[1]
    reports = [index for index, move in enumerate(game.moves) if move.action.tag() == "report"]
    return Stored.after(ruleset, game.moves[: reports[len(reports) // 4]], game.seed)


def test_export_then_import_gives_every_seat_the_same_and_verifies(stored, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    # As if someone had laid it out for reading.
    sent = campaign_file.read(json.dumps(stored.person(GAMESMASTER).page("export").json(), indent=1).encode())
    assert "all check" in verify(sent)
    twin = Stored(stored.ruleset, export_import.store(sent))
    for seat in seats_in(stored.state()):
        assert everything_shown(twin, seat) == everything_shown(stored, seat)
    assert journal.position(stored.ruleset, twin.id, 7) == journal.position(stored.ruleset, stored.id, 7)
    assert twin.person(GAMESMASTER).post(None, {"type": "move_on"}).status_code == 200
    assert "all check" in verify(campaign_file.read(msgspec.json.encode(export_import.file_of(twin.id))))


def test_every_sheet_and_printout_opens_for_every_seat(stored):
    for seat in seats_in(stored.state()):
        person = stored.person(seat)
        book = load_workbook(io.BytesIO(person.page("sheets/all.xlsx").content))
        assert book.sheetnames == ["Rosters", "Standings", "Ledger", "Battles"]
        assert book["Standings"].max_row == 1 + len(person.session.standings)
        assert person.get("/sheets/battles.csv").content.count(b"\n") == book["Battles"].max_row
        assert book["Battles"].max_row > 1 or seat != GAMESMASTER
        for what in PRINTOUTS:
            assert person.page(f"print?what={what}").status_code == (
                404 if what == "calendar" or ("map" in what and not stored.ruleset.exports.map) else 200
            )


def test_the_wall_map_is_the_same_whoever_prints_it(stored):
    pages = [stored.person(seat).page("print?what=wall-map").text for seat in seats_in(stored.state())]
    assert len({page.partition("<main")[2] for page in pages if "<svg" in page}) == bool(stored.ruleset.exports.map)


def test_the_battles_sheet_has_a_row_for_each_result_that_stood(ruleset):
    game = whole_games(ruleset)[1]
    confirmed = {move.task.rpartition("-")[0] for move in game.moves if move.action.tag() == "confirm"}
    sheet = Stored.after(ruleset, game.moves, game.seed).person(GAMESMASTER).get("/sheets/battles.csv")
    assert sheet.content.count(b"\n") - 1 >= len(confirmed) > 0
