"""A headless browser for the tests of the site."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support import installed

QUIET = "gpu quic background-networking component-update sync"


@pytest.fixture(scope="module")
def browser():
    chromium = installed("chromium")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in QUIET.split())]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def page(browser):
    """Offline, and as narrow as a phone."""
    with browser.new_context(offline=True, viewport={"width": 390, "height": 844}) as context:
        yield context.new_page()
