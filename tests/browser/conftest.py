import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.live_server import serving

expect.set_options(timeout=15_000)


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "data") as server:
        yield server


@pytest.fixture
def new_phone():
    """Makes phones, each with its own cookies. A script error or a blocked resource on any fails the test."""
    with sync_playwright() as playwright:
        browser, phones = chromium.launch(playwright), []

        def make(**options):
            phones.append(Phone(browser, **options))
            return phones[-1]

        yield make
        for number, phone in enumerate(phones):
            phone.photograph(f"last-of-{number}")
        browser.close()
    assert [problem for phone in phones for problem in phone.problems] == []
