"""Usage: page.py CHECK PAGE [ARGUMENT...]

Opens a page of srcirls-label from its folder in Chromium, and runs one of the checks below.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import WebDriverWait


class Page:
    def __init__(self, path: Path) -> None:
        options = webdriver.ChromeOptions()
        for option in ("headless=new", "no-sandbox", "disable-gpu", "window-size=1280,900"):
            options.add_argument(f"--{option}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        self.driver.get(path.resolve().as_uri())
        self.run("""window.starts = [];
            addEventListener('seeking', ({target}) => starts.push(target.currentTime), true)""")

    def all(self, selector: str) -> Any:
        return self.driver.find_elements("css selector", selector)

    def texts(self, selector: str) -> list[str]:
        return [element.text for element in self.all(selector)]

    def run(self, script: str) -> Any:
        return self.driver.execute_script(script)

    def wait(self, condition: Callable[[], object]) -> None:
        WebDriverWait(self.driver, 120, 0.05).until(lambda _: condition())

    def choose(self, label: str) -> None:
        self.all(".person")[self.texts(".person bdi").index(label)].click()

    def assert_plays(self, ending: str, start: float) -> None:
        video = "document.querySelector('video')"
        self.wait(lambda: self.run("return starts.length"))
        assert self.run(f"return decodeURIComponent({video}.currentSrc)").endswith(ending)
        assert abs(self.run("return starts.splice(0)[0]") - start) < 0.3
        self.wait(lambda: self.run(f"return {video}.currentTime") > start + 0.3)
        assert not self.all("#problem")[0].is_displayed()


def watch(page: Page, odd_name: str, odd_file: str) -> None:
    """Ada, a stranger and `odd_name` are in `odd_file`; Ada is also in ada.avi."""
    assert page.texts(".person bdi") == ["Everyone", "Ada", odd_name, "(unknown)"]
    assert page.texts(".person")[1].split("\n")[1] == "2 videos"
    assert 1.7 <= float(page.texts(".person")[1].split(":")[-1]) <= 2
    assert page.run("return [...document.images].every(i => i.hidden || i.naturalWidth > 0)")
    assert len(page.all(".video")) == 2 and len(page.all(".card")) == 4

    page.choose(odd_name)
    assert page.texts("h2") == [odd_file] and page.texts(".card bdi") == [odd_name]
    page.all(".card")[0].click()
    page.assert_plays(odd_file, 3)
    page.all("#close")[0].click()

    page.choose("Ada")
    page.all(".bar")[0].click()
    page.assert_plays(odd_file, 1)
    assert page.driver.get_log("browser") == []
    page.all("#next")[0].click()
    page.wait(lambda: "cannot play shelf/ada.avi" in page.texts("#problem")[0])


def name(page: Page, typed: str) -> None:
    """Names both groups, and prints the command that enrols them."""
    assert page.texts(".group bdi") == ["stranger-001", "stranger-002"]
    assert len(page.all(".group img")) >= 2
    page.all(".group input")[0].send_keys(typed)
    page.all(".group input")[1].send_keys("Dee")
    print(page.run("return document.querySelector('#command').textContent"))


def correct(page: Page) -> None:
    """Says that Ada is nobody and that the stranger beside her is Ada, and prints the command."""
    assert not page.all("#changes")[0].is_displayed()
    page.choose("Ada")
    page.all(".card")[0].click()
    page.all("#nobody")[0].click()
    page.choose("(unknown)")
    page.all(".card")[0].click()
    assert not page.all("#nobody")[0].is_selected()
    page.all("#who")[0].send_keys("Ada")
    assert page.texts("#changed") == ["You have made 2 changes."]
    assert page.driver.get_log("browser") == []
    print(page.run("return document.querySelector('#command').textContent"))


def photo(page: Page) -> None:
    page.all(".card")[0].click()
    page.wait(lambda: page.run("return document.querySelector('#photo').naturalWidth"))
    assert page.all("#photo")[0].is_displayed() and not page.all("#video")[0].is_displayed()


def many(page: Page) -> None:
    """Of 1,000 videos, only those that come into view are laid out."""
    assert page.texts("#summary") == ["3,000 appearances in 1,000 videos"]
    at_first = len(page.all(".video"))
    assert 0 < at_first <= 40
    page.run("scrollTo(0, document.body.scrollHeight)")
    page.wait(lambda: len(page.all(".video")) > at_first)
    page.all("#search")[0].send_keys("v1000")
    assert page.texts("h2") == ["shelf/v1000.mp4"]


def main() -> None:
    checks: dict[str, Callable[..., None]] = {
        check.__name__: check for check in (watch, name, correct, photo, many)
    }
    page = Page(Path(sys.argv[2]))
    with page.driver:
        checks[sys.argv[1]](page, *sys.argv[3:])


if __name__ == "__main__":
    main()
