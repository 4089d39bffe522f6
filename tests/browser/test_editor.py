"""What the editor does beyond painting: pictures, rail, files, and a star chart."""

import json
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join
from tests.browser.test_hex_conquest import enter
from warroom.kit.grid import Grid
from warroom.rulesets.galaxy.rules.events.setup import too_few_starts

AT = {place.id: (place.x, place.y) for place in Grid("square", 6, 5).places}


def drawn(master):
    return json.loads(master.page.locator("textarea[name=map]").input_value())


def send_file(master, label, path):
    master.page.get_by_label(label).set_input_files(path)


def open_editor(master):
    master.go("See, re-roll or edit it")
    master.go("Edit the map")


def test_a_grid_is_laid_over_a_picture_and_used_again(server, new_phone, tmp_path):
    master, ana = new_phone(), new_phone()
    Image.effect_mandelbrot((600, 400), (-2, -1, 1, 1), 30).point(lambda grey: 230 - grey).save(tmp_path / "isle.png")
    (tmp_path / "notes.png").write_text("Not a picture")
    begin_creating(master, server, "The Isle", "Hex Conquest")
    create_and_join(master, Ana=ana)
    master.page.reload()
    open_editor(master)
    master.choose("Size")
    master.tap("Clear the map")
    master.page.get_by_label("Shape").select_option("square")
    enter(master, "Columns", "6")
    enter(master, "Rows", "61")
    master.sees("A side must be a whole number from 2 to 60.")
    enter(master, "Rows", "5")
    master.choose("Rail")
    for sector in ("0102", "0402", "0404"):
        master.tap_board(*AT[sector])
    assert drawn(master)["rails"] == [["0102", "0202", "0302", "0402", "0403", "0404"]]
    master.tap("Undo")
    assert drawn(master)["rails"] == [["0102", "0202", "0302", "0402"]]
    master.tap("Redo")
    master.inspect("editor-rail")
    master.tap("Show it all")
    whole = master.page.locator(".board svg").bounding_box()
    assert master.control("Undo").bounding_box()["x"] > whole["x"] + whole["width"] - 10

    master.choose("Picture")
    send_file(master, "A picture to lie under the map", tmp_path / "notes.png")
    master.sees("That is not a PNG, JPEG, WebP or GIF picture.")
    send_file(master, "A picture to lie under the map", tmp_path / "isle.png")
    expect(master.page.locator(".board image")).to_have_count(1)
    master.drag(AT["0202"], AT["0203"])
    assert abs(drawn(master)["backdrop"]["y"] - 56) <= 2
    master.inspect("editor-picture")
    master.unfold("Map files")
    master.page.route("**/pictures/*", lambda route: route.fulfill(status=503, body="Busy"))
    master.tap("Save this map to a file")
    master.sees("The map's picture could not be fetched, so nothing was saved.")
    master.page.unroute("**/pictures/*")
    with master.page.expect_download() as download:
        master.tap("Save this map to a file")
    download.value.save_as(tmp_path / "isle.json")
    saved = drawn(master)
    master.go("Use this map")
    ana.go("Map")
    expect(ana.page.locator(".board image")).to_have_count(1)
    ana.inspect("map-over-a-picture")

    master.page.goto(server.url)
    master.go("Start a campaign")
    master.type("Campaign name", "Back to the Isle")
    master.choose("Hex Conquest")
    create_and_join(master)
    open_editor(master)
    master.unfold("Map files")
    send_file(master, "Open a saved map", tmp_path / "notes.png")
    master.sees("That is not a map from Warroom or from Tiled.")
    damaged = json.loads((tmp_path / "isle.json").read_text()) | {"picture": "QnVzeQ=="}
    (tmp_path / "damaged.json").write_text(json.dumps(damaged))
    send_file(master, "Open a saved map", tmp_path / "damaged.json")
    master.sees("The map is open, but without its picture.")
    master.sees("6 by 5 squares")
    send_file(master, "Open a saved map", tmp_path / "isle.json")
    expect(master.page.locator(".board image")).to_have_count(1)
    assert drawn(master)["rails"] == saved["rails"]
    master.go("Use this map")
    address = master.page.locator(".board image").get_attribute("href")
    assert master.page.evaluate("(address) => fetch(address).then((answer) => answer.status)", address) == 200


def test_the_map_shows_a_warning_without_the_summary_and_is_saved_under_the_campaign_s_name(server, new_phone):
    master = new_phone()
    begin_creating(master, server, "Two Suns", "Galaxy")
    create_and_join(master, Ana=new_phone(), Ben=new_phone())
    master.page.reload()
    master.go("Map")
    master.go("Edit the chart")
    master.tap("Clear it all")
    master.choose("Add")
    stars = ((120, 120), (400, 160))
    for point in stars:
        master.tap_board(*point)
    master.page.get_by_label("A player may start here").check()
    master.choose("Route")
    for point in stars:
        master.tap_board(*point)
    master.sees("The chart has 2 locations, and 1 start")
    expect(master.page.locator(".board-note")).to_have_text(too_few_starts(1, 2))
    master.inspect("editor-warning")

    master.page.get_by_text("Map files").click()
    with master.page.expect_download() as download:
        master.tap("Save this map to a file")
    assert download.value.suggested_filename == "Two Suns map.json"


def test_a_star_chart_is_drawn_and_played_on(server, new_phone):
    master, ana, ben = new_phone(), new_phone(), new_phone()
    begin_creating(master, server, "Three Suns", "Galaxy")
    create_and_join(master, Ana=ana, Ben=ben)
    master.page.reload()
    master.go("Map")
    master.go("Edit the chart")
    master.inspect("editor-chart")
    master.tap("Clear it all")
    master.choose("Add")
    stars = {"Alpha": (120, 120), "Beta": (400, 160), "Gamma": (260, 420)}
    for name, point in stars.items():
        master.tap_board(*point)
        enter(master, "Name", name)
        master.page.get_by_label("A player may start here").set_checked(name != "Beta")
    master.choose("Route")
    for name in ("Alpha", "Beta"):
        master.tap_board(*stars[name])
    master.sees("No route leads from the rest of the chart to 3.")
    master.choose("Gate")
    for name in ("Beta", "Gamma"):
        master.tap_board(*stars[name])
    master.choose("Edit")
    # What is typed, and not yet entered, is for the star that was chosen at the time.
    on_beta = master.on_screen(*stars["Beta"])
    for label, text in (("Name", "New Terra"), ("Routes to", "2, 3")):
        master.tap_board(*stars["Alpha"])
        master.type(re.compile(rf"^\s*{label}"), text)
        master.page.evaluate("scrollTo(0, 0)")
        master.page.touchscreen.tap(*on_beta)
    assert [place["name"] for place in drawn(master)["places"]] == ["New Terra", "Beta", "Gamma"]
    assert (drawn(master)["routes"], drawn(master)["gates"]) == ([[1, 2], [1, 3]], [[2, 3]])
    master.tap("Undo")
    enter(master, "Name", "Beta Two")
    master.drag(stars["Gamma"], (460, 420))
    assert abs(drawn(master)["places"][2]["x"] - 460) <= 4
    master.sees("The chart has 3 locations, and 2 starts")
    master.inspect("editor-stars")
    master.go("Use this chart")
    master.go("Desk")
    master.go("Start the campaign")
    ana.go("Map")
    assert ana.page.locator("[data-start]").get_attribute("data-start") in ("1", "3")
    expect(ana.page.locator(".next-steps button")).to_have_text(["Beta Two (2)"])
    ana.page.locator("details:has([data-start]) summary").tap()
    ana.type("Path", "beta two")
    expect(ana.page.locator(".path-title")).to_contain_text("→ 2")
