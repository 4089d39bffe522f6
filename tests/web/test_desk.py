"""The desk's pages and calls, other seats, spectators and the chronicle."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import ExifTags, Image

from tests.rulesets.convoy_war.table import Table
from tests.rulesets.table import SUNK
from tests.stored import Person, Stored, words
from warroom.club.absence import AppointProxy
from warroom.club.corrections import Amend, Change, Rewind
from warroom.club.deputies import DismissDeputy, InviteDeputy
from warroom.club.gamesmaster_actions import Announce, End, MoveOn
from warroom.club.members import Remove
from warroom.club.stories import Tell, Untell
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.storage import tokens
from warroom.storage.models import Picture

pytestmark = pytest.mark.django_db


def fought():
    """Ana wins turn 1, and Ben turn 2."""
    table = Table(("Ana", "Ben"))
    for fates in ({"a1": 0, "b1": SUNK}, {"a2": SUNK, "b2": 0}):
        table.seal()
        table.fight(**fates)
    return Stored.after(table.ruleset, table.moves)


def scores(person, path=""):
    return {row["name"]: row["score"] for row in person.get(path).json()["standings"]}


def test_a_program_finds_an_entry_previews_an_amendment_and_saves_it():
    master = fought().person(GAMESMASTER)
    [report] = master.get("/journal?words=ana+report+result+turn+1").json()["entries"]
    wrong = Change(
        report["number"],
        "replace",
        "p1",
        report["task"],
        report["action"] | {"fielded": [{"model": "p1m1"}, {"model": "p2m1"}]},
    )
    review = master.post(None, Amend((wrong,), "Nothing sank"), query="?preview=true").json()["review"]
    assert {"name": "Ana › Victory Points", "before": "2", "after": "0"} in review["differences"]
    assert (review["conflicts"], scores(master)) == ([], {"Ana": 2, "Ben": 2})
    assert master.post(None, Amend((wrong,), "Nothing sank")).status_code == 200
    assert master.get("/scores").json()["turns"] == {
        "0": {"p1": 0, "p2": 0},
        "1": {"p1": 0, "p2": 0},
        "2": {"p1": 0, "p2": 2},
    }
    assert re.search("Ana v Ben: a draw[^.]*. Turn 1, as corrected", words(master.page("log")))
    # The chronicle keeps what was known then.
    assert scores(master, "/past/2") == {"Ana": 2, "Ben": 0}


def test_a_rewind_and_its_reversal_bring_back_the_records_too():
    stored = fought()
    master, last = stored.person(GAMESMASTER), stored.row.version
    before = [master.get(path).json() for path in ("/scores", "/records/roster/p1")]
    (
        master.post(None, Tell("A tale")),
        master.post(None, Rewind(5, "Oops")),
        master.post(None, MoveOn()),
        master.post(None, MoveOn()),
    )
    assert master.get("/scores").json()["turns"]["1"] == {"p1": 0, "p2": 0}
    master.post(None, Rewind(last, "Back"))
    assert [master.get(path).json() for path in ("/scores", "/records/roster/p1")] == before
    assert "A tale" in words(master.page("chronicle"))


def test_an_amendment_is_not_saved_if_the_campaign_has_moved_since_its_review():
    stored = fought()
    master, seen = stored.person(GAMESMASTER), stored.row.version
    master.browser.post(f"{master.home}amend", {"entry": seen, "how": "drop"})
    stored.person("p1").post("orders-3-p1", KeepOrders())
    answer = master.browser.post(
        f"{master.home}amend", {"reason": "My long reason", "seen": seen, "_key": tokens.fresh()}
    )
    assert (answer.status_code, "My long reason" in answer.text, stored.row.version) == (409, True, seen + 1)


def test_a_value_is_found_by_its_words_and_overridden_through_its_form():
    master = fought().person(GAMESMASTER)
    [found] = master.get("/values?words=ben+bx+hull+left").json()
    page = master.page("values?" + "&".join(f"path={part}" for part in found["path"]))
    inputs = dict(re.findall(r'name="(path\.\d|how)" value="(\w+)"', page.text)) | {"value": "4", "reason": "A mine"}
    assert master.send(None, "override", inputs).status_code == 303
    assert master.get("/values?words=ben+bx+hull+left").json()[0]["shown"] == "4"


@pytest.mark.rule("CO-4")
def test_a_removed_player_s_link_stops_working_and_a_deputy_s_when_stood_down():
    stored = Stored.demo()
    master, ana = stored.person(GAMESMASTER), stored.person("p1")
    deputy = Person(stored.id, master.post(None, InviteDeputy("Max")).json()["token"])
    assert deputy.post(None, Remove("p1")).status_code == deputy.page("desk").status_code == 200
    master.post(None, DismissDeputy())
    assert [each.status_code for each in (ana.get(), ana.page(), deputy.get())] == [401] * 3
    removed = stored.row.version
    master.post(None, Rewind(removed - 2, "Have her back"))
    again = stored.person("p1")
    master.post(None, Rewind(removed, "No, she did leave"))
    assert again.get().status_code == 401


@pytest.mark.rule("CO-4")
def test_only_a_proxy_sits_in_another_s_seat_and_gets_none_of_its_keys():
    stored = Stored.demo()
    ana, ben, cleo = map(stored.person, ("p1", "p2", "p3"))
    ana.post(None, AppointProxy(proxy="p2"))
    assert [each.page("for/p1/").status_code for each in (ben, cleo)] == [200, 403]
    assert [ben.page(f"for/p1/{page}").status_code for page in ("seat", "notices", "desk", "story")] == [403] * 4
    assert ben.post("orders-1-p1", KeepOrders(), query="?for=p1").status_code == 200
    assert (
        cleo.get("?for=p1").status_code == ben.post(None, AppointProxy(proxy="p3"), query="?for=p1").status_code == 403
    )
    assert "Ben entered that for Ana, as their proxy." in words(cleo.page("log"))


def test_a_spectator_can_only_watch_even_after_the_end_and_until_the_link_is_replaced():
    stored = Stored.demo("galaxy", turns=3)
    master, watcher = stored.person(GAMESMASTER), stored.person(SPECTATOR)
    master.post(None, End())
    assert {page.status_code for page in watcher.crawl().values()} == {200}
    assert (
        watcher.get().json()["view"]["game"]["fleets"]
        == watcher.get("/past/2?lift_fog=true").json()["view"]["game"]["fleets"]
        == {}
    )
    assert [watcher.get(path).status_code for path in ("/export", "/invitation", "/journal")] == [403] * 3
    assert watcher.post(None, Announce("Boo")).status_code == watcher.post(None, Tell("Boo")).status_code == 403
    assert stored.row.join_code not in "".join(page.text for page in watcher.crawl().values())
    master.program.delete(f"{master.api_home}/spectator-link")
    assert (watcher.page().status_code, watcher.get().status_code) == (404, 401)


@pytest.mark.rule("GX-23")
def test_the_past_is_as_i_knew_it_until_the_end_lifts_the_fog_and_the_big_screen_is_always_public():
    stored = Stored.demo("galaxy", turns=3)
    master, ana = stored.person(GAMESMASTER), stored.person("p1")

    def fleets(path):
        return list(ana.get(path).json()["view"]["game"]["fleets"])

    def screen(person):
        return re.sub(r'data-version="\w+"', "", person.page("screen").text)

    assert (fleets("/past/2?lift_fog=true"), ana.get("/past/2").json()["turn"]) == (["p1"], 2)
    assert screen(master) == screen(ana) == screen(stored.person(SPECTATOR))
    master.post(None, End())
    lifted, mine = (ana.page(f"chronicle?at=1&fog={fog}").text.count("unknown") for fog in ("lifted", "mine"))
    assert lifted < mine
    assert (fleets("/past/2"), fleets("/past/2?lift_fog=true")) == (["p1"], ["p1", "p2", "p3", "p4"])


def photo_with_a_place():
    tags, sent = Image.Exif(), io.BytesIO()
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    Image.new("RGB", (3000, 2000), "navy").save(sent, "JPEG", exif=tags, xmp=b"<x>Elm Street</x>")
    return SimpleUploadedFile("table.jpg", sent.getvalue())


def test_a_story_s_photo_loses_its_location_and_goes_when_the_story_does():
    stored = fought()
    ana, ben = stored.person("p1"), stored.person("p2")
    told = {"title": "<b>Gale</b>", "text": "One.\r\n\r\nTwo.", "_photo": photo_with_a_place(), "_key": tokens.fresh()}
    assert ana.browser.post(f"{ana.home}story", told).status_code == 303
    page = ben.page("chronicle").text
    assert "<h2>&lt;b&gt;Gale&lt;/b&gt;</h2>" in page
    assert "<p>One.</p><p>Two.</p>" in page
    kept = ben.page(re.search(r'src="(pictures/\w+)"', page)[1]).content
    picture = Image.open(io.BytesIO(kept))
    assert (picture.size, dict(picture.getexif()), b"Elm" in kept) == ((1400, 933), {}, False)
    assert ben.post(None, Untell("1")).status_code == ben.post(None, Tell("Gone", picture="0" * 24)).status_code == 422
    ana.post(None, Untell("1"))
    assert ("Gale" in ben.page("chronicle").text, Picture.objects.count()) == (False, 0)


def test_honours_follow_from_the_campaign_and_the_keepsake_needs_nothing_else():
    stored = fought()
    master, ana = stored.person(GAMESMASTER), stored.person("p1")
    ana.browser.post(f"{ana.home}story", {"title": "Gale", "_photo": photo_with_a_place(), "_key": tokens.fresh()})
    ana.post("orders-3-p1", KeepOrders()), master.post(None, MoveOn()), master.post(None, End())
    honours = {each["title"]: each["players"] for each in ana.get("/honours").json()["honours"]}
    assert honours == {
        "Victory": ["p1", "p2"],
        "Longest in the lead": ["p1"],
        "The comeback": ["p2"],
        "The chronicler": ["p1"],
        "Never late": ["p1"],
    }
    file = ana.page("keepsake").text
    assert (file.count("<template>"), 'src="data:image/webp' in file) == (4, True)
    assert not re.findall(r'(?:src=|<link |url\()(?!"?data:|#)', file)


def test_the_desk_points_out_who_keeps_being_passed_over_and_players_see_their_default():
    stored = Stored.demo(players=2)
    master, ana = stored.person(GAMESMASTER), stored.person("p1")
    assert "With no answer when the gamesmaster moves on: every model goes on Battle." in words(ana.page())
    for turn in (1, 2):
        ana.post(f"orders-{turn}-p1", KeepOrders()), master.post(None, MoveOn()), master.post(None, MoveOn())
    assert "Gone quiet Ben Passed over 2 times running" in words(master.page())
    assert [Client().get(f"{ana.home}journal").status_code, ana.page("journal").status_code] == [401, 403]
