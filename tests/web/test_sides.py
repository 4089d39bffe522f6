"""Sides on the pages, in the API and in their chats. Ana and Ben are the Crown, and Cleo and Dev the Rebels."""

import html
import json
import re

import pytest
from django.test import Client

from tests.club.test_sides import lobby, two_a_side
from tests.storage.test_notices import chat, connect
from tests.stored import Stored, everything_shown, words
from warroom.club.corrections import Rewind
from warroom.club.gamesmaster_actions import End, MoveOn
from warroom.club.moves import Move
from warroom.club.side_notes import AddNote, TakeDownNote
from warroom.club.sides import DealSides, DropSides, RestyleSide
from warroom.engine.dice import Dice
from warroom.engine.move_context import MoveContext
from warroom.engine.sides import BADGES, COLOURS
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.formats.rulebooks import rulebook_of
from warroom.kit.lobby import CampaignBegan, Start
from warroom.rulesets import ruleset_called
from warroom.rulesets.convoy_war.rules.orders import KeepOrders
from warroom.storage import campaign_file, notices, seats, tokens
from warroom.storage.models import Campaign
from warroom.storage.verify import verify
from warroom.web import assets

pytestmark = [pytest.mark.django_db, pytest.mark.rule("CO-7")]
__all__ = ["chat"]


def stored_from(table, *, gamesmaster_plays_ana=False):
    moves = list(table.moves)
    if gamesmaster_plays_ana:
        moves[0] = Move(GAMESMASTER, None, moves[0].action)
    return Stored.after(table.ruleset, moves)


def colours_on(page):
    """Gives the colour that the page's sheet has for each selector."""
    address = html.unescape(re.search(r'href="(/sides\.css[^"]*)"', page.text)[1])
    return dict(re.findall(r":root (\S+) \{ color: var\(--([\w-]+)\)", Client().get(address).text))


def test_allies_get_different_shades_of_their_sides_colours_on_every_kind_of_page():
    stored = stored_from(two_a_side())
    stored.play(Move(GAMESMASTER, None, RestyleSide("s2", "Rebels", "gold", "sun")))
    crown = {".side1": "blue-0", ".c0.s0": "blue-0", ".c1.s1": "blue-1"}
    rebels = {".side2": "gold-0", ".c2.s2": "gold-0", ".c3.s3": "gold-1"}
    ana = stored.person("p1")
    for page in (ana.page("log"), ana.page("print?what=rosters"), stored.person(SPECTATOR).page("screen")):
        assert colours_on(page) == crown | rebels
    assert ":root .c3.s3 { color: var(--gold-1)" in ana.page("keepsake").getvalue().decode()
    assert Client().get("/sides.css?of=1.blue.}body{x-9.red.sun.1").text == ""


def test_every_family_of_colours_and_every_badge_is_drawn():
    styles = (assets.FOLDER / "parts.css").read_text()
    for colours in COLOURS:
        sheet = Client().get(f"/sides.css?of=1.{colours}.sun.0.1.2.3.4").text
        shades = set(re.findall(r"color: var\((--\w+-\d)\)", sheet))
        assert len(shades) == 4
        assert all(f"{shade}: #" in styles for shade in shades)
    assert all(f"--{badge}: polygon" in styles for badge in BADGES)


def test_joining_with_a_side_does_both_or_neither():
    stored = stored_from(lobby(Crown="Ana", Rebels=""))
    address = f"/join/{stored.row.join_code}"
    refused = Client().post(address, {"name": "Eve", "_side": "s5", "_key": tokens.fresh()})
    assert "There is no such side" in refused.text
    assert 'value="Eve"' in refused.text
    form = {"name": "Eve", "_side": "s2", "_key": tokens.fresh()}
    assert [Client().post(address, form).status_code for _ in range(2)] == [303, 303]
    campaign = stored.state()
    assert (len(campaign.players), campaign.game.sides.with_id("s2").members) == (5, ("p5",))


def test_the_api_the_sheets_and_the_digest_put_sides_first():
    table = lobby(Crown="Ana Ben Cleo", Rebels="Dev")
    table.do(GAMESMASTER, Start())
    ana = stored_from(table).person("p1")
    sides = ana.get().json()["sides"]
    found = [(side["name"], side["members"], side["place"], side["score"], side["is_mean"]) for side in sides]
    assert found == [("Crown", ["p1", "p2", "p3"], 1, 0, True), ("Rebels", ["p4"], 1, 0, True)]
    rows = [line.split(",")[:3] for line in ana.get("/sheets/standings.csv").getvalue().decode().splitlines()[1:4]]
    assert rows == [["Crown", "1", ""], ["Rebels", "1", ""], ["Crown", "1", "Ana"]]
    assert "as means: Crown 0/2000, Rebels 0/2000." in ana.get("/digest").json()["text"]


def test_only_allies_open_their_page():
    stored = stored_from(two_a_side())
    ana, ben = stored.person("p1"), stored.person("p2")
    ana.post(None, AddNote("<b>Raid</b> Cleo"))
    ana.post("orders-1-p1", KeepOrders())
    page = ben.page("allies")
    assert "&lt;b&gt;Raid&lt;/b&gt; Cleo" in page.text
    assert "Ana Up to date Ben Orders for turn 1 Awaited" in words(page)
    [sealed] = [line for line in ana.get("/log").json()["entries"] if line["private"]][1:]
    assert sealed["text"] in words(page)
    assert "Raid" in stored.person(GAMESMASTER).page("allies").text
    assert stored.person(SPECTATOR).page("allies").status_code == 403
    assert Stored.demo(players=2).person("p1").page("allies").status_code == 404


@pytest.mark.parametrize("seat", [GAMESMASTER, SPECTATOR])
def test_a_sides_notes_and_chat_leave_no_trace_for_a_foe_who_is_gamesmaster_or_a_spectator(seat):
    quiet, busy = (stored_from(two_a_side(), gamesmaster_plays_ana=True) for _ in range(2))
    connect(busy.person("p3"), "side", "rebels")
    for action in (AddNote("Raid Ana"), AddNote("No, Ben")):
        busy.play(Move("p3", None, action))
    note = busy.state().notes[0].id
    busy.play(Move("p4", None, TakeDownNote(note)))
    shown = []
    for stored in (quiet, busy):
        stored.play(Move("p2", None, AddNote("Ours")))
        shown.append(everything_shown(stored, seat, [Move(seat, None, TakeDownNote(note))], ("allies", "/channels")))
    assert shown[0] == shown[1]


def test_a_sides_chat_hears_its_notes_and_moves_until_a_correction_breaks_the_side_up(chat):
    stored = stored_from(two_a_side())
    master, ana, ben, cleo = map(stored.person, (GAMESMASTER, "p1", "p2", "p3"))
    assert connect(master, "side", "spy").status_code == 403
    connect(master, "club", "club"), connect(ana, "side", "crown"), connect(cleo, "side", "rebels")
    assert set(chat.after()) == {"club", "crown", "rebels"}
    ben.post(None, AddNote("Raid Cleo, @everyone"))
    heard = chat.after()
    assert list(heard) == ["crown"]
    assert "• Ben writes: Raid Cleo, \uff20everyone" in heard["crown"]
    master.post(None, MoveOn())
    assert set(re.findall(r"Your move, for (\w+)", chat.after()["rebels"])) == {"Cleo", "Dev"}
    master.post(None, Rewind(len(two_a_side().moves) - 1, "Pick again"))
    master.post(master.get("/prompts").json()["prompts"][0]["task"], Start())
    assert stored.state().status == "running"
    assert set(ben.get("/channels").json()) == {"club"}


@pytest.mark.parametrize(("gamesmaster_plays", "is_sent"), [(None, True), ("p1", False)])
def test_a_chat_that_former_allies_may_read_gets_none_of_a_gamesmasters_secret_news(gamesmaster_plays, is_sent):
    table = two_a_side()
    table.campaign.gamesmaster_plays = gamesmaster_plays
    table.campaign.gone.append("p2")
    context = MoveContext(table.campaign, GAMESMASTER, 0, Dice(None), ruleset=table.ruleset)
    context.emit(CampaignBegan(4), to=(GAMESMASTER if gamesmaster_plays else "p1",))
    assert bool(notices._for_a_side(context, ("p1", "p2"))) == is_sent


def test_a_campaign_of_sides_verifies_and_its_ending_names_the_side():
    stored = stored_from(lobby(Crown="", Rebels=""))
    master = stored.person(GAMESMASTER)
    assert master.post(None, DealSides(), query="?preview=true").json()["entries"] == []
    answers = [
        master.post(None, DealSides()),
        master.post("start", Start()),
        stored.person("p1").post(None, AddNote("Hold fast")),
        master.post(None, RestyleSide("s1", "Empire", "grey", "sword")),
        master.post(None, End()),
    ]
    assert [answer.status_code for answer in answers] == [200] * 5
    assert "A shared victory for Empire and Rebels" in words(stored.person(SPECTATOR).page("screen"))
    assert "is sound" in verify(campaign_file.read(json.dumps(master.get("/export").json()).encode()))


def test_sides_are_named_as_a_campaign_is_created_and_are_offered_the_team_preset():
    host = Client()
    host.cookies["host"] = seats.new_host_token()
    typed = {"name": "Rim", "ruleset": "sector-war", "sides.0": "Rebels", "sides.1": "", "_key": tokens.fresh()}
    assert "“Teams, in six turns” is the best fit" in words(host.post("/new?preview=length", typed))
    assert "“One game a meeting” is" in words(host.post("/new?preview=length", typed | {"sides.0": ""}))
    refused = host.post("/new", typed)
    assert "Name at least 2 sides" in refused.text
    assert 'value="Rebels"' in refused.text
    assert not Campaign.objects.exists()
    host.post("/new", typed | {"sides.1": "Empire"})
    sides = Stored(ruleset_called("sector-war"), Campaign.objects.get().id).state().game.sides
    assert ([side.name for side in sides.named], sides.players_pick) == (["Rebels", "Empire"], True)


@pytest.mark.parametrize(
    ("key", "own_rules"),
    [
        ("convoy-war", "CW-20 CW-21"),
        ("galaxy", "GX-33 GX-34 GX-35"),
        ("hex-conquest", "HX-30 HX-31 HX-32"),
        ("sea-zones", "SZ-38 SZ-39"),
        ("sector-war", "AR-27"),
    ],
)
def test_a_rulebook_without_sides_lacks_only_the_rules_about_them(key, own_rules):
    ruleset = ruleset_called(key)
    books = (rulebook_of(ruleset, ruleset.settings(), with_sides) for with_sides in (True, False))
    whole, short = ({rule.id for chapter in book.chapters for rule in chapter.rules} for book in books)
    assert whole - short == {"CO-7", *own_rules.split()}


def test_the_rules_about_sides_show_until_a_campaign_starts_without_any():
    stored = stored_from(lobby(Crown="", Rebels=""))
    stored.play(Move(GAMESMASTER, None, DropSides()))
    ana = stored.person("p1")
    assert 'id="CO-7"' in ana.page("rules").text
    stored.play(Move(GAMESMASTER, "start", Start()))
    assert "CO-7" not in ana.page("rules").text + ana.get("/rules").text
    assert "CO-7" in Client().get("/rules/convoy-war").text


def test_the_now_page_has_the_sides_place_and_not_the_players():
    page = words(stored_from(two_a_side()).person("p1").page())
    assert "Joint 1st of 2 sides" in page
    assert "of 4" not in page
