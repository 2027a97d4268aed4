import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import PHONE

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium on PATH, so the browser tests cannot run")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django mistakes for an async view.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def errors():
    """Console errors, and requests to other hosts. Any that a test leaves here fails it."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(browser, live_server, errors, learner, client, settings):
    """Open a page as `learner`, in a browser of its own."""
    contexts = []

    def on_console(message):
        if message.type == "error":
            errors.append(message.text)

    def on_request(request):
        if not request.url.startswith(live_server.url):
            errors.append(request.url)

    def open_(path, **options):
        context = browser.new_context(base_url=live_server.url, **{"viewport": PHONE, **options})
        contexts.append(context)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        context.add_cookies([cookie])
        context.on("console", on_console)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", on_request)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()
