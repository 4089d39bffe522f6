"""Where a half-filled form must not come back, and what it must not say."""

from playwright.sync_api import expect

from tests.browser.club import begin_creating, create_and_join
from tests.browser.test_grid_editor import drawn

KEPT = "This is as you left it"


def stored(phone):
    return phone.page.evaluate("JSON.stringify(sessionStorage)")


def test_a_form_that_was_sent_does_not_come_back(take_seats):
    (master,) = take_seats("convoy-war", 0, "Gamesmaster")
    home = master.page.url
    master.type("Message to everyone", "Bring dice")
    master.go("Announce")
    master.page.go_back()
    expect(master.page.get_by_label("Message to everyone")).to_have_value("")

    # This form is answered with a link in its place, and not with another page.
    master.page.goto(f"{home}do?type=replace_link")
    master.choose("Cleo")
    master.page.locator("form .primary").tap()
    expect(master.page.locator("#new-link")).to_be_visible()
    master.page.reload()
    expect(master.page.get_by_role("radio", name="Cleo")).not_to_be_checked()


def test_a_draft_of_one_map_does_not_cover_the_next(server, new_phone):
    master = new_phone()
    begin_creating(master, server, "The Loop", "Hex Conquest")
    create_and_join(master)
    master.go("See, re-roll or edit it")
    preview = master.page.url
    master.go("Edit the map")
    first = drawn(master)
    master.choose("Size")
    master.page.reload()
    master.sees(KEPT)
    master.inspect("editor-kept")
    master.page.goto(preview)
    with master.page.expect_response("**/do?*"):
        master.tap("Roll another map")
    master.go("Edit the map")
    assert drawn(master) != first
    master.does_not_see(KEPT)
    master.inspect("editor-outdated")
    master.tap("Bring mine back")
    assert drawn(master) == first
    master.page.reload()
    master.sees(KEPT)
    assert drawn(master) == first


def test_a_secret_address_is_not_kept(take_seats, server):
    (ana,) = take_seats("convoy-war", 0, "Ana")
    ana.page.goto(f"{ana.page.url}notices")
    ana.type("Its address", "https://ntfy.sh/unguessable")
    ana.page.goto(server.url)
    ana.type("Have a link?", f"{server.url}/s/unguessable")
    assert "unguessable" not in stored(ana)


def test_a_form_whose_answer_was_lost_is_not_done_twice(take_seats):
    (master,) = take_seats("convoy-war", 0, "Gamesmaster")
    home = master.page.url

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    master.type("Message to everyone", "Bring dice")
    master.page.route("**/do?back=desk", lose_the_answer, times=1)
    master.tap("Announce")
    master.sees("Warroom did not answer")
    for _ in range(2):
        master.page.reload()
        master.sees("You sent this, and no answer came")
    master.inspect("answer-lost")
    master.go("Announce")
    master.page.goto(f"{home}log")
    expect(master.page.get_by_text("Bring dice")).to_have_count(1)


def test_a_pasted_list_is_kept_until_it_is_sent(server, new_phone):
    master, ana = new_phone(), new_phone()
    begin_creating(master, server, "The Loop", "Hex Conquest")
    create_and_join(master, Ana=ana)
    ana.go("Enter your army")
    ana.type("Pasted list", "Name;Type;Models;Points\nTanks;Armour;3;600\nScouts;Infantry;5;100")
    ana.tap("Add these rows")
    ana.sees("700 of 10,000 points")
    ana.page.reload()
    ana.sees("700 of 10,000 points")
    ana.go("Save the army")
    assert "draft" not in ana.page.evaluate("Object.keys(sessionStorage).join()")
