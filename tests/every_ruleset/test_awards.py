"""The gamesmaster can give and take every currency and the score, and the books still add up."""

from collections import Counter

import pytest

from tests.stored import Stored, words
from warroom.club.awards import Award
from warroom.club.corrections import Undo
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.awarded_score import SCORE
from warroom.storage import export_import
from warroom.storage.verify import verify

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-6")]
# What each rulebook has its players count, the score first.
AWARDABLE = {
    "convoy-war": ["Victory Points", "RP"],
    "sea-zones": ["Control Points", "XP", "RP"],
    "galaxy": ["CP"],
    "hex-conquest": ["standing"],
    "sector-war": ["depots", "credits", "CP"],
    "tourney": ["glory"],
}


def holdings(session, player):
    """What the player has of everything, by its key."""
    account = getattr(session.view.game, "accounts", {}).get(player)
    held = dict(account.balances) if account else {}
    if SCORE in session.view.awardable:
        held[SCORE] = next(row.score for row in session.standings if row.player == player)
    return held


def sheet_totals(session, player):
    totals = Counter()
    for row in session.ruleset.postings(session.view, session):
        if row.player == player:
            totals[row.currency] += row.amount
    return totals


def test_everything_can_be_given_taken_and_undone(ruleset):
    stored = Stored.demo(ruleset.key, players=3)
    master = stored.person(GAMESMASTER)
    awardable = master.session.view.awardable
    assert [currency.name for currency in awardable.values()] == AWARDABLE[ruleset.key]
    before = {player: holdings(master.session, player) for player in ("p1", "p2", "p3")}

    for key in awardable:
        inputs = {"to.p2": "on", "to.p3": "on", "currency": key, "amount": "2", "reason": "Best painted"}
        assert master.send(None, "award", inputs).status_code == 303
        assert master.post(None, Award(("p3",), key, 1, "Late again", how="take")).status_code == 200
        assert master.post(None, Award(("p1",), key, 1, "A slip")).status_code == 200
        assert master.session.view.undoable == "Award"
        stored.play(Move(GAMESMASTER, None, Undo(), 1))

    session = master.session
    for player, gain in (("p1", 0), ("p2", 2), ("p3", 1)):
        held = holdings(session, player)
        assert held == {key: amount + gain for key, amount in before[player].items()}
        assert sheet_totals(session, player) == Counter({awardable[key].name: held[key] for key in held})
    assert "Best painted" in master.get("/sheets/ledger.csv").text
    assert "A slip" not in master.get("/sheets/ledger.csv").text
    assert "each: “Best painted”" in words(stored.person(SPECTATOR).page("log"))
    if session.standings:
        assert "The gamesmaster's awards" in words(master.page("standings"))
    for address in ("", "standings", "do?type=award", *(page.name for page in ruleset.interface.pages if page.title)):
        assert master.page(address).status_code == 200
    verify(export_import.file_of(stored.id))
