"""An organiser sets "every second Thursday", and sees what it means before anything is saved."""

from datetime import date, timedelta

import pytest

from tests.browser.club import create_and_join

pytestmark = pytest.mark.rule("CO-2")


def in_words(day):
    return f"{day:%a} {day.day} {day:%b}"


def test_every_second_thursday_from_the_creation_form_to_club_night(server, new_phone):
    master, ana = new_phone(timezone_id="Europe/London"), new_phone()
    first = date.today() + timedelta(7 + (3 - date.today().weekday()) % 7)
    master.page.goto(server.host_link)
    master.go("Continue as host")
    master.go("Start a campaign")
    master.type("Campaign name", "Thursday Convoys")
    master.choose("Convoy War")
    master.choose("Every week, or every few weeks")
    master.sees("Choose the day of the week")
    master.page.get_by_label("How often").select_option("Every 2 weeks")
    master.type("First meeting", first.isoformat())
    master.sees("The club meets every second Thursday, at 19:00 Europe/London time.")
    master.sees(f"{in_words(first - timedelta(1))}, 20:00 Orders step closes")
    master.sees(f"{in_words(first + timedelta(14))}, 19:00 Games at club night")
    master.type("how many players", "4")
    master.sees("is the best fit for your club. It is about")
    master.inspect("new-with-a-calendar")
    master.tap("Use “One game a meeting”")
    master.sees("Expect about 8 games each, over 8 meetings: about 4 months.")

    create_and_join(master)
    master.inspect("lobby-with-a-calendar")
    ana.page.goto(master.page.get_by_label("Join link").input_value())
    ana.sees("every second Thursday")
    ana.sees("Expect about 8 games each, over 8 meetings: about 4 months.")
    ana.inspect("join-with-a-calendar")
    ana.type("Your name", "Ana")
    ana.go("Take your seat")
    ana.go("I am coming")
    ana.go("Games and dates")
    ana.sees(f"{in_words(first + timedelta(3))}, 20:00 Reports close")

    master.go("Change the calendar")
    master.choose("On a list of dates")
    master.type("The dates", f"{first.day} {first:%b}, the day after")
    master.sees("“the day after” is not a date")
    master.type("The dates", f"{first.day} {first:%b}\n{first.day}th {first:%B}")
    master.sees("With no more dates listed")
    master.inspect("calendar-form")
    master.go("Save the meetings")
    master.go("Club night")
    master.sees("Coming")
    master.go("Call off the next meeting")
    master.go("Add a holiday")
    master.sees("No club night is set")
