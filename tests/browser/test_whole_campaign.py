"""A gamesmaster and three players, on phones, from an empty server to a winner."""

import pytest
from playwright.sync_api import expect

ANAS_LIST = """Name\tClass\tSize\tPoints\tHull\tSubmersible
Resolute\tBattleship\tlarge\t200\t8
Ark\tDreadnought\tmassive\t300\t10
Zulu\tCruiser\tmedium\t100\t4
Nautilus\tSubmarine\tmedium\t100\t4\tyes
Triton\tSubmarine\tmedium\t100\t4\tyes
3x Terrier\tFrigate\tsmall\t30\t2"""
BENS_LIST = "Hansa, Carrier, large, 200, 8\nKaiser, Battleship, large, 300, 8\n3x Wolf, Frigate, small, 30, 2"


def join(phone, link, name, faction):
    phone.page.goto(link)
    phone.type("Your name", name)
    phone.type("Your faction", faction)
    phone.go("Take your seat")
    phone.go("Enter your fleet")


def paste_fleet(phone, text, total):
    phone.type("Pasted list", text)
    phone.tap("Add these rows")
    phone.sees(f"{total} of 3,000 points")


def ship(phone, name):
    return phone.page.locator("main li", has_text=name).first


def field_ship(phone, name, then=None):
    ship(phone, name).get_by_role("checkbox").first.check()
    if then == "Prized":
        ship(phone, name).get_by_label("Prized").check()
    elif then:
        phone.tap(then, ship(phone, name))


def now(*phones):
    for phone in phones:
        phone.go("Now")


@pytest.mark.rule("CO-1", "CO-2", "CO-3", "CW-3", "CW-19")
def test_a_club_plays_from_creation_to_a_winner(server, new_phone):
    master, ana, ben, cleo = (new_phone() for _ in range(4))

    # The gamesmaster creates a short campaign in which help always comes.
    master.page.goto(server.host_link)
    master.inspect("host")
    master.go("Continue as host")
    master.go("Start a campaign")
    master.type("Campaign name", "The Baltic Squeeze")
    master.inspect("new")
    master.unfold("House rules")
    master.type("First turn with a vote to end", "2")
    master.type("Fleets roll below this many points", "300")
    master.type("Help arrives on", "7")
    master.tap("Create the campaign")
    master.sees("Help arrives on must be a whole number from 1 to 6")
    master.inspect("new-house-rules")
    master.type("Help arrives on", "1")
    master.go("Create the campaign")
    link = master.page.get_by_label("Join link").input_value()

    # Two paste their fleets, and one types hers.
    ana.page.goto(link)
    ana.inspect("join")
    join(ana, link, "Ana", "Northern League")
    ana.inspect("fleet-empty")
    paste_fleet(ana, ANAS_LIST, 890)
    ana.inspect("fleet-pasted")
    ana.page.reload()
    ana.sees("890 of 3,000 points")
    hull = ana.page.locator(".rows").get_by_label("Hull").last
    hull.fill("")
    ana.tap("Save the fleet")
    ana.sees("Hull in row 8 (“Terrier”) is missing.")
    expect(hull).to_be_focused()
    hull.fill("2")
    ana.go("Save the fleet")
    ana.sees("8 models, 890 points")
    ana.inspect("now-setup")
    join(ben, link, "Ben", "Iron Coast")
    paste_fleet(ben, BENS_LIST, 590)
    ben.go("Save the fleet")
    master.sees("Ready")
    join(cleo, link, "Cleo", "Free Ports")
    master.sees("Starting fleet not in yet")
    master.inspect("lobby")
    for label, text in {"Name": "Corsair", "Class": "Cruiser", "Points": "1600", "Hull": "6"}.items():
        cleo.page.locator(".rows").get_by_label(label).fill(text)
    cleo.page.get_by_label("Size").select_option("medium")
    cleo.tap("Duplicate")
    cleo.sees("3,200 of 3,000 points · 200 over")
    cleo.tap("Save the fleet")
    cleo.sees("A fleet is at most 3,000 points; yours is 3,200, 200 over.")
    expect(cleo.page.locator(".rows").get_by_label("Name").last).to_have_value("Corsair 2")
    cleo.page.locator(".rows").get_by_label("Points").last.fill("400")
    cleo.go("Save the fleet")
    master.go("Start the campaign")

    # Turn 1: orders stay secret until the last, and Cleo is silent.
    ana.sees("Give your orders")
    ana.inspect("now-orders")
    ana.go("Give orders")
    ship(ana, "Terrier").get_by_label("Convoy").check()
    ana.sees("A convoy is exactly 3 small models; you picked 1.")
    ana.tap("All on Battle")
    ana.tap("Add one")
    ana.tap("+ 2 medium")
    ana.sees("3 models on Battle (600 points), 1 convoy, 1 raid on Ben")
    expect(ana.page.get_by_label("against").locator("visible=true")).to_have_count(2)
    ana.inspect("orders")
    ana.go("Seal orders")
    ana.sees("Orders sealed")
    ana.inspect("now-sealed")
    ben.page.goto(ben.page.url + "fleet?player=p1")
    ben.sees("This turn's actions appear once all orders are in.")
    ben.does_not_see("convoy")
    now(ben)
    ben.go("Put everything on Battle")
    master.page.reload()
    expect(master.page.locator("#holding li")).to_have_text(
        ["Cleo Orders for turn 1. If you move on: every model goes on Battle. Enter"], use_inner_text=True
    )
    master.inspect("desk-orders")
    master.go("Move on")

    # Ana picks Ben, and reports; he disputes; the gamesmaster corrects it.
    now(ana)
    ana.sees("Ana raided Ben")
    ana.go("Pick an opponent")
    ana.page.get_by_role("radio", name="Ben").check()
    ana.inspect("opponent")
    ana.go("Choose another opponent")
    ana.inspect("now-battle")
    ana.go("Report the result")
    ana.sees("Each side fields at least one model")
    field_ship(ana, "Resolute", "5 hull left")
    field_ship(ana, "Ark")
    field_ship(ana, "Hansa", "Prized")
    field_ship(ana, "Kaiser", "Sunk")
    ana.sees("If Ben confirms: decisive victory for Ana, +2 VP.")
    ana.inspect("report")
    ana.go("Send to Ben")
    now(ben)
    ben.inspect("now-confirm")
    ben.go("Dispute")
    ben.type("What is wrong", "Ark went down too")
    ben.go("Dispute")
    master.sees("Ark went down too")
    master.inspect("desk-dispute")
    master.go("Correct and settle")
    master.tap("Sunk", ship(master, "Ark"))
    master.sees("marginal victory for Ana, +1 VP")
    master.go("Settle the battle")

    # Ben is down to 90 points. He had no medium models, so those need consent.
    now(ben)
    ben.sees("You are owed 3 small, 2 medium and 1 large or massive.")
    ben.go("Choose reinforcements")
    for number in (4, 3):
        row = ben.page.locator(".rows li").nth(number)
        for label, text in {"Name": "Lancer", "Points": "80", "Hull": "4"}.items():
            row.get_by_label(label).fill(text)
    ben.inspect("reinforcements")
    ben.go("Add them to the fleet")
    master.sees("They began with none of that size.")
    master.inspect("desk-consent")
    master.go("Allow them")

    # Turn 2: Resolute goes to Port while Ben and Cleo fight.
    now(ana, ben, cleo)
    ana.go("Give orders")
    ana.tap("Damaged to Port")
    ship(ana, "Zulu").get_by_label("Port").check()
    ana.sees("0 models on Battle (0 points), 1 convoy, 1 raid on Ben, 2 in Port (1 with nothing to repair)")
    ana.go("Seal orders")
    ben.go("Keep last turn's orders")
    cleo.go("Keep last turn's orders")
    cleo.go("Report the result")
    field_ship(cleo, "Corsair 2", "4 hull left")
    field_ship(cleo, "Lancer 2", "1 hull left")
    cleo.sees("If Ben confirms: a draw.")
    cleo.go("Send to Ben")
    ben.sees("Check the report from Cleo")
    ben.go("Confirm")
    now(ana)
    ana.sees("Spend 12 Resource Points")
    ana.go("Make repairs")
    expect(ship(ana, "Resolute").get_by_label("+3")).to_be_checked()
    ana.sees("3 hull on 1 model for 5 RP, with 6 RP saved")
    ana.inspect("repairs")
    ana.go("Finish repairs")

    master.type("Message to everyone", "Last call for votes")
    master.go("Announce")
    now(ben, cleo)
    ben.sees("Last call for votes")
    ben.inspect("now-vote")
    ana.go("Vote to end")
    ben.go("Play on")
    cleo.go("Vote to end")

    cleo.sees("Ana wins")
    cleo.inspect("now-ended")
    cleo.go("Final standings")
    expect(cleo.page.locator(".standing .score")).to_have_text(["1", "0", "0"])
    cleo.unfold("Ana")
    cleo.sees("1 marginal win × 1")
    cleo.inspect("standings")
    cleo.go("Fleet")
    cleo.go("Ana")
    expect(ship(cleo, "Ark")).to_contain_text("destroyed")
    cleo.inspect("roster")
    cleo.go("Turn 2")
    expect(ship(cleo, "Resolute").get_by_role("img")).to_have_accessible_name("5 of 8 hull")
    expect(ship(cleo, "Resolute")).to_contain_text("port")
    cleo.go("Log")
    cleo.unfold("Ana raided Ben")
    cleo.inspect("log")
    with cleo.page.expect_navigation():
        cleo.control("CW-9").first.tap()
    expect(cleo.page.locator("article:target")).to_contain_text("What gets through")
    cleo.sees("Help arrives on: 1 (usually 6)")
    cleo.inspect("rules")
    cleo.go("Your seat and link")
    cleo.inspect("seat")
