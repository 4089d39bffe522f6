"""Other programs' files go in, and a campaign comes out, through the pages."""

import io

from lxml import etree
from PIL import Image
from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join
from tests.browser.test_editor import drawn, open_editor
from tests.formats.fixtures import CATALOGUE, FLEET, ROSTER, SYSTEM, tmx, zipped


def give(phone, label, *files):
    named = [{"name": "file", "mimeType": "application/octet-stream", "buffer": data} for data in files]
    phone.page.get_by_label(label).set_input_files(named)


def downloaded(phone, name):
    with phone.page.expect_download() as download:
        phone.tap(name)
    return download.value.path().read_bytes()


def test_a_sector_war_starts_from_a_catalogue_and_a_pasted_fleet_and_moves_house(server, new_phone):
    master, ana, ben = new_phone(), new_phone(), new_phone()
    begin_creating(master, server, "Void Fleets", "Sector War")
    create_and_join(master, Ana=ana, Ben=ben)
    master.page.reload()
    master.go("The catalogue")
    master.go("Clear it")
    master.go("Add cards")
    give(master, "A file to read", zipped(navy_cat=CATALOGUE), SYSTEM)
    master.sees("Added 6 rows")
    master.inspect("in-catalogue")
    master.go("Save")

    for phone, fleet in ((ana, FLEET), (ben, "2x Lancer I-class frigate")):
        phone.page.reload()
        phone.go("Star Navy")
        phone.type("Pasted list", fleet)
        phone.tap("Add these rows")
        phone.sees("Nothing is saved until")
    ana.sees("“Rail Batery” as “Rail Battery”")
    ana.inspect("in-fleet")
    for phone, left in ((ana, "2,869"), (ben, "2,900")):
        phone.go("Buy this fleet")
        phone.sees(f"{left} credits left")
        phone.go("It is ready")
    master.go("Desk")
    master.go("Start the campaign")

    master.go("Print and download")
    master.inspect("out-files")
    whole = downloaded(master, "Export it")
    master.go("Check every roll")
    master.sees("Void Fleets is sound")
    master.page.goto(f"{server.url}/import")
    give(master, "A campaign exported", whole[:-99])
    master.go("Import it")
    master.sees("damaged or cut short")
    give(master, "A campaign exported", whole)
    master.go("Import it")
    master.inspect("out-imported")
    ana.page.goto(master.page.get_by_label("Ana").input_value())
    ana.go("Take your seat")
    ana.go("Armada")
    ana.sees("Lancer II-class Frigate")


def test_a_tiled_map_is_given_terrain_and_saved_as_pictures(server, new_phone):
    master = new_phone()
    begin_creating(master, server, "The Strait", "Hex Conquest")
    create_and_join(master)
    open_editor(master)
    master.unfold("Map files")
    give(master, "Open a saved map", tmx())
    master.page.get_by_label("Terrain of tile 3").select_option(label="Hills")
    # Tile 2 is called "Deep water", and one cell is empty.
    assert drawn(master)["terrain"][1:] == "x" + "w" + drawn(master)["terrain"][0] + "wh"
    master.inspect("in-tiled")
    master.go("Use this map")
    master.go("Print and download")
    master.go("The wall map")
    picture = etree.fromstring(downloaded(master, "SVG"))
    colours = Image.open(io.BytesIO(downloaded(master, "PNG"))).convert("RGB").getcolors(10**6)
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert sum(number > 1000 for number, _ in colours) >= 3


def test_a_fleet_comes_from_a_roster_and_a_catalogue(server, new_phone):
    master, ana = new_phone(), new_phone()
    begin_creating(master, server, "The Narrows", "Convoy War")
    create_and_join(master, Ana=ana)
    ana.go("Enter your fleet")
    give(ana, "A file to read", ROSTER, CATALOGUE, SYSTEM)
    ana.sees("Added 4 rows")
    ana.tap("Add Lancer I-class Frigate")
    expect(ana.page.locator(".rows > li")).to_have_count(5)
    ana.inspect("in-roster")
    ana.go("Save the fleet")
    # The roster's 295, and 50.
    ana.sees("345")


def test_a_pasted_list_is_read_at_once_and_a_squadron_shares_what_it_lacked(server, new_phone):
    master, ana = new_phone(), new_phone()
    begin_creating(master, server, "The Sound", "Convoy War")
    create_and_join(master, Ana=ana)
    ana.go("Enter your fleet")
    ana.page.context.grant_permissions(["clipboard-write"])
    ana.page.evaluate("(list) => navigator.clipboard.writeText(list)", "Kaiser (200)\n3x Reiver (180)")
    ana.page.get_by_label("Pasted list").press("ControlOrMeta+v")
    ana.sees("Still to fill in, in 4 rows: size and hull.")
    rows = ana.page.locator(".rows > li")
    for row, size, hull in ((1, "Medium", "4"), (0, "Large", "8")):
        rows.nth(row).get_by_label("Size").select_option(label=size)
        rows.nth(row).get_by_label("Hull").fill(hull)
    expect(rows.last.get_by_label("Hull")).to_have_value("4")
    ana.go("Save the fleet")
    ana.sees("4 models, 380 points")


def test_a_revised_list_replaces_the_old_one_and_a_wrong_total_is_said_first(server, new_phone):
    master, ana = new_phone(), new_phone()
    begin_creating(master, server, "The Reach", "Convoy War")
    create_and_join(master, Ana=ana)
    ana.go("Enter your fleet")
    expect(ana.page.get_by_role("button", name="Replace my list")).to_be_hidden()
    ana.type("Pasted list", "Ruler Battleship - Large - 180 pts - 8 HP\nTribal - Medium - 60 pts - 4 HP")
    ana.tap("Add these rows")
    ana.sees("Added 2 rows")

    ana.unfold("Paste a list")
    ana.page.context.grant_permissions(["clipboard-write"])
    revised = "Home Fleet 300/500 pts\nDuke (200)\n  Large, 9 HP\nFox (30)\n  Small, 2 HP\nHare (30)\n  Small, 2 HP"
    ana.page.evaluate("(list) => navigator.clipboard.writeText(list)", revised)
    ana.page.get_by_label("Pasted list").press("ControlOrMeta+v")
    ana.inspect("in-add-or-replace")
    ana.tap("Replace my list with these")
    ana.sees("Replaced 2 rows with 3 rows")
    first = ana.page.locator("form[data-draft] > :visible").first
    expect(first).to_have_text("The list says that it is 300 points, but its units add up to 260.")
    ana.inspect("in-wrong-total")
    ana.page.reload()
    expect(ana.page.locator(".rows > li")).to_have_count(3)
    ana.go("Save the fleet")
    ana.sees("3 models, 260 points")
