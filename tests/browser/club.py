"""Creating a campaign and joining it, as people do."""

from tests.live_server import demo


def begin_creating(master, server, name, ruleset):
    """Leaves the house rules open."""
    master.page.goto(server.host_link)
    master.go("Continue as host")
    master.go("Start a campaign")
    master.type("Campaign name", name)
    master.choose(ruleset)
    master.page.locator(".ruleset summary:visible").tap()


def create_and_join(master, **players):
    master.go("Create the campaign")
    link = master.page.get_by_label("Join link").input_value()
    for name, phone in players.items():
        phone.page.goto(link)
        phone.type("Your name", name)
        phone.go("Take your seat")


def demo_with_seats(server, data, ruleset, turns, **phones):
    """Each phone takes the seat of its name in a campaign that bots have played part-way."""
    campaign = demo(data, "--ruleset", ruleset, "--turns", turns, "--seed", 5, "--url", server.url)
    for seat in campaign["seats"]:
        if phone := phones.get(seat["name"]):
            phone.page.goto(seat["link"])
            phone.go("Take your seat")
