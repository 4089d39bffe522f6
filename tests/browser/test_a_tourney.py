"""The example ruleset, which has only the plain pages."""

from tests.browser.club import begin_creating, create_and_join


def answer(phone, action, label, text):
    phone.page.reload()
    phone.go(action)
    phone.type(label, text)
    phone.go(action)


def test_a_round_is_staked_reported_and_confirmed(server, new_phone):
    master, ana, ben = (new_phone() for _ in range(3))
    begin_creating(master, server, "The Joust", "Tourney")
    create_and_join(master, Ana=ana, Ben=ben)
    answer(ana, "Enter a name", "Name", "Sir Kay")
    answer(ben, "Enter a name", "Name", "Dame Bo")
    master.page.reload()
    master.go("Start the campaign")

    answer(ana, "Seal your stake", "Glory at stake", "2")
    ana.inspect("tourney-sealed")
    answer(ben, "Seal your stake", "Glory at stake", "1")
    ben.go("Report the result")
    ben.choose("Ana")
    ben.go("Report the result")
    ana.page.reload()
    ana.go("Confirm")
    ana.go("Log")
    ana.sees("Ana gains 3 glory, and now has 3.")
    ana.inspect("tourney-log")
