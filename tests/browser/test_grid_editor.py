"""What Hex Conquest's editor keeps of a drawn map."""

import json

from tests.browser.club import begin_creating, create_and_join
from tests.browser.test_hex_conquest import enter
from warroom.kit.grid import Grid

AT = {place.id: (place.x, place.y) for place in Grid("square", 6, 4).places}


def drawn(master):
    return json.loads(master.page.locator("textarea[name=map]").input_value())


def test_a_smaller_map_keeps_the_rail_that_is_still_on_it_and_a_reroll_asks_first(server, new_phone):
    master, asked = new_phone(), []
    begin_creating(master, server, "The Loop", "Hex Conquest")
    create_and_join(master)
    master.go("See, re-roll or edit it")
    master.go("Edit the map")
    master.choose("Size")
    master.tap("Clear the map")
    master.page.get_by_label("Shape").select_option("square")
    enter(master, "Columns", "6")
    enter(master, "Rows", "4")
    master.choose("Rail")
    for sector in ("0202", "0602", "0604", "0304"):
        master.tap_board(*AT[sector])

    master.choose("Size")
    enter(master, "Columns", "4")
    stretches = [["0202", "0302", "0402"], ["0404", "0304"]]
    assert drawn(master)["rails"] == stretches
    # Neighbours in a row of squares are neighbours as hexes too.
    master.page.get_by_label("Shape").select_option("hex")
    assert drawn(master)["rails"] == stretches

    master.go("Use this map")
    master.page.on("dialog", lambda dialog: asked.append(dialog.message))
    master.tap("Roll another map")
    master.sees("Until you edit it")
    assert [question.split("?")[0] for question in asked] == ["Throw away the map that you drew, and roll another"]
