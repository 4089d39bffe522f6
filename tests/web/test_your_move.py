"""Whoever is asked something is told so on every tab, and an old page never answers a new question."""

import pytest

from tests.every_ruleset.html_forms import Page, text_of
from tests.rulesets.convoy_war.table import Table, usual_fleet
from tests.rulesets.table import SUNK
from tests.stored import Stored, words
from warroom.club.absence import AppointProxy, BeAway
from warroom.club.corrections import Rewind, Undo
from warroom.club.gamesmaster_actions import MoveOn
from warroom.club.members import Join, OpenJoining
from warroom.club.moves import Move
from warroom.engine.state import GAMESMASTER, GUEST, SPECTATOR
from warroom.kit.confirmation import Confirm
from warroom.kit.lobby import Start
from warroom.rulesets.convoy_war.rules.fleets import EnterFleet
from warroom.rulesets.convoy_war.rules.orders import KeepOrders

pytestmark = pytest.mark.django_db
TABS = ("fleet", "standings", "log", "rules")


def stored_from(table):
    return Stored.after(table.ruleset, table.moves)


def line_on(person, tab):
    """Its words, and where it leads."""
    for line in Page(tab, person.page(tab)).root.xpath("//*[@id='your-move']"):
        return text_of(line[0]), line[1].get("href")
    return None


def test_every_tab_says_that_it_is_your_move_until_you_have_made_it():
    stored = stored_from(Table())
    ana = stored.person("p1")
    assert {line_on(ana, tab) for tab in TABS} == {("Your move: Orders for turn 1", "./")}
    assert line_on(stored.person(SPECTATOR), "log") is None
    ana.post("orders-1-p1", KeepOrders())
    assert {line_on(ana, tab) for tab in TABS} == {None}


@pytest.mark.rule("CO-4")
def test_a_proxy_is_told_of_an_absentees_move_and_their_page_refreshes_for_it():
    table = Table(("Ana", "Ben", "Cyd"))
    table.do("Ana", KeepOrders())
    table.do("Ben", AppointProxy(proxy="p1"))
    stored = stored_from(table)
    ana = stored.person("p1")
    assert line_on(ana, "log") is None
    stored.play(Move("p2", None, BeAway()))
    assert line_on(ana, "log") == ("Your move, for Ben: Orders for turn 1", "for/p2/")
    assert "Your move as proxy" in words(ana.page())


@pytest.mark.rule("CO-4")
def test_an_absentee_is_not_told_that_a_proxy_answers_who_is_away_too():
    table = Table(("Ana", "Ben", "Cyd"))
    table.do("Ana", AppointProxy(proxy="p2"))
    table.do("Ana", BeAway())
    assert "A proxy answers." in words(stored_from(table).person("p1").page())
    table.do("Ben", BeAway())
    assert "Each step gets its default at once." in words(stored_from(table).person("p1").page())


@pytest.mark.rule("CO-3")
def test_sitting_in_a_proxys_seat_does_not_show_what_they_are_trusted_with():
    table = Table(("Ana", "Ben", "Cyd"))
    table.do("Ben", KeepOrders())
    table.do("Ben", AppointProxy(proxy="p1"))
    table.do("Cyd", AppointProxy(proxy="p2"))
    table.do("Cyd", BeAway())
    assert line_on(stored_from(table).person("p1"), "for/p2/log") is None


@pytest.mark.rule("CO-4")
def test_a_gamesmaster_who_plays_is_asked_to_start_and_to_let_a_latecomer_in():
    table = Table((), start=False)
    for seat, name in ((GAMESMASTER, "Ana"), (GUEST, "Ben")):
        table.do(seat, Join(name))
        table.do(name, EnterFleet(tuple(usual_fleet(name))))
    now = Page("", stored_from(table).person(GAMESMASTER).page())
    assert now.root.xpath("normalize-space(//button[@value='start'])") == "Start the campaign"
    table.do(GAMESMASTER, Start())
    table.do("Ana", KeepOrders())
    table.do(GAMESMASTER, OpenJoining())
    table.do(GUEST, Join("Zed"))
    table.do("Zed", EnterFleet(tuple(usual_fleet("z"))))
    master = stored_from(table).person(GAMESMASTER)
    assert line_on(master, "log") == ("Your move: Zed asks to join", "desk")
    assert all("Let them in" in words(master.page(tab)) for tab in ("", "desk"))
    assert [prompt["title"] for prompt in master.get("/prompts").json()["prompts"] if prompt["your_move"]] == [
        "Zed asks to join"
    ]


def task_of(person, kind):
    return next(task.id for task in person.session.view.tasks if task.kind == kind)


@pytest.mark.rule("CO-1", "CO-6")
@pytest.mark.parametrize("is_rewound", [False, True])
def test_a_confirm_from_before_a_correction_does_not_accept_the_new_report(is_rewound):
    table = Table()
    table.seal()
    stored = stored_from(table)
    ana, ben, master = (stored.person(seat) for seat in ("p1", "p2", GAMESMASTER))
    before = stored.row.version
    ana.post(task_of(ana, "battle"), table.report(al=SUNK, bl=0))
    old = task_of(ben, "confirm")
    taken_back = master.post(None, Rewind(before, "A slip")) if is_rewound else ana.post(None, Undo())
    assert taken_back.status_code == 200
    ana.post(task_of(ana, "battle"), table.report(al=0, bl=SUNK))

    assert ben.post(old, Confirm()).status_code == 409
    assert ben.send(old, "confirm", live=True).status_code == 409
    assert master.post(None, MoveOn(seen=(old,))).status_code == 409
    assert master.post(None, MoveOn(only=(old,))).status_code == 409
    assert ben.post(task_of(ben, "confirm"), Confirm()).status_code == 200
    assert [(row["name"], row["score"]) for row in ben.get().json()["standings"]] == [("Ana", 2), ("Ben", 0)]
    assert "is sound" in words(master.page("verify"))


@pytest.mark.rule("CO-6")
def test_an_entry_made_after_a_correction_is_amended_from_what_was_sent():
    stored = stored_from(Table())
    master = stored.person(GAMESMASTER)
    master.post(None, OpenJoining())
    stored.play(Move(GUEST, None, Join("Zed")))
    master.post(None, Rewind(stored.row.version - 1, "A slip"))
    zed = stored.person("p3")
    task = task_of(zed, "fleet")
    zed.post(task, EnterFleet(tuple(usual_fleet("zebra"))))
    assert "zebra" in master.page(f"instead/{stored.row.version}/p3/do?task={task}&type={EnterFleet.tag()}").text


@pytest.mark.rule("CO-1")
def test_whoever_confirms_a_correction_sees_what_it_replaces():
    table = Table()
    table.seal()
    table.do("Ana", table.report(al=0, bl=SUNK))
    table.do("Ben", table.report(al=SUNK, bl=0))
    page = words(stored_from(table).person("p1").page())
    assert "Check the corrected report from Ben" in page
    assert "It replaces your report, which said: decisive victory for Ana" in page
    assert "If you confirm: decisive victory for Ben" in page
