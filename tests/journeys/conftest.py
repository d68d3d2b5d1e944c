"""A real Chromium, on a plain-HTTP origin that it does not trust, as a phone on the table's Wi-Fi would be."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cast import PASSWORD

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or next(on_path, None),
            args=["--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"],
        )


@pytest.fixture
def complaints():
    """What the browser's console reported. A test that expects some removes them."""
    return []


@pytest.fixture
def visit(browser, live_server, complaints):
    contexts = []

    def open_page(user=None, path="/", phone=False, **options):
        device = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True} if phone else {}
        origin = f"http://table.test:{urlsplit(live_server.url).port}"
        contexts.append(browser.new_context(base_url=origin, **device, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        if user:
            page.goto("/accounts/login/")
            page.get_by_label("Name").fill(user.username)
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Sign in").click()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
