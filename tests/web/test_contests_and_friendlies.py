"""Contests and friendly games are the club's business, and touch nothing in play."""

import io

import pytest
from PIL import Image

from tests.stored import Stored, words
from warroom.club.awards import Award
from warroom.club.claims import ApproveClaim, Claim, DeclineClaim, TakeDownEntry
from warroom.club.contests import GivePoints, RemoveContest, RenameContest, StartContest
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.friendlies import RecordFriendly, TakeDownFriendly
from warroom.club.gamesmaster_actions import End, MoveOn
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.rulesets import ruleset_called
from warroom.storage import campaign_file, demos, export_import, records, tokens
from warroom.storage.models import Campaign, Channel, Notice, Picture
from warroom.storage.verify import verify

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-6")]


class Club:
    def __init__(self, stored):
        self.stored = stored
        self.master, self.ana, self.ben = (stored.person(seat) for seat in (GAMESMASTER, "p1", "p2"))

    def table(self):
        [contest] = self.ben.get("/contests").json()["contests"]
        return [(row["place"], row["name"], row["score"]) for row in contest["standings"]]

    def photos(self):
        return Picture.objects.filter(campaign=self.stored.id).count()


@pytest.fixture
def club():
    club = Club(Stored.demo(players=3))
    do(club.master, StartContest("Painting"))
    return club


def do(person, action):
    answer = person.post(None, action)
    assert answer.status_code == 200, answer.text


def refusal(person, action):
    return person.post(None, action).json()["error"]


def claim(person, colour="red", **typed):
    Image.new("RGB", (60, 40), colour).save(photo := io.BytesIO(), "PNG")
    photo.seek(0)
    fields = {"contest": "c1", "points": "3", "note": "A <b>battleship</b>", "_photo": photo, "_key": tokens.fresh()}
    return person.browser.post(f"{person.home}claim", fields | typed)


def test_a_claim_counts_once_it_is_approved_and_holds_nobody_up(club):
    before = club.stored.state().game, club.master.session.view.waiting
    assert claim(club.ana).status_code == 303
    assert club.table() == []
    assert "1 claim for points waits" in words(club.master.page())
    assert "Only the gamesmaster" in refusal(club.ana, ApproveClaim("c1-1"))

    assert club.master.send(None, "approve_claim", {"claim": "c1-1", "points": "2"}).status_code == 303
    assert "answered or withdrawn already" in refusal(club.master, ApproveClaim("c1-1"))
    do(club.master, GivePoints("c1", ("p2", "p3"), 5, "Terrain day"))
    do(club.master, GivePoints("c1", ("p3",), 3, "Left early", "take"))
    assert club.table() == [(1, "Ben", 5), (2, "Ana", 2), (2, "Cleo", 2)]
    assert (club.stored.state().game, club.master.session.view.waiting) == before
    assert "battleship" not in bytes(club.stored.row.state).decode()

    watcher = club.stored.person(SPECTATOR)
    assert "A &lt;b&gt;battleship" in watcher.page("contests").text
    for address in ("", "standings", "screen", "chronicle", "contests"):
        assert "Painting 1 Ben 5" in words(watcher.page(address)), address
    assert "Painting 1. Ben 5" in words(club.ana.page("print?what=briefings"))
    assert "Painting,2,Cleo,2,Terrain day (5); Left early (-3)" in watcher.get("/sheets/contests.csv").text


def test_without_a_contest_none_is_shown():
    ana = Stored.demo(players=2).person("p1")
    assert ["ontest" in ana.page(address).text for address in ("", "standings", "files")] == [False] * 3
    assert ana.get("/sheets/contests.csv").status_code == 404


@pytest.mark.parametrize(
    ("who", "action"),
    [("master", DeclineClaim("c1-1", "Blurred")), ("ana", TakeDownEntry("c1-1")), ("master", RemoveContest("c1"))],
)
def test_a_photo_goes_with_its_claim(club, who, action):
    claim(club.ana)
    assert club.photos() == 1
    assert "only a claim of your own" in refusal(club.ben, TakeDownEntry("c1-1"))
    do(getattr(club, who), action)
    assert club.photos() == 0
    assert "claim for points" not in words(club.master.page())


def test_an_approval_that_was_a_mistake_is_taken_down(club):
    claim(club.ana)
    do(club.master, ApproveClaim("c1-1"))
    assert (club.table(), club.photos()) == ([(1, "Ana", 3)], 1)
    do(club.master, TakeDownEntry("c1-1"))
    assert (club.table(), club.photos()) == ([], 0)


def test_bad_input_is_refused_in_a_sentence(club, monkeypatch):
    page = claim(club.ana, points="lots")
    assert "Points must be a whole number from 1 to 999" in words(page)
    assert "battleship" in page.text
    assert "no such photo" in refusal(club.ana, Claim("c1", 1, "Hull", "0" * 24))
    assert "called “Painting” already" in refusal(club.master, StartContest("painting"))
    for _ in range(5):
        do(club.ana, Claim("c1", 1, "Hull"))
    assert "You have 5 claims waiting" in refusal(club.ana, Claim("c1", 1, "Hull"))
    monkeypatch.setattr(records, "MOST_PHOTOS", 1)
    claim(club.ben, "blue")
    assert "at most 1 photos" in words(claim(club.ben, "green"))


def test_the_gamesmaster_is_told_of_a_claim_and_its_maker_of_the_answer(club):
    for seat in (GAMESMASTER, "p1", "p2"):
        Channel.objects.create(campaign_id=club.stored.id, seat=seat, service="ntfy", address="ntfy://never-sent")
    do(club.ana, Claim("c1", 1, "Hull"))
    do(club.master, DeclineClaim("c1-1", "Blurred"))
    [asked, answered] = Notice.objects.order_by("id").values_list("channel__seat", "text")
    assert (asked[0], "claims 1 point in Painting" in asked[1]) == (GAMESMASTER, True)
    assert (answered[0], "“Blurred”" in answered[1]) == ("p1", True)


def test_corrections_leave_them_be_and_a_file_carries_them(club):
    start = club.stored.row.version
    do(club.master, MoveOn())
    claim(club.ana)
    do(club.master, ApproveClaim("c1-1"))
    claim(club.ben, "blue")
    do(club.ben, RecordFriendly(("p1",), winners=("p2",)))
    do(club.master, RenameContest("c1", "Brushwork"))
    do(club.master, Amend((Change(start + 1, "drop"),), "A slip"))
    do(club.master, Rewind(start - 1, "Another slip"))

    file = campaign_file.read_stream(io.BytesIO(club.master.get("/export").getvalue()))
    assert "all check" in verify(file)
    copy = Club(Stored(club.stored.ruleset, export_import.store(file)))
    do(copy.master, ApproveClaim("c1-2"))
    assert (copy.table(), copy.photos()) == ([(1, "Ana", 3), (1, "Ben", 3)], 2)
    kept = copy.ana.get("/keepsake").getvalue().decode()
    assert (kept.count("data:image/webp"), "Brushwork" in kept, "Friendlies" in kept) == (2, True, True)


def test_an_award_is_corrected_on_its_own_form(club):
    do(club.master, Award(("p1",), "score", 2, "Best painted"))
    number = club.stored.row.version
    folder = f"instead/{number}/gamesmaster/"
    assert folder in club.master.page(f"entry?n={number}").text
    assert "Best painted" in club.master.page(f"{folder}do?task=&type=award").text
    inputs = {"to.p2": "on", "currency": "score", "amount": "2", "reason": "Best painted", "_key": tokens.fresh()}
    assert club.master.browser.post(f"{club.master.home}{folder}do", inputs | {"_type": "award"}).status_code == 303
    assert "Ben › Victory Points" in words(club.master.page("amend"))


@pytest.mark.rule("CO-1")
def test_a_friendly_is_recorded_counts_for_nothing_and_is_taken_down(club):
    before = club.stored.state()
    inputs = {"players.p1": "on", "guests": "Sam, Robin", "guest_winners": "robin", "note": "A teaching game"}
    assert club.ana.send(None, "record_friendly", inputs).status_code == 303
    do(club.master, RecordFriendly(("p1", "p2")))
    after = club.stored.state()
    assert (after.game, after.games_played, after.chapter) == (before.game, before.games_played, before.chapter)
    assert "recorded a friendly, which counts for nothing: robin beat Ana and Sam." in words(club.ben.page("log"))
    assert "robin beat Ana and Sam, in turn 1 A teaching game" in words(club.ben.page("chronicle"))
    assert "Friendly, which counts for nothing: Ana and Ben drew." in club.ben.get("/sheets/battles.csv").text

    assert "not yours to take down" in refusal(club.ben, TakeDownFriendly("1"))
    do(club.master, End())
    do(club.ben, TakeDownFriendly("2"))
    assert "drew" not in club.ben.get("/sheets/battles.csv").text + club.ben.page("chronicle").text
    assert "Always at the front" not in club.ben.get("/honours").text
    assert "A game needs two" in refusal(club.ana, RecordFriendly(("p1",), winners=("p1",)))
    assert "For a draw, name no winner" in refusal(club.ana, RecordFriendly(winners=("p1", "p2")))


def test_a_demo_has_all_three_and_its_gamesmaster_approves_the_visitor():
    ruleset = ruleset_called("convoy-war")
    join_code = demos.make_for_visitor(ruleset)
    club = Club(Stored(ruleset, Campaign.objects.get(join_code=join_code).id))
    do(club.ana, Claim("c1", 4, "A flagship"))
    assert club.table() == [(1, "Ana", 7)]
    assert "1 claim for points waits" in words(club.master.page())
    assert "Teaching a newcomer" in club.ana.get("/sheets/battles.csv").text
    assert "painted force" in club.ana.get("/sheets/ledger.csv").text


def test_the_chart_ends_on_the_standings_after_an_award():
    master = Stored.demo("hex-conquest", players=2, turns=1).person(GAMESMASTER)
    before = next(row.score for row in master.session.standings if row.player == "p1")
    do(master, Award(("p1",), "score", 500, "Painted"))
    chart = master.page("standings").text.partition("score after each turn")[2].partition("</svg>")[0]
    assert str(before + 500) in chart
