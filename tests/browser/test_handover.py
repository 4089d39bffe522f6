from tests.browser.club import begin_creating, create_and_join


def open_new_link(giver, taker):
    taker.page.goto(giver.page.get_by_label("New link").input_value())
    taker.go("Take your seat")


def test_a_seat_is_handed_over_and_its_link_is_lost_and_replaced(server, new_phone):
    master, ana, zoe, spare = (new_phone() for _ in range(4))
    begin_creating(master, server, "The Narrows", "Convoy War")
    create_and_join(master, Ana=ana)
    ana.go("Your seat and link")
    ana.inspect("seat")
    ana.go("Hand over a seat")
    ana.type("The newcomer's name", "Zoe")
    ana.inspect("hand-over")
    ana.tap("Hand over a seat")
    ana.sees("The new link for Zoe")
    ana.inspect("new-link")
    open_new_link(ana, zoe)
    zoe.sees("handed their seat to")
    ana.go("Done")
    ana.does_not_see("The Narrows")

    master.page.reload()
    master.go("Players")
    master.unfold("Zoe")
    master.go("Replace a lost link")
    master.tap("Replace a lost link")
    open_new_link(master, spare)
    spare.sees("Enter your fleet")
    zoe.page.reload()
    zoe.sees("This browser has no seat")
