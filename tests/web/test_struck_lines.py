"""What the log, the sheets, the chronicle and the Now page show once something has been taken back (CO-6)."""

import csv
import html
import io
import re

import msgspec
import pytest

from tests.rulesets.convoy_war.table import Table
from tests.rulesets.table import SUNK
from tests.stored import everything_shown, words
from tests.wrong_results import ben_won_instead, stored_copy_of, stored_with_a_wrong_result
from warroom.club.corrections import Amend, Change, Rewind, Undo
from warroom.club.gamesmaster_actions import Announce, MoveOn
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.kit.confirmation import Confirm
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.rulesets.convoy_war.rules.repairs import Mend, Repair

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-6")]
THREE = ("Ana", "Ben", "Cleo")


def battles(person):
    return list(csv.DictReader(io.StringIO(person.get("/sheets/battles.csv").content.decode("utf-8-sig"))))


def whole_log(person):
    entries = []
    after = 0
    while after is not None:
        page = person.get(f"/log?after={after}").json()
        entries += page["entries"]
        after = page["next"]
    return entries


def card(person):
    found = re.search(r'id="changes">(.*?)</section>', person.page().text, re.S)
    return found and " ".join(re.sub("<[^>]*>", " ", found[1]).split())


def act(stored, action, seat=GAMESMASTER):
    stored.play(Move(seat, None, action))


def test_a_result_that_was_confirmed_undone_and_corrected_has_one_winner():
    table = Table().keep_journal()
    table.seal()
    table.fight(a1=0, b1=SUNK, al=1)
    table.do("Ben", Undo())
    table.do("Ben", table.report(a1=SUNK, b1=0, al=1))
    table.do("Ana", Confirm())
    watcher = stored_copy_of(table).person(SPECTATOR)
    assert [row["Winner"] for row in battles(watcher)] == ["Ben"]
    for page in ("chronicle", "keepsake", "screen"):
        assert re.findall(r"Ben ?: \w+ victory for (\w+)", words(watcher.page(page))) == ["Ben"], page
    results = [entry for entry in whole_log(watcher) if entry["type"] == "battle_settled"]
    winners = [(entry["facts"]["result"]["winners"][0]["name"], entry["struck"]) for entry in results]
    assert winners == [("Ana", "undo"), ("Ben", None)]


def test_a_corrected_battle_is_listed_once_under_its_own_turn():
    stored, amendment = stored_with_a_wrong_result()
    ana = stored.person("p1")
    before = whole_log(ana)
    act(stored, amendment)
    [row] = battles(ana)
    assert (row["Turn"], row["Players"], row["Winner"]) == ("1", "Ana, Ben", "Ben")
    assert (row["Sizes"], row["Scores"]) == ("50 v 50", "0 v 50")
    assert re.findall(r"(Turn \d) Ana v Ben: \w+ victory for (\w+)", words(ana.page("keepsake"))) == [("Turn 1", "Ben")]
    assert "victory for Ben" in words(ana.page("chronicle?at=1"))
    assert "victory for Ana" not in words(ana.page("chronicle?at=1"))

    assert "corrected some of it since" in words(ana.page("chronicle?at=1"))
    assert "corrected some of it since" not in words(ana.page("chronicle?at=0"))

    after = whole_log(ana)
    assert [{**entry, "struck": None} for entry in after[: len(before)]] == before
    [result] = [entry for entry in after[len(before) :] if entry["type"] == "battle_settled"]
    assert (result["turn"], result["corrected"]) == (1, True)


def test_the_log_puts_corrected_lines_under_no_later_turn():
    stored, amendment = stored_with_a_wrong_result()
    act(stored, amendment)
    page = stored.person("p1").page("log")
    assert re.findall(r'<h2 class="label">([^<]*)', page.text)[:2] == ["As corrected", "Turn 3"]


def test_a_result_that_is_corrected_twice_and_then_rewound_is_as_it_first_was():
    stored, amendment = stored_with_a_wrong_result()
    watcher = stored.person(SPECTATOR)
    last = stored.row.version
    act(stored, amendment)
    [change] = amendment.changes
    draw = msgspec.structs.replace(change, action=msgspec.to_builtins(Table().report(a1=SUNK, b1=SUNK)))
    act(stored, Amend((draw,), "It was a draw"))
    assert [row["Winner"] for row in battles(watcher)] == ["Draw"]
    act(stored, Rewind(last + 1, "It was not"))
    assert [row["Winner"] for row in battles(watcher)] == ["Ben"]
    act(stored, Rewind(last, "Nor that"))
    assert [row["Winner"] for row in battles(watcher)] == ["Ana"]


def test_a_rewind_that_keeps_an_amendment_does_not_tell_of_it_again():
    stored, amendment = stored_with_a_wrong_result()
    ana = stored.person("p1")
    last = stored.row.version
    act(stored, amendment)
    act(stored, Rewind(last - 1, "Too hasty"))
    assert [row["Winner"] for row in battles(ana)] == ["Ben"]
    assert [entry["struck"] for entry in whole_log(ana) if entry["type"] == "battle_settled"] == ["amend", None]
    rewind = ana.get("/changes").json()["changes"][0]
    assert "battle_settled" not in [entry["type"] for entry in rewind["gone"] + rewind["instead"]]


def test_after_a_rewind_the_log_opens_on_what_counts_with_the_rest_folded():
    table = Table(THREE)
    start = len(table.moves)
    table.do(GAMESMASTER, Announce("Bring dice"))
    table.skip_to(6)
    stored = stored_copy_of(table)
    ana = stored.person("p1")
    etag = ana.page("log")["ETag"]
    act(stored, Rewind(start, "Start again"))

    page = ana.page("log", **{"If-None-Match": etag})
    assert re.findall(r'<h2 class="label">([^<]*)', page.text) == ["Turn 1", "Setting up"]
    struck = [entry for entry in whole_log(ana) if entry["struck"]]
    assert {entry["struck"] for entry in struck} == {"rewind"}
    assert f"{len(struck)} lines taken back by a rewind" in words(page)
    assert [entry["struck"] for entry in whole_log(ana) if entry["type"] == "announced"] == [None]
    assert "Turn 6" not in words(ana.page())

    act(stored, Rewind(len(table.moves), "On second thoughts"))
    assert [entry["type"] for entry in whole_log(ana) if entry["struck"]] == ["campaign_rewound"]


def notices_on_the_way(person, address, label):
    """Follows the links with that label to the end, and lists the numbered announcements that it passes."""
    found = []
    while address:
        page = person.page(address).text
        found += map(int, re.findall(r"Notice (\d+)", page))
        link = re.search(f'href="([^"]*)">{label}', page)
        address = link and html.unescape(link[1])
    return sorted(found)


@pytest.mark.parametrize("folding", ["", "&unfolded"])
def test_older_and_newer_pages_of_the_log_meet_without_a_gap(folding):
    table = Table(THREE)
    start = len(table.moves)
    for number in range(40):
        table.do(GAMESMASTER, Announce(f"Notice {number}"))
        if number % 4 == 0:
            table.move_on()
    stored = stored_copy_of(table)
    act(stored, Rewind(start, "Too far"))
    ana = stored.person("p1")
    assert notices_on_the_way(ana, f"log?until=9999{folding}", "Older") == list(range(40))
    assert notices_on_the_way(ana, f"log?after=0{folding}", "Newer") == list(range(40))


def test_a_player_gets_one_card_of_what_went_and_what_came_until_they_put_it_away():
    table = Table(THREE, turn_rp=4)
    table.seal()
    table.fight(a1=0, b1=SUNK, al=5)
    amendment = ben_won_instead(table)
    stored = stored_copy_of(table)
    ana, cleo = stored.person("p1"), stored.person("p3")
    assert card(ana) is None
    act(stored, amendment)
    shown = card(ana)
    assert re.search(
        "This no longer happened Ana v Ben[^.]* for Ana.*This happened instead Ana v Ben[^.]* for Ben", shown
    )
    assert "Entered the wrong way round" in shown
    assert "Ana v Ben" not in card(cleo)
    assert ana.get("/records/changes/p2").json() == {"records": []}

    [link] = re.findall(r'href="\./(\?read=\d+)"', ana.page().text)
    assert ana.page(link).status_code == 303
    assert card(ana) is None
    act(stored, Rewind(len(table.moves), "It was right"))
    assert re.search("This no longer happened Ana v Ben[^.]* for Ben.*instead Ana v Ben[^.]* for Ana", card(ana))


@pytest.mark.parametrize(
    ("is_turn_over", "sentence"), [(False, "You now owe 2 RP."), (True, "Your income since has paid it off.")]
)
def test_a_card_tells_of_a_debt(is_turn_over, sentence):
    table = Table(turn_rp=4)
    table.seal()
    table.fight(al=3, ax=3, bl=1)
    # 4 saved, 4 for the turn and 2 for a decisive win pay for two repairs of 5.
    table.seal(Ana=table.orders(port="al ax"), Ben=table.orders(port="" if is_turn_over else "bl"))
    table.fight(a1=0, b1=SUNK)
    reported = len(table.moves) - 1
    table.do("Ana", Repair((Mend(table.model("al").id, 3), Mend(table.model("ax").id, 3))))
    stored = stored_copy_of(table)
    report = table.moves[reported - 1]
    lost = Change(reported, "replace", report.seat, report.task, msgspec.to_builtins(table.report(a1=SUNK, b1=0)))
    act(stored, Amend((lost, Change(len(table.moves), "allow")), "Ben won"))
    ana = stored.person("p1")
    assert ana.get("/changes").json()["debts"] == ([] if is_turn_over else ["2 RP"])
    assert f"you could no longer have paid for it. {sentence}" in card(ana)
    assert "Your debt" not in card(stored.person("p2"))


def test_a_card_asks_for_struck_orders_again_until_they_are_given():
    table = Table(THREE)
    table.do("Ana", table.orders(port="al"))
    stored = stored_copy_of(table)
    act(stored, Amend((Change(len(table.moves), "drop"),), "Sent by mistake"))
    ana, ben = stored.person("p1"), stored.person("p2")
    [changes] = ana.get("/changes").json()["changes"]
    assert ([entry["private"] for entry in changes["gone"]], changes["tasks"]) == ([True, False], ["orders-1-p1"])
    assert "What you must do Orders for turn 1" in card(ana)
    assert "Nothing that you did has changed" in card(ben)
    assert "Orders for turn 1" not in card(ben)
    ana.post(ana.session.view.asked[0].id, KeepOrders())
    assert "Orders for turn 1" not in card(ana)


@pytest.mark.rule("CO-3")
@pytest.mark.parametrize("correction", ["amend", "rewind"])
def test_striking_out_secret_orders_shows_nobody_else_what_they_were_or_how_many(correction, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    twins = []
    for ports in (["al"], ["ax", "a1", "a2"]):
        table = Table(THREE)
        table.do("Ben", KeepOrders())
        before = len(table.moves)
        for port in ports:
            table.do("Ana", table.orders(port=port))
        twins.append(stored_copy_of(table))
        drops = tuple(Change(number, "drop") for number in range(before + 1, len(table.moves) + 1))
        act(twins[-1], Amend(drops, "A slip") if correction == "amend" else Rewind(before, "A slip"))
    addresses = ("/changes", "/records/changes/p1", "/sheets/battles.csv", "log?unfolded")
    for seat in ("p1", "p2", "p3", SPECTATOR):
        first, second = (everything_shown(twin, seat, addresses=addresses) for twin in twins)
        assert (first == second) == (seat != "p1"), seat


def test_only_a_gamesmaster_is_offered_to_correct_a_result_and_only_one_that_counts():
    stored, amendment = stored_with_a_wrong_result()
    act(stored, amendment)
    master = stored.person(GAMESMASTER)
    pages = master.page("log").text + master.page("log?until=25").text
    [address] = set(re.findall(r'href="(correct\?[^"]*)"', pages))
    assert master.page("log").text.count(address) == 1
    assert master.page(address).status_code in (200, 303)
    assert "correct?" not in stored.person("p1").page("log").text


def test_the_chronicle_leaves_a_turn_that_was_played_again_once_the_rewind_is_taken_back():
    stored, _ = stored_with_a_wrong_result()
    watcher = stored.person(SPECTATOR)
    last = stored.row.version
    reported = next(number for number, move in enumerate(stored.moves(), 1) if move.action.tag() == "report")

    def scores_after_turn_1():
        return [row["score"] for row in watcher.get("/past/2").json()["standings"]]

    act(stored, Rewind(reported - 1, "Play it again"))
    act(stored, MoveOn())
    assert (stored.state().game.turn, scores_after_turn_1()) == (2, [0, 0])
    act(stored, Rewind(last, "On second thoughts"))
    assert scores_after_turn_1() == [2, 0]
