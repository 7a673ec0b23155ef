"""settings.py SCENARIO URL KEY [ARGUMENT...]: notifications and access, in the browser."""

import sys
from collections.abc import Callable

from browser import Browser, chromium


def notifications(page: Browser, url: str, key: str, hook: str) -> None:
    page.emulate(360, 740)
    page.log_in(url, key)
    page.click("nav a", "Health")
    page.find(".card .problem", "answered with status 500")

    page.click("button", "Add a notification")
    page.find("dialog [name=name]").send_keys("<b>phone")
    address = page.find("dialog [name=url]")
    address.send_keys(f"{hook}/broken")
    page.click("dialog button", "Send a test")
    page.find("dialog .problem", "did not arrive")
    address.clear()
    address.send_keys(f"{hook}/topic")
    page.click("dialog button", "Send a test")
    page.find("dialog [role=status]", "was delivered")
    page.click("dialog .tick", "Ada")
    page.click("dialog .tick", "Strangers")
    page.assert_fits()
    page.click("dialog button", "Save")
    page.find("h3", "<b>phone")
    page.find(".facts", "Ada, Unidentified visitors")
    page.assert_fits()

    page.click(".actions button", "Change")
    page.click("dialog .tick", "Send a picture")
    page.click("dialog button", "Send a test")
    page.find("dialog [role=status]", "was delivered")
    page.click("dialog button", "Save")
    page.find(".facts", "PicturesYes")

    page.click(".actions button", "Remove")
    page.click("dialog button", "Remove")
    page.gone("h3", "<b>phone")


SCENARIOS: dict[str, Callable[..., None]] = {"notifications": notifications}

if __name__ == "__main__":
    with chromium() as browser:
        SCENARIOS[sys.argv[1]](browser, *sys.argv[2:])
        browser.assert_no_errors()
