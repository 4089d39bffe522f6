"""What a player sees after the gamesmaster has rewound the campaign."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.rule("CO-6")
def test_a_rewind_gives_a_player_one_card_and_folds_the_log(take_seats):
    master, ana = take_seats("convoy-war", 3, "Gamesmaster", "Ana")
    master.go("Log")
    master.inspect("log-with-results")
    master.page.goto(re.sub("log$", "rewind?before=14", master.page.url))
    master.type("Why", "The wrong fleets were used")
    master.go(re.compile("^Rewind"), master.page.locator("form"))

    ana.sees("What changed for you")
    ana.page.reload()
    ana.sees("This no longer happened")
    ana.inspect("what-changed-for-you")
    ana.go("Got it")
    ana.does_not_see("What changed for you")

    ana.go("Log")
    struck = ana.page.locator(".struck li").first
    expect(struck).to_be_hidden()
    ana.inspect("log-after-a-rewind")
    ana.unfold("taken back by a rewind")
    expect(struck.locator("p, summary").first).to_have_css("text-decoration-line", "line-through")
    ana.inspect("log-unfolded")
