"""Headless Chromium, driven as a user would. Every look waits for what it expects."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 90


class Browser:
    def __init__(self, driver: Any) -> None:
        self.driver = driver

    def emulate(self, width: int, height: int, scheme: str = "light", scale: float = 1) -> None:
        self.driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False},
        )
        self.driver.execute_cdp_cmd(
            "Emulation.setEmulatedMedia",
            {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
        )

    def until(self, condition: Callable[[], Any], what: str) -> Any:
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            shown = self.driver.find_element(By.TAG_NAME, "body").text
            raise AssertionError(f"never saw {what} in:\n{shown[:2000]}") from None

    def all(self, selector: str, text: str = "") -> list[Any]:
        """The elements in sight that hold the text."""
        script = """return [...document.querySelectorAll(arguments[0])].filter((element) =>
            element.getClientRects().length && element.textContent.includes(arguments[1]))"""
        return list(self.driver.execute_script(script, selector, text))

    def find(self, selector: str, text: str = "") -> Any:
        return self.until(lambda: self.all(selector, text), f"{selector} {text!r}")[0]

    def gone(self, selector: str, text: str = "") -> None:
        self.until(lambda: not self.all(selector, text), f"the end of {selector} {text!r}")

    def click(self, selector: str, text: str = "") -> None:
        def scroll_and_click() -> bool:
            element = self.find(selector, text)
            # On a phone, the bar of links covers the foot of the window.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.until(scroll_and_click, f"{selector} to click")

    def type(self, *keys: str) -> None:
        self.driver.switch_to.active_element.send_keys(*keys)

    def tab_to(self, selector: str, text: str = "", back: bool = False) -> None:
        wanted = self.find(selector, text)
        for _ in range(40):
            if self.driver.switch_to.active_element == wanted:
                return
            self.type(Keys.SHIFT + Keys.TAB if back else Keys.TAB)
        raise AssertionError(f"the keyboard does not reach {selector} {text!r}")

    def log_in(self, url: str, key: str) -> None:
        self.driver.get(url)
        self.find("input[type=password]").send_keys(key, Keys.ENTER)

    def assert_fits(self) -> None:
        assert self.driver.execute_script(
            "const page = document.documentElement; return page.scrollWidth <= page.clientWidth"
        )

    def assert_no_errors(self) -> None:
        """A refused request is no fault of the page; an exception or a blocked script is."""
        errors = [entry for entry in self.driver.get_log("browser") if entry["source"] != "network"]
        assert not [entry for entry in errors if entry["level"] == "SEVERE"], errors


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    options = webdriver.ChromeOptions()
    for flag in (
        "--headless=new",
        "--no-sandbox",  # which root cannot have
        "--disable-dev-shm-usage",
        "--disable-gpu",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ):
        options.add_argument(flag)
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    try:
        browser = Browser(driver)
        browser.emulate(1280, 800)
        yield browser
    finally:
        driver.quit()
