"""Real Chromium for tests of pages."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 700}
expect.set_options(timeout=60_000)


@contextmanager
def chromium():
    """The system's Chromium if there is one, else the one that `playwright install` fetched."""
    path = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


class Tab:
    """Fails on a script error, a request to another site, an unlabelled field or a page too wide."""

    def __init__(self, browser, server, link, **options):
        self.page, self.faults = browser.new_context(viewport=PHONE, **options).new_page(), []
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda one: one.url.startswith(server.url) or self.faults.append(one.url))
        self.page.goto(link)

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        self.page.wait_for_load_state()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url
        fields = "[...document.querySelectorAll('input:not([type=hidden]), select, textarea')]"
        assert self.page.evaluate(f"{fields}.every(field => field.labels.length || field.ariaLabel)")
        assert not self.faults

    def press(self, role, name):
        """By keyboard."""
        self.page.get_by_role(role, name=name, exact=True).first.press("Enter")

    def download(self, role, name):
        with self.page.expect_download() as download:
            self.press(role, name)
        return download.value.path().read_text()
