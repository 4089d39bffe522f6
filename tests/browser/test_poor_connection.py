"""Pages on a slow, silent or broken network. Long waits are skipped with the page's own clock."""

import random

from PIL import Image
from playwright.sync_api import expect


def announce(master, text):
    master.type("Message to everyone", text)
    master.go("Announce")


def test_a_page_keeps_up_however_slowly_its_polls_are_answered(take_seats):
    master, ana = take_seats("convoy-war", 1, "Gamesmaster", "Ana")
    banner = ana.page.locator("#connection")
    with ana.hanging("GET") as polls:
        announce(master, "Bring dice")
        with ana.page.expect_request("**/?since=*"):
            ana.skip(5)
        # Two more polls fall due before the first is answered.
        ana.skip(10)
        polls[0].continue_()
        expect(ana.page.get_by_text("Bring dice").first).to_be_visible()

    ana.page.route("**/?since=*", lambda route: route.fulfill(body="<p>Sign in to the Wi-Fi</p>"))
    ana.sees("this page may be out of date")
    ana.sees("Bring dice")
    ana.page.unroute("**/?since=*")
    ana.skip(5)
    expect(banner).to_be_empty()

    ana.network(offline=True)
    ana.skip(10)
    expect(banner).to_contain_text("this page may be out of date")
    ana.inspect("out-of-touch")
    announce(master, "And a tape")
    ana.network(latency=300)
    ana.sees("And a tape")
    expect(banner).to_be_empty()


def test_a_form_that_hangs_says_so_and_can_be_sent_again(take_seats):
    master, ana = take_seats("convoy-war", 1, "Gamesmaster", "Ana")
    master.type("Message to everyone", "Only once")
    with master.hanging("POST"):
        master.tap("Announce")
        master.skip(2)
        master.sees("Waiting for Warroom to answer.")
        master.photograph("form-hangs")
        master.skip(20)
        master.sees("Warroom did not answer. Nothing here is lost")
    master.go("Announce")
    ana.sees("The gamesmaster says: “Only once”")


def test_an_upload_takes_as_long_as_it_needs(take_seats, tmp_path):
    (ana,) = take_seats("convoy-war", 1, "Ana")
    Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(480_000)).save(tmp_path / "table.png")
    ana.page.goto(ana.page.url + "story")
    ana.type("Title", "The long night")
    ana.page.get_by_label("A photo").set_input_files(tmp_path / "table.png")
    ana.network(upload=250_000)
    with ana.page.expect_navigation():
        ana.tap("Add it to the chronicle")
        ana.skip(30)
        expect(ana.page.get_by_role("progressbar", name="Sending")).to_be_visible()
        ana.photograph("upload-under-way")
    expect(ana.page.locator(".story img")).to_have_count(1)


def test_a_page_says_that_its_link_was_replaced(take_seats):
    master, ana = take_seats("convoy-war", 1, "Gamesmaster", "Ana")
    master.page.goto(master.page.url + "do?type=replace_link")
    master.choose("Ana")
    master.page.locator("button.primary").tap()
    new_link = master.page.locator(".share input").input_value()
    ana.sees("Its link may have been replaced")
    ana.inspect("link-replaced")

    other_tab = ana.page.context.new_page()
    other_tab.goto(new_link)
    with other_tab.expect_navigation():
        other_tab.get_by_role("button", name="Take your seat").tap()
    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ana.page.locator("#connection")).to_be_empty()
