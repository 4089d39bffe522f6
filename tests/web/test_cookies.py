"""A seat is kept for as long as it is used."""

import pytest

from tests.stored import Stored
from warroom.engine.state import SPECTATOR
from warroom.storage import seats

pytestmark = pytest.mark.django_db
LONGEST_ALLOWED = 400 * 24 * 3600


def test_opening_the_first_page_renews_the_seats_cookie_and_the_hosts():
    stored = Stored.demo()
    ana = stored.person("p1")
    ana.browser.cookies["host"] = host_token = seats.new_host_token()
    renewed = ana.page().cookies
    for name, value in {f"seat-{stored.id}": ana.token, "host": host_token}.items():
        cookie = renewed[name]
        assert (cookie.value, cookie["max-age"], cookie["path"]) == (value, LONGEST_ALLOWED, "/")
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert "host" in ana.browser.get("/").cookies


def test_a_poll_a_spectator_and_a_cookie_that_no_longer_works_renew_nothing():
    stored = Stored.demo()
    ana, stranger = stored.person("p1"), stored.person("p2")
    stranger.browser.cookies.load({f"seat-{stored.id}": "replaced", "host": "replaced"})
    answers = [
        ana.page(**{"HX-Request": "true"}),
        stored.person(SPECTATOR).page(),
        stranger.page(),
        stranger.browser.get("/"),
    ]
    assert [set(answer.cookies) - {"csrftoken", "seen"} for answer in answers] == [set()] * 4
