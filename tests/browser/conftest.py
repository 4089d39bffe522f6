from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.club import demo_with_seats
from tests.browser.phone import Phone
from tests.live_server import serving

# bin/test installs the example ruleset there.
EXAMPLES = Path(__file__).parents[2] / ".venv" / "examples"
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The tests of one process share it, so each makes a campaign of its own."""
    with serving(tmp_path_factory.mktemp("shared") / "data", variables={"PYTHONPATH": str(EXAMPLES)}) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """For a test that changes the whole installation, or needs one with no host yet."""
    with serving(tmp_path / "data") as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    """It is closed before other tests run, since Django refuses queries while Playwright's event loop is open."""
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def new_phone(browser):
    """Makes phones, each with its own cookies. A script error or a blocked resource on any fails the test."""
    phones = []

    def make(**options):
        phones.append(Phone(browser, **options))
        return phones[-1]

    yield make
    for number, phone in enumerate(phones):
        phone.photograph(f"last-of-{number}")
        phone.page.context.close()
    assert [problem for phone in phones for problem in phone.problems] == []


@pytest.fixture
def take_seats(server, new_phone):
    """Gives a phone for each name, seated in a new campaign that bots have played part-way."""

    def seat(ruleset, turns, *names, **options):
        phones = {name: new_phone(**options) for name in names}
        for phone in phones.values():
            phone.take_the_clock()
        demo_with_seats(server, server.data, ruleset, turns, **phones)
        return list(phones.values())

    return seat
