"""camera_setup.py SCENARIO URL KEY [ARGUMENT...]: the page's Cameras, in the browser."""

import re
import sys
from collections.abc import Callable
from pathlib import Path

from browser import Browser, chromium


def open_cameras(page: Browser, url: str, key: str) -> None:
    page.emulate(360, 740)
    page.log_in(url, key)
    page.click("nav a", "Cameras")
    page.find(".empty", "No cameras yet")
    page.assert_fits()


def swipe(page: Browser, *shares: tuple[float, float]) -> None:
    """Moves a finger over the picture, through points given as shares of its size."""
    box = page.driver.execute_script(
        "arguments[0].scrollIntoView({block: 'center'}); "
        "return arguments[0].getBoundingClientRect()",
        page.find(".trial img"),
    )
    points = [
        {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in shares
    ]
    steps = [("touchMove" if i else "touchStart", [point]) for i, point in enumerate(points)]
    for kind, touches in [*steps, ("touchEnd", [])]:
        page.driver.execute_cdp_cmd(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches}
        )


def by_address(page: Browser, url: str, key: str, door: str, password: str, store: str) -> None:
    open_cameras(page, url, key)
    page.click("button", "Add by address")
    for name, text in {"name": "<b>door", "uri": door, "user": "viewer"}.items():
        page.find(f"dialog [name={name}]").send_keys(text)
    page.click("dialog button", "Test")
    page.find("dialog .problem", "password")
    page.find("dialog [name=password]").send_keys(password)
    page.click("dialog button", "Test")
    page.find(".trial", "The camera works, at 320 × 240")
    page.click("dialog button", "Save")
    page.find("h2", "<b>door")
    page.find(".state", "Online")
    page.assert_fits()

    page.click(".actions button", "Test and draw")
    swipe(page, (0.1, 0.1), (0.2, 0.2), (0.3, 0.3))
    swipe(page, (0.75, 0.9), (0.6, 0.7), (0.5, 0.5))
    page.find("[aria-label='Remove region 2']")
    page.click("[aria-label='Remove region 1']")
    page.click("dialog button", "Save")
    page.find(".facts", "Ignored regions1")
    (region,) = re.findall(r"^ignore=(.*)$", Path(store).read_text(), re.MULTILINE)
    for drawn, meant in zip(region.split(","), (160, 120, 80, 96), strict=True):
        assert abs(int(drawn) - meant) <= 2, region
    page.find(".state", "Online")

    page.click(".actions button", "Pause")
    page.find(".state", "Paused")
    page.click(".actions button", "Resume")
    page.find(".state", "Online")
    for width in 800, 1280:
        page.emulate(width, 800)
        page.assert_fits()
    page.click(".actions button", "Remove")
    page.click("dialog button", "Remove")
    page.find(".empty", "No cameras yet")


def found(page: Browser, url: str, key: str, password: str) -> None:
    open_cameras(page, url, key)
    page.click("button", "Find cameras")
    page.find(".found li", "Porch <b>192.0.2.2")
    page.click(".found button", "Add")
    page.find("dialog [name=user]").send_keys("viewer")
    page.find("dialog [name=password]").send_keys(password)
    page.click("dialog button", "Test")
    page.find(".trial", "The camera works, at 640 × 360")
    page.click("dialog button", "Save")
    page.find(".facts", "video_sub")
    page.find(".state", "Online")
    page.assert_fits()


SCENARIOS: dict[str, Callable[..., None]] = {"by-address": by_address, "found": found}

if __name__ == "__main__":
    with chromium() as browser:
        SCENARIOS[sys.argv[1]](browser, *sys.argv[2:])
        browser.assert_no_errors()
