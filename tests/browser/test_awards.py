"""An award, a painting contest and a friendly game, on phones."""

from PIL import Image
from playwright.sync_api import expect


def tick(phone, group, name):
    phone.page.get_by_role("group", name=group).get_by_label(name).check()


def test_an_award_a_claim_and_a_friendly(take_seats, tmp_path):
    master, ana = take_seats("sector-war", 1, "Gamesmaster", "Ana")
    master.go("Make an award")
    tick(master, "Who", "Ana")
    master.choose("Credits")
    master.type("How many", "40")
    master.tap("Make the award")
    master.sees("Fill in “Why”")
    master.type("Why", "Best battle report")
    master.page.reload()
    expect(master.page.get_by_role("checkbox", name="Ana")).to_be_checked()
    master.inspect("award")
    master.go("Make the award")
    master.sees("40 credits: “Best battle report”")
    master.inspect("desk-after-an-award")
    master.go("Undo")
    master.sees("took back")

    master.go("Contests")
    master.type("Name", "Painting")
    master.inspect("no-contests")
    master.go("Start it")
    master.go("Give points")
    tick(master, "Who", "Ben")
    master.type("Why", "A whole squadron")
    master.inspect("give-points")
    master.go("Change their points")

    Image.effect_mandelbrot((900, 600), (-2, -1, 1, 1), 40).save(photo := tmp_path / "flagship.png")
    ana.go("Standings")
    ana.go("Claim points")
    ana.type("What for", "My flagship, with freehand markings")
    ana.type("Points", "5")
    ana.page.get_by_label("A photo").set_input_files(photo)
    ana.inspect("claim")
    ana.go("Send the claim")
    ana.sees("Waiting")
    ana.inspect("claim-waiting")

    master.go("Desk")
    master.go("Look")
    master.type("Points", "4")
    master.inspect("claim-to-decide")
    master.go("Approve")
    ana.sees("+4")

    ana.go("Standings")
    ana.inspect("standings-with-a-contest")
    ana.go("Record a friendly")
    tick(ana, "Who won", "Ana")
    ana.unfold("Guests")
    ana.type("Guests who played", "Robin")
    ana.type("A note", "Robin's first game")
    ana.inspect("friendly")
    ana.go("Record it")
    ana.sees("recorded a friendly")
    ana.go("Chronicle")
    ana.sees("Robin's first game")
    ana.inspect("chronicle-with-a-friendly")
    ana.go("Take it down")
    ana.does_not_see("Robin's first game")
    ana.page.goto(ana.page.url.replace("chronicle", "screen"))
    ana.sees("Painting")
    ana.inspect("screen-with-a-contest")
