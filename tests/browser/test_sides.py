import pytest
from playwright.sync_api import expect

from tests.browser.club import begin_creating


def join(phone, link, name, side=""):
    phone.page.goto(link)
    phone.type("Your name", name)
    if side:
        phone.choose(side)
        phone.inspect("sides-join")
    phone.go("Take your seat")


def enter(phone, name):
    phone.go("Enter a name")
    phone.type("Name", name)
    phone.go("Enter a name")


@pytest.mark.rule("CO-7")
def test_sides_are_named_filled_and_plan_in_private(server, new_phone):
    master, ana, ben, cleo = (new_phone() for _ in range(4))
    begin_creating(master, server, "The Civil War", "Tourney")
    master.go("Create the campaign")
    link = master.page.get_by_label("Join link").input_value()
    master.go("Name sides")
    master.type("1st side", "The Empire")
    master.type("2nd side", "the empire")
    master.tap("Name the sides")
    master.sees("Two sides are called “the empire”")
    master.type("2nd side", "Rebels")
    master.inspect("sides-names")
    master.go("Name the sides")
    master.go("Edit side: Rebels")
    master.type("Name", "The Rebellion")
    master.choose("Green")
    master.choose("Bolt")
    master.inspect("sides-style")
    master.go("Save the side")

    join(ana, link, "Ana", "The Empire")
    join(ben, link, "Ben")
    join(cleo, link, "Cleo")
    ben.inspect("sides-pick")
    ben.go("Join", ben.page.locator("#your-side li", has_text="The Empire"))
    ben.sees("You fight for")
    master.page.reload()
    master.tap("The Empire", master.page.locator("#place-p3"))
    expect(master.page.locator("#place-p3 [aria-pressed=true]")).to_have_text("The Empire")
    for phone, force in ((ana, "Black Sun"), (ben, "Iron Fist"), (cleo, "Red Squadron")):
        enter(phone, force)
    master.go("Back to the lobby")
    master.sees("Everyone who is ready is on one side")
    master.inspect("sides-lobby")
    master.go("Arrange")
    master.tap("The Rebellion", master.page.locator("#place-p3"))
    master.sees("The sides are 2 v 1")
    master.inspect("sides-arrange")
    master.go("Back to the lobby")
    master.go("Start the campaign")

    ana.page.reload()
    ana.go("Allies and notes")
    ana.type("A note for your allies", "Stake everything on the first round.")
    ana.go("Add the note")
    ben.page.reload()
    ben.sees("Ana: Stake everything")
    ben.inspect("sides-now")
    ben.go("Allies and notes")
    ben.inspect("sides-allies")
    cleo.page.reload()
    cleo.go("Allies and notes")
    cleo.sees("No notes are up")
    ben.go("Take it down")
    ana.sees("No notes are up")

    cleo.go("Standings")
    cleo.inspect("sides-standings")
    expect(cleo.page.locator("#p3 summary .e")).to_have_css("color", "rgb(0, 158, 115)")
    master.go("End the campaign")
    master.go("End the campaign")
    master.sees("victory for")
