"""settings.py SCENARIO URL KEY [ARGUMENT...]: notifications and access, in the browser."""

import http.server
import sys
import threading
from collections.abc import Callable

from browser import Browser, chromium
from selenium.webdriver.common.keys import Keys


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


def household(page: Browser, url: str, _key: str, invitation: str) -> None:
    page.emulate(360, 740)
    page.driver.get(invitation)
    page.click("nav a", "Health")
    assert "login=" not in page.driver.current_url
    page.click("button", "Make a view-only key")
    view_key = page.find("dialog .key").text
    page.assert_fits()
    page.click("dialog button", "Close")
    page.find("button", "Replace the view-only key")
    page.click("#log-out")
    page.find("input[type=password]")

    page.driver.get(invitation)
    page.find(".problem", "has been used")
    page.log_in(url, view_key)
    page.click("nav a", "Health")
    page.find("p", "logged in with the view-only key")
    assert not page.all("main button, main a")
    page.click("nav a", "People")
    page.find(".card", "p1")
    assert not page.all("main button", "Remove") + page.all("main button", "Add")


def framed(page: Browser, url: str, key: str, allowed_port: str) -> None:
    class Dashboard(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<iframe src="{url}" width=900 height=600></iframe>'.encode())

    def enter_dashboard(port: int) -> None:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", port), Dashboard)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.driver.get(f"http://localhost:{server.server_port}/")
        page.driver.switch_to.frame(0)

    enter_dashboard(int(allowed_port))
    page.find("input[type=password]").send_keys(key, Keys.ENTER)
    page.click("nav a", "People")
    page.find(".card", "p1")

    enter_dashboard(0)
    assert page.driver.execute_script("return location.protocol") == "chrome-error:"
    page.driver.get_log("browser")  # which tells of that refusal


SCENARIOS: dict[str, Callable[..., None]] = {
    "notifications": notifications,
    "household": household,
    "framed": framed,
}

if __name__ == "__main__":
    with chromium() as browser:
        SCENARIOS[sys.argv[1]](browser, *sys.argv[2:])
        browser.assert_no_errors()
