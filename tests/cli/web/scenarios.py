"""scenarios.py SCENARIO URL KEY [ARGUMENT...]: what tests/cli/web-page.bats does in the browser."""

import datetime
import http.server
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from browser import Browser, chromium
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select


def go(page: Browser, view: str) -> None:
    page.tab_to("nav a", view, back=True)
    page.type(Keys.ENTER)
    page.find("h1", view)


def first_name(page: Browser, url: str, key: str, printed_address: str) -> None:
    page.driver.get(printed_address)
    page.find(".notice", "Nobody has a name yet")
    page.find(".box.unknown", "Stranger 1")

    go(page, "Strangers")
    page.tab_to("#stranger-1 input")
    page.type("Ada", Keys.ENTER)
    page.find("#toasts", "Ada will be named from now on")

    go(page, "Now")
    page.find(".box.known", "Ada")
    page.find(".events li", "Ada is here")
    assert not page.all(".notice")

    go(page, "Visits")
    page.tab_to(".tiles button", "Ada")
    page.type(Keys.ENTER)
    page.find("dialog button", "This is not Ada")
    page.until(lambda: page.find("dialog img").get_property("naturalWidth") > 64, "her picture")
    page.type(Keys.ESCAPE)

    go(page, "People")
    page.find(".card", " at front door")
    go(page, "Health")
    page.find(".card", "320 × 240")
    page.click("#log-out")
    page.find("input[type=password]")

    page.log_in(url, "a guess")
    page.find(".problem", "That is not the key")
    page.log_in(url, key)
    page.find("h1", "Now")


def add_person(page: Browser, name: str, photo: str) -> None:
    page.click("button", "Add a person")
    page.type(name)
    page.find("dialog input[type=file]").send_keys(photo)
    page.click("dialog .primary")


def merge_first_into(page: Browser, name: str) -> None:
    page.click(".cards button", "Merge")
    Select(page.find("dialog select")).select_by_visible_text(name)
    page.click("dialog .primary")


def undo(page: Browser, done: str) -> None:
    page.find(".undo", done)
    page.assert_fits()
    page.click(".undo button", "Undo")
    page.gone(".undo")


def people(page: Browser, url: str, key: str, ada: str, ada_again: str, ben: str) -> None:
    name = '<img src=x onerror=alert(1)> & "Ada" #1?'
    page.driver.get(f"{url}?api_key={key}#people")
    add_person(page, name, ada)
    page.find(".cards h2", name)
    assert key not in page.driver.current_url
    assert not page.all("img[src=x]")

    add_person(page, name, ben)
    page.find("dialog .problem", "looks like someone else")
    page.find("dialog label", "add anyway")
    page.click("dialog button", "Close")

    add_person(page, "Mum", ada_again)
    page.find("#toasts", "look like the same person")
    page.find(".cards h2", "Mum")
    page.click(".cards button", "Rename")
    page.type("Mum", Keys.ENTER)
    page.find("dialog .problem", "is in the gallery already")
    page.type(Keys.CONTROL + "a")
    page.type("Ada", Keys.ENTER)
    page.gone(".cards h2", name)

    add_person(page, "Ben", ben)
    page.find(".cards h2", "Ben")
    add_person(page, "ben", ben)
    page.click("dialog button", "Yes, it is Ben")
    page.gone("dialog")
    assert not page.all(".cards h2", "ben")
    merge_first_into(page, "Ben")
    page.find("dialog .problem", "do not look like the same person")
    page.click("dialog label", "merge anyway")
    page.click("dialog .primary")
    page.gone(".cards h2", "Ada")
    undo(page, "Merged Ada into Ben")
    page.find(".cards h2", "Ada")
    page.all(".cards button", "Remove")[1].click()
    page.click("dialog .primary", "Remove")
    page.gone(".cards h2", "Ben")
    page.click(".undo button", "Close")

    merge_first_into(page, "Mum")
    page.gone(".cards h2", "Ada")
    page.click(".undo button", "Close")
    page.find(".cards .card", "2 faces")
    page.until(lambda: page.find(".cards img").get_property("naturalWidth") > 64, "a face")

    page.click(".strip button")
    page.click("dialog .primary", "Remove")
    page.find(".cards .card", "1 face")
    page.click(".cards button", "Remove")
    page.click("dialog .primary", "Remove")
    page.find(".empty", "Nobody has a name yet")
    page.click("nav a", "Visits")
    page.find(".empty", "Visits are not kept")


class OtherSite(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<p>Another site")


def try_from_another_site(page: Browser, url: str) -> None:
    """On another port of our host, which is the case where the browser sends the cookie."""
    site = http.server.ThreadingHTTPServer(("127.0.0.1", 0), OtherSite)
    threading.Thread(target=site.serve_forever, daemon=True).start()
    page.driver.get(f"http://127.0.0.1:{site.server_port}/")
    script = """
        const [url, done] = arguments;
        const body = new URLSearchParams({name: "p1"});
        const post = {method: "POST", body, credentials: "include"};
        Promise.allSettled([
            fetch(url + "api/people", {credentials: "include"}),
            fetch(url + "api/people/remove", {...post, mode: "no-cors"}),
            fetch(url + "api/people/remove", {...post, headers: {"X-Requested-With": "x"}}),
            Object.assign(new Image(), {src: url + "icon.svg"}).decode(),
        ]).then((results) => done(results.map((result) => result.status)));"""
    assert page.driver.execute_async_script(script, url) == ["rejected"] * 4


def many_visits(page: Browser, url: str, key: str) -> None:
    page.emulate(360, 740, "dark")
    page.log_in(url, key)
    page.click("nav a", "Visits")
    page.find(".empty", "No visits")
    page.click("#all")
    page.find("#visit-100000", "Blurred")
    page.find(".summary li", "Undecided")
    assert len(page.all(".tiles button")) == 60
    page.assert_fits()
    page.find("button", "Show more").send_keys(Keys.ENTER)
    page.find("#visit-99881")
    assert len(page.all(".tiles button")) == 120

    Select(page.find("#person")).select_by_visible_text("p3")
    page.gone(".tiles button", "Blurred")
    assert len(page.all(".tiles button", "p3")) == 60
    page.driver.get(f"{url}#visits?status=undecided&camera=garden&all=1")
    page.click("#visit-99996", "garden")
    page.find("dialog", "The face was too blurred")
    page.click("dialog button", "Forget")
    page.click("dialog .danger.primary")
    page.gone("#visit-99996")
    undo(page, "Forgot this visit")
    page.find("#visit-99996")

    day = datetime.date.today() - datetime.timedelta(days=10)
    page.driver.get(f"{url}#visits?person=p3&all=1&from={day}&date={day}")
    page.find(".tiles button", "p3")
    total = int(page.find(".summary li", "p3").find_element("css selector", "span").text.split()[0])
    fetch = "fetch(arguments[0].href).then((reply) => reply.text()).then(arguments[1])"
    rows = page.driver.execute_async_script(fetch, page.find("a", "CSV")).splitlines()[1:]
    assert len(rows) == total > 200 and all(f",{day}T" in row for row in rows)

    page.click("nav a", "People")
    page.find("#search").send_keys("ZOE")
    page.gone(".cards h2", "p1")
    page.find(".cards h2", "Zoë")

    page.click("nav a", "Strangers")
    page.find("h1", "Strangers")
    assert page.find(".cards h2").text == "Stranger 77"
    for view in "People", "Health", "Now":
        page.assert_fits()
        page.click("nav a", view)
        page.find("h1", view)
    page.assert_no_errors()
    try_from_another_site(page, url)
    page.driver.get_log("browser")


def mishaps(page: Browser, url: str, key: str, history: str) -> None:
    """p2 and Zoë have visits, but the gallery is another."""
    page.log_in(url, key)
    page.find(".events li", "p2 came")
    page.click("nav a", "Strangers")
    page.find("#stranger-7")
    assert not page.all("button", "This is not")
    page.click("nav a", "Visits")
    page.click("#visit-4", "No longer enrolled")
    page.click("dialog a", "People")

    page.find("#missing .card", "2 visits")
    page.all("#missing button", "Erase visits")[0].click()
    page.click("dialog .primary", "Remove")
    page.gone("#missing h2", "Zoë")
    undo(page, "Zoë 李 is erased")
    page.find("#missing h2", "Zoë")

    page.all("#missing button", "Merge")[-1].click()
    Select(page.find("dialog select")).select_by_visible_text("p2")
    page.click("dialog .primary")
    page.gone("#missing h2", "p2")
    page.find(".cards .card", " at door")

    page.click("nav a", "Health")
    page.find(".figures", "Visits kept4")
    Path(history).unlink()
    page.find(".notice", "was found deleted")
    page.find(".notice code", "--restore")
    page.click(".notice button", "Dismiss")
    page.gone(".notice")


def happening(page: Browser, url: str, key: str) -> None:
    """On a phone. The camera shows two people side by side."""
    page.emulate(360, 740)
    page.log_in(url, key)
    overlap = """const [a, b] = [...document.querySelectorAll(".box span")]
            .map((e) => e.getBoundingClientRect());
        return b && [a.left < b.right && b.left < a.right, a.top < b.bottom && b.top < a.bottom]"""
    assert page.until(lambda: page.driver.execute_script(overlap), "two labels") == [True, False]

    page.click("nav a", "Visits")
    page.click(".tiles button")
    page.until(lambda: page.find(".scene img").get_property("naturalWidth") == 320, "the scene")
    page.assert_fits()
    page.click("dialog button", "Play the clip")
    page.until(lambda: page.find("video").get_property("currentTime") > 0.5, "the clip playing")
    assert page.find("video").get_property("videoWidth") == 320


SCENARIOS: dict[str, Callable[..., None]] = {
    "first-name": first_name,
    "people": people,
    "happening": happening,
    "mishaps": mishaps,
    "many-visits": many_visits,
}

if __name__ == "__main__":
    with chromium() as browser:
        SCENARIOS[sys.argv[1]](browser, *sys.argv[2:])
        browser.assert_no_errors()
