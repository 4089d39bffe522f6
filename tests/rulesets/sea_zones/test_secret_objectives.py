"""The shared suite compares twins while choices are sealed. Secret objectives stay secret long after that."""

import pytest
from msgspec.structs import replace

from tests.rulesets.sea_zones.table import THREE, Table
from tests.stored import Stored, everything_shown, words
from warroom.club.moves import Move
from warroom.rulesets.sea_zones import RULESET
from warroom.rulesets.sea_zones.rules.battle import GameOver
from warroom.rulesets.sea_zones.rules.choosing_objectives import ChooseSecrets
from warroom.rulesets.sea_zones.rules.reporting import Report

pytestmark = pytest.mark.django_db


@pytest.mark.rule("SZ-14")
def test_chosen_or_rolled_they_leave_no_trace_on_the_battle_sheet(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    table = Table(THREE)
    table.meet("decisive")
    table.go_to("battle", aims={"Ana": "kill_commodore capture_code_book"})
    table.do("Ben", GameOver())
    rolled = [replace(m, action=ChooseSecrets()) if m.task == "secret-1-p1" else m for m in table.moves]
    twins = [Stored.after(RULESET, moves, "seed", table.game.settings) for moves in (table.moves, rolled)]
    assert twins[0].state().game.secret_aims != twins[1].state().game.secret_aims
    tries = [Move("", "battle-1-p2", GameOver()), Move("", "report-1-p2", Report())]
    for seat in ("p2", "p3"):
        first, second = (everything_shown(twin, seat, tries) for twin in twins)
        assert "encounter?id=1" in first
        assert first == second
    sheet = words(twins[0].person("p1").page("encounter"))
    assert "Kill Commodore Secret" in sheet
    assert "starts with 5, may hold 5" in sheet
