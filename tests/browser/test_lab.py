from playwright.sync_api import expect

from tests.browser.club import begin_creating


def test_settings_are_tested_on_the_creation_form_which_keeps_what_was_typed(server, new_phone):
    master = new_phone()
    begin_creating(master, server, "The Reach", "Galaxy")
    master.page.locator(".ruleset summary:visible").tap()
    master.page.get_by_role("button", name="A weekend").locator("visible=true").tap()
    master.unfold("Will these settings")
    master.page.get_by_label("how many players").fill("3")
    master.tap("Test these settings")
    expect(master.page.locator("#lab .all-well, #lab .not-yet").first).to_be_visible(timeout=90_000)
    master.inspect("lab-on-the-form")
    report = master.control("The whole report, with charts").get_attribute("href")
    master.page.get_by_role("button", name="A season").locator("visible=true").tap()
    expect(master.page.locator("#lab.stale")).to_be_visible()
    master.page.get_by_role("button", name="A weekend").locator("visible=true").tap()
    master.page.reload()
    expect(master.page.locator("[aria-pressed=true]:visible")).to_have_text("A weekend")
    master.inspect("creation-form-reloaded")
    master.go("Create the campaign")
    master.go("Rules")
    master.sees("Last turn: 6")
    master.page.goto(server.url + report)
    master.sees("Lanchester's square law")
    master.inspect("lab-report")
