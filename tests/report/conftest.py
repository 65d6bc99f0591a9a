import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

# Chromium would otherwise call its maker's servers at every start.
OFFLINE = "--disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("No chromium on PATH, so the report cannot be opened.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", *OFFLINE.split()]
        )


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report, and fails the test on any script error, dialog or request."""
    faults = []
    context = browser.new_context(offline=True)

    def open_(html, width=1280, anchor=""):
        path = tmp_path / "report.html"
        path.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.set_viewport_size({"width": width, "height": 900})
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto(path.as_uri() + anchor)
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_
    context.close()
    assert not faults
