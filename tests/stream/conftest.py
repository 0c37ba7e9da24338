import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def new_page(browser):
    """Each is a browser of its own. Fails the test on a script error, or on anything that the page's policy blocks."""
    faults = []
    with ExitStack() as stack:

        def new():
            page = stack.enter_context(browser.new_page(viewport={"width": 900, "height": 600}))
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
            return page

        yield new
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
