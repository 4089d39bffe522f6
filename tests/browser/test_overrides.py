"""A gamesmaster adds a ship and sets a balance, on a phone."""

from playwright.sync_api import expect


def open_the_values(master):
    master.go("Desk")
    master.go("Corrections")
    master.go("Override a value")


def test_a_ship_is_added_and_a_balance_is_set(take_seats):
    master, ana = take_seats("convoy-war", 2, "Gamesmaster", "Ana")
    open_the_values(master)
    master.inspect("values-front")
    master.go("Add a ship")
    master.choose("Ana")
    master.type("Name", "Windfall")
    master.page.get_by_label("Size").select_option("large")
    master.type("Points", "200")
    master.type("Hull", "500")
    master.type("Why", "Best painted")
    master.tap("Add it")
    master.sees("must be a whole number from 1 to")
    expect(master.page.get_by_label("Name")).to_have_value("Windfall")
    master.inspect("add-a-ship")
    master.type("Hull", "8")
    master.go("Add it")
    master.sees("Windfall has been added")

    open_the_values(master)
    master.type("Search the values", "ana balances rp")
    master.go("Search")
    master.page.get_by_role("link", name="Balances › RP").tap()
    master.type("Make it", "40")
    master.type("Why", "Salvage")
    master.inspect("set-a-balance")
    master.go("Override it")
    master.sees("and is now 40")

    ana.go("Fleet")
    ana.sees("Windfall")
    ana.page.locator("summary", has_text="RP").first.tap()
    ana.sees("Set by the gamesmaster")
    ana.inspect("balance-overridden")
