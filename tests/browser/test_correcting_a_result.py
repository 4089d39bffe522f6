from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join
from tests.browser.test_desk import FLEET, report


def test_a_gamesmaster_who_plays_corrects_a_result_without_breaking_the_seal(server, new_phone):
    master, ana = new_phone(), new_phone()
    begin_creating(master, server, "The Narrows", "Convoy War")
    master.type("Your name, if you play too", "Ben")
    create_and_join(master, Ana=ana)
    master.go("Now")
    for phone, name in ((ana, "Arrow"), (master, "Bolt")):
        phone.go("Enter your fleet")
        phone.type("Pasted list", FLEET.format(name))
        phone.tap("Add these rows")
        expect(phone.page.locator(".rows li")).to_have_count(3)
        with phone.page.expect_navigation():
            phone.page.locator("button.primary").tap()
    master.go("Desk")
    master.go("Start the campaign")
    master.go("Desk")
    master.go("Move on")
    ana.go("Report the result")
    report(ana, Arrow_Three=None, Bolt_Three=0)
    ana.go("Send to Ben")
    master.go("Now")
    master.go("Confirm")

    master.go("Correct this result")
    master.tap("Sunk", master.page.locator(".casualty", has_text="Bolt Three"))
    report(master, Arrow_Three=0)
    master.inspect("correcting-a-result")
    master.tap("See what would change")
    master.sees("You cannot see the rest")
    master.tap("Change the report")
    expect(master.page.locator(".casualty", has_text="Arrow Three").locator(".tap-pips")).to_have_class("tap-pips gone")
    master.tap("See what would change")
    master.type("Why", "The frigates were the wrong way round")
    master.inspect("a-corrected-result")
    master.go("Save the correction")
    master.does_not_see("broke the seal")

    ana.go("Standings")
    expect(ana.page.locator(".standing", has_text="Ben").locator(".score")).to_have_text("2")
    ana.go("Log")
    ana.does_not_see("Correct this result")
