"""What stored format 1 kept in other shapes. Whole campaigns of that format are tested with every ruleset's."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.rulesets.sea_zones.table import Table
from tests.rulesets.table import SUNK
from tests.stored import Stored, words
from warroom.rulesets.sea_zones import RULESET
from warroom.rulesets.sea_zones.rules.ledger import LedgerLine
from warroom.rulesets.sea_zones.rules.service_records import ServiceLine
from warroom.rulesets.sea_zones.upgrades import path_since_format_1, to_format_2


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("", {"ends_by": ""}),
        ("when someone concedes", {"ends_by": "concession"}),
        ("after 1 turn", {"ends_by": "turns", "ends_after": 1}),
        ("after 90 minutes", {"ends_by": "minutes", "ends_after": 90}),
    ],
)
def test_what_ends_a_game_is_read_from_its_clause(clause, expected):
    game = {"fleets": {}, "applicants": {}, "encounters": {"1": {"ends_by": clause}}}
    to_format_2(game)
    assert game["encounters"]["1"] == expected


def test_a_latecomers_totals_become_an_account_too():
    fleet = {"xp_by_rule": {}, "rp_by_rule": {"SZ-1": 500, "SZ-2": -420}, "ledger_lines": 2}
    game = {"fleets": {}, "applicants": {"p3": fleet}, "encounters": {}}
    to_format_2(game)
    account = game["accounts"]["p3"]
    assert (account["balances"], account["lines"]) == ({"xp": 0, "rp": 80}, 2)


def test_an_old_override_finds_its_total():
    assert path_since_format_1(("fleets", "p1", "xp_by_rule", "SZ-33")) == ("accounts", "p1", "totals", "xp", "SZ-33")
    assert path_since_format_1(("fleets", "p1", "control")) == ("fleets", "p1", "control")


def test_old_records_keep_their_words_and_amounts():
    old = {"text": "Converted XP", "rule": "SZ-2", "at": 5, "xp": -1, "rp": 200, "xp_after": 0, "rp_after": 230}
    line = msgspec.convert(old, LedgerLine)
    assert (line.text, line.amounts, line.balances) == ("Converted XP", {"xp": -1, "rp": 200}, {"xp": 0, "rp": 230})
    assert msgspec.convert({"text": "Bought for 25 RP.", "at": 5}, ServiceLine).words() == "Bought for 25 RP."


@pytest.mark.django_db
@pytest.mark.rule("SZ-34")
@pytest.mark.parametrize(
    ("size", "fates", "has_note"),
    [("epic", {"b_ship": SUNK}, True), ("epic", {}, False), ("tactical", {"b_ship": SUNK}, False)],
)
def test_an_old_report_says_when_a_control_point_is_offered(size, fates, has_note):
    table = Table(xp=20, control_xp=99).play(fates, size)
    [report] = (record for record in table.records if record.kind == "report")
    old_report = msgspec.json.decode(report.data)
    del old_report["verdict"]["was_for_control"]
    records = [replace(report, data=msgspec.json.encode(old_report))]
    page = Stored.of(RULESET, table.campaign, records=records).person("p1").page("encounter?id=1")
    assert ("A victor is offered a Control Point" in words(page)) == has_note
