"""A 3 v 3 campaign of each ruleset, on a fortnightly calendar, from the creation form to the end that its rules give.

Creating it, naming the sides, joining and every page that is checked are done in Chromium. Bots choose the moves. The
first action of each kind is sent from its form there: a script fills in the inputs, and the button is tapped. Repeats
go through the API. The server's clock is not moved on, so all the games belong to the next meeting.
"""

import os
import re
from datetime import datetime, time, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.bot_players import BotPlayers
from tests.browser.replaying import Replayed
from tests.browser.test_calendar import in_words
from warroom.engine.state import GAMESMASTER, SPECTATOR
from warroom.engine.view_builder import view_for
from warroom.rulesets import ruleset_called

pytestmark = pytest.mark.rule("CO-2", "CO-7")

LONDON = ZoneInfo("Europe/London")
THURSDAY = 3
NAMES = {"p1": "Ana", "p2": "Ben", "p3": "Cleo", "p4": "Dev", "p5": "Elin", "p6": "Femi"}
# Neither in turns nor in two blocks, since a club joins in any order.
SIDES = {"The Crown": ("p1", "p2", "p5"), "The Guilds": ("p3", "p4", "p6")}
SIDE_OF = {player: side for side, players in SIDES.items() for player in players}
# What shortens each one-game preset. Galaxy's first turn is only a move.
HOUSE_RULES = {
    "convoy-war": {"last_turn": 1, "fleet_points": 1000, "reinforce_below": 0},
    "galaxy": {"last_turn": 2},
    "hex-conquest": {"last_turn": 1, "pool_points": 1000},
    "sea-zones": {"rounds": 1},
    "sector-war": {"last_turn": 1, "credits": 400},
}
GAMESMASTER_PLAYS = ("convoy-war", "hex-conquest", "sector-war")
MOST_MOVES = 400


def next_meeting():
    """It is 7 to 13 days away, so a weekly club would meet before it."""
    today = datetime.now(LONDON).date()
    return today + timedelta(7 + (THURSDAY - today.weekday()) % 7)


def look(phone, name):
    if os.environ.get("SCREENSHOTS"):
        phone.inspect(name)


def seat_cookie(phone):
    [cookie] = (each for each in phone.page.context.cookies() if each["name"].startswith("seat-"))
    return cookie


def create(server, phone, ruleset, meeting):
    page = phone.page
    page.goto(server.host_link)
    phone.go("Continue as host")
    phone.go("Start a campaign")
    phone.type("Campaign name", "The Thursday War")
    if ruleset.key in GAMESMASTER_PLAYS:
        page.locator("[name=play_as]").fill(NAMES["p1"])
    card = page.locator(f".ruleset:has([name=ruleset][value={ruleset.key}])")
    card.locator("[name=ruleset]").check()
    phone.tap("One game a meeting", card)
    card.locator("summary", has_text="House rules").tap()
    for name, value in HOUSE_RULES[ruleset.key].items():
        card.locator(f'[name="{ruleset.key}.{name}"]').fill(str(value))
    phone.choose("Every week, or every few weeks")
    page.get_by_label("How often").select_option("Every 2 weeks")
    phone.type("First meeting", (meeting - timedelta(weeks=2)).isoformat())
    phone.sees("The club meets every second Thursday, at 19:00 Europe/London time.")
    phone.go("Create the campaign")


def gather(server, phone, ruleset):
    """Names the sides, and seats everyone. The gamesmaster places the first player, and the rest pick as they join."""
    page = phone.page
    cookie = seat_cookie(phone)
    seats = Replayed(server.url, cookie["name"].removeprefix("seat-"), {GAMESMASTER: cookie["value"]}, "")
    if ruleset.key in GAMESMASTER_PLAYS:
        seats.tokens["p1"] = cookie["value"]
    link = page.get_by_label("Join link").input_value()
    phone.go("Name sides")
    for label, side in zip(("1st side", "2nd side"), SIDES, strict=True):
        phone.type(label, side)
    phone.go("Name the sides")

    for player in [player for player in NAMES if player not in seats.tokens]:
        page.context.clear_cookies(name=cookie["name"])
        page.goto(link)
        phone.sees("every second Thursday")
        phone.type("Your name", NAMES[player])
        if player != "p1":
            phone.choose(SIDE_OF[player])
        phone.go("Take your seat")
        seats.tokens[player] = seat_cookie(phone)["value"]

    seats.open(phone, GAMESMASTER, "sides")
    phone.tap(SIDE_OF["p1"], page.locator("#place-p1"))
    expect(page.locator("#place-p1 [aria-pressed=true]")).to_have_text(SIDE_OF["p1"])
    return seats


def check_deadlines(ruleset, campaign, meeting):
    """What leads up to the games closes before the meeting, and their reports close on the Sunday after it."""
    assert campaign.calendar.night.day == meeting
    reports_close = datetime.combine(meeting + timedelta(3), time(20), LONDON)
    for task in ruleset.waiting_tasks(campaign):
        due = datetime.fromtimestamp(campaign.deadlines[task.clock], LONDON)
        if task.kind in ruleset.game_kinds:
            assert due == reports_close, task
        elif ruleset.turn_shape and ruleset.phases.get(campaign.game.phase) != ruleset.turn_shape.games:
            assert due < datetime.combine(meeting, time(19), LONDON), task
        else:
            assert due <= reports_close, task


def check_club_night(players, meeting):
    phone = players.phone
    players.seats.open(phone, "p2", "night")
    expect(phone.page.locator("#games h2")).to_contain_text(f"{meeting.day} {meeting:%b}")
    expect(phone.page.locator("#coming-up")).to_contain_text(f"{in_words(meeting + timedelta(3))}, 20:00")
    look(phone, f"three-{players.ruleset.key}-night")


def check_only_allies_see_what_was_sealed(players, sealer):
    phone = players.phone
    receipt = [entry["text"] for entry in players.log(sealer) if entry["private"]][-1]
    for player in NAMES:
        is_told = receipt in [entry["text"] for entry in players.log(player)]
        assert is_told == (SIDE_OF[player] == SIDE_OF[sealer]), (player, receipt)

    ally = next(player for player in SIDES[SIDE_OF[sealer]] if player != sealer)
    players.seats.open(phone, ally, "allies")
    expect(phone.page.locator("#secrets")).to_contain_text(receipt)
    look(phone, f"three-{players.ruleset.key}-ally")
    foe = next(player for player in NAMES if SIDE_OF[player] != SIDE_OF[sealer])
    players.seats.open(phone, foe, "allies")
    expect(phone.page.locator(".side-card h2")).to_have_text(SIDE_OF[foe])
    expect(phone.page.locator("main")).not_to_contain_text(receipt)


def play_to_the_end(players, meeting):
    ruleset = players.ruleset
    has_seen_a_seal = has_seen_games = False
    for _ in range(MOST_MOVES):
        campaign = players.state()
        if campaign.status == "ended":
            assert has_seen_a_seal
            assert has_seen_games
            return campaign
        if campaign.status == "running":
            check_deadlines(ruleset, campaign, meeting)
        if not has_seen_games and any(task.kind in ruleset.game_kinds for task in ruleset.waiting_tasks(campaign)):
            has_seen_games = True
            check_club_night(players, meeting)
        move = players.choose(campaign)
        players.make(campaign, move)
        if move.action.is_sealed and not has_seen_a_seal:
            has_seen_a_seal = True
            check_only_allies_see_what_was_sealed(players, move.seat)
    pytest.fail("The campaign did not end")


def check_only_foes_fought(players):
    results = [entry["facts"]["result"] for entry in players.log() if {"battle", "result"} <= entry["facts"].keys()]
    games = [[[player["id"] for player in team["players"]] for team in result["sides"]] for result in results]
    # Galaxy also has games against a planet's natives.
    games = [teams for teams in games if len(teams) == 2 and all(teams)]
    assert games
    for one, other in games:
        assert all(SIDE_OF[first] != SIDE_OF[second] for first, second in product(one, other)), (one, other)


def check_the_victory(players, ended):
    phone, page, ruleset = players.phone, players.phone.page, players.ruleset
    rows = ruleset.standings(view_for(ruleset, ended, SPECTATOR))
    # By player, the score and then each tie-break. A side's are the sums of its players'.
    figures = {row.player: [figure.total for figure in row.figures] for row in rows}
    totals = {side: [sum(column) for column in zip(*map(figures.get, SIDES[side]), strict=True)] for side in SIDES}
    ranked = sorted(SIDES, key=totals.get, reverse=True)
    winners = [side for side in ranked if totals[side] == totals[ranked[0]]]
    headline = f"Victory for {winners[0]}" if len(winners) == 1 else "A shared victory for The Crown and The Guilds"
    places = ["1" if side in winners else "2" for side in ranked]
    scores = [str(totals[side][0]) for side in ranked]
    tie_breaks = [re.compile(f"^{total:,} ") for side in ranked for total in totals[side][1:]]
    assert set(ended.outcome.winners) == {player for side in winners for player in SIDES[side]}

    players.seats.open(phone, "p6", "standings")
    expect(page.locator(".standing.side > summary > span > b")).to_have_text(ranked)
    expect(page.locator(".standing.side .place")).to_have_text(places)
    expect(page.locator(".standing.side:has(.tag.good) > summary > span > b")).to_have_text(winners)
    expect(page.locator(".standing.side .score")).to_have_text(scores)
    for player in NAMES:
        side_rows = page.locator(".side-rows").nth(ranked.index(SIDE_OF[player]))
        expect(side_rows.locator(f"#{player} .score")).to_have_text(str(figures[player][0]))
    look(phone, f"three-{ruleset.key}-standings")

    players.seats.spectator_link = players.call(GAMESMASTER, "/invitation")["spectator_link"]
    page.context.clear_cookies()
    for address in ("", "screen"):
        players.seats.open(phone, SPECTATOR, address)
        expect(page.locator(".banner h2")).to_have_text(headline)
        expect(page.locator(".side-rank > span > b")).to_have_text(ranked)
        expect(page.locator(".side-rank .amount small")).to_have_text(tie_breaks)
        assert page.locator(".side-rank .amount").evaluate_all("all => all.map((b) => b.firstChild.data)") == scores
        for player, name in NAMES.items():
            row = page.locator(".side-rank").nth(ranked.index(SIDE_OF[player]))
            expect(row.locator(".who", has_text=name)).to_have_text(f"{name} {figures[player][0]}")
        look(phone, f"three-{ruleset.key}-{address or 'spectator'}")


@pytest.mark.parametrize("key", HOUSE_RULES)
def test_three_a_side_play_to_the_end_on_every_second_thursday(server, new_phone, key):
    phone, ruleset, meeting = (
        new_phone(timezone_id=LONDON.key, reduced_motion="reduce"),
        ruleset_called(key),
        next_meeting(),
    )
    create(server, phone, ruleset, meeting)
    players = BotPlayers(server, phone, ruleset, gather(server, phone, ruleset))
    ended = play_to_the_end(players, meeting)
    assert ended.outcome.ending == "last_turn"
    check_only_foes_fought(players)
    check_the_victory(players, ended)
