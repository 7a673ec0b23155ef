"""Usage: /usr/bin/python3 docs/screenshots/take.py [FOLDER]

Takes the manual's screenshots of the web page; or, into FOLDER, those of every view on a phone and
a desktop, light and dark. The page is the real one. The server is a stand-in with drawn people.
"""

import base64
import http.server
import json
import sys
import threading
import time
import urllib.parse
from pathlib import Path
from typing import Any

from drawings import HALL, PORCH, Figure, picture, portrait

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/cli/web"))
from browser import Browser, chromium  # noqa: E402

NOW = time.time()
NAMES = ["Ada", "Ben", "Chloe"]
FIGURES = [
    Figure("#b9805a", "#2b1d19", "#d96c4f", long_hair=True),
    Figure("#f0c8a6", "#8a5a32", "#3f6fa8", beard=True),
    Figure("#f3d2b6", "#d9a441", "#7a62ad", long_hair=True, glasses=True),
    Figure("#8a5a3c", "#1d1714", "#e0b23c", glasses=True),
    Figure("#e6b893", "#b9bcc2", "#4d8a6a"),
]
# Who is in each camera's picture: the figure, x, y and scale.
CAMERAS = {
    "Front door": (PORCH, [(0, 235, 200, 1.6), (3, 440, 215, 1.25)]),
    "Hall": (HALL, [(1, 335, 180, 1.5)]),
}
VISITORS = [0, 3, 1, 2, 4, 0, 3, 1, 3, 2, 0, 4, 1, 3, 0, 2, 1, 0]
BLURRED = 5

frames: dict[str, str] = {}


def verdict(figure: int) -> dict[str, Any]:
    if figure < len(NAMES):
        return {"status": "known", "name": NAMES[figure], "score": 0.97}
    return {"status": "unknown", "name": None, "nearest": "Ben", "stranger": figure + 4, "score": 0}


def visit(number: int) -> dict[str, Any]:
    began = NOW - 40 - 320 * number**2
    poor = {"status": "undecided", "reason": "blurred", "name": None, "score": 0}
    return {
        "id": number,
        "camera": list(CAMERAS)[number % 3 == 2],
        "began": began,
        "ended": began + 7,
        "picture": True,
    } | (poor if number == BLURRED else verdict(VISITORS[number]))


def visits_of(figure: int) -> list[dict[str, Any]]:
    return [visit(number) for number, visitor in enumerate(VISITORS) if visitor == figure]


def health(name: str) -> dict[str, Any]:
    counts = {"received": 1296000, "held": 1203000, "shed": 0, "reconnections": 0}
    rates = {"frame_rate": 15, "analysis_rate": 15, "load": 0.04}
    return {"name": name, "state": "online", "width": 1280, "height": 960} | counts | rates


def camera(name: str) -> dict[str, Any]:
    faces = [
        verdict(figure) | {"box": [x - 37 * scale, y - 44 * scale, 74 * scale, 90 * scale]}
        for figure, x, y, scale in CAMERAS[name][1]
    ]
    frame = {"width": 640, "height": 480, "faces": faces, "jpeg": frames[name]}
    return {"camera": health(name), "frame": frame}


def answer(path: str, fields: dict[str, str]) -> dict[str, Any]:
    if path == "/api/camera":
        return camera(fields["name"])
    happenings = [(2, "Hall", "leave"), (1, "Hall", "known")]
    happenings += [(0, "Front door", "known"), (3, "Front door", "unknown")]
    return {
        "version": "",
        "uptime": 86400,
        "view_only": False,
        "cameras": [health(name) for name in CAMERAS],
        "history": {"visits": len(VISITORS), "bytes": 412000, "lost": 0},
        "events": [
            verdict(figure)
            | {"id": 1, "camera": name, "event": kind, "timestamp": NOW - 60 + 13 * i}
            for i, (figure, name, kind) in enumerate(happenings)
            if "after" not in fields
        ],
        "visits": [visit(number) for number in range(len(VISITORS))],
        "strangers": [
            {"id": figure + 4, "count": len(seen), "last_seen": seen[0]["began"], "best": seen}
            for figure in (3, 4)
            for seen in [visits_of(figure)]
        ],
        "people": [
            {"name": name, "faces": [str(v["id"]) for v in seen], "last_visit": seen[0]}
            for figure, name in enumerate(NAMES)
            for seen in [visits_of(figure)]
        ],
        "missing": [],
        "summary": [
            verdict(figure)
            | {"count": len(seen), "first_seen": seen[-1]["began"], "last_seen": seen[0]["ended"]}
            for figure in range(len(NAMES))
            for seen in [
                [v for v in visits_of(figure) if v["began"] >= int(fields.get("since", 0))]
            ]
            if seen
        ],
        "dismissed": [],
    }


class StandIn(http.server.SimpleHTTPRequestHandler):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, directory=str(ROOT / "service/web/page"))

    def log_message(self, format: str, *arguments: Any) -> None:
        pass

    def do_GET(self) -> None:
        url = urllib.parse.urlsplit(self.path)
        fields = dict(urllib.parse.parse_qsl(url.query))
        if not url.path.startswith("/api/"):
            return super().do_GET()
        if "id" in fields:
            number = int(fields["id"])
            blurred = number == BLURRED and "picture" in url.path
            kind, body = "image/svg+xml", portrait(FIGURES[VISITORS[number]], number, blurred)
        else:
            kind, body = (
                "application/json",
                json.dumps(answer(url.path, fields) | {"success": True}),
            )
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body.encode())


def capture(page: Browser, kind: str = "webp") -> str:
    page.until(
        lambda: all(image.get_property("complete") for image in page.all("img")[:6]), "the pictures"
    )
    options = {"format": kind, "quality": 85}
    return str(page.driver.execute_cdp_cmd("Page.captureScreenshot", options)["data"])


def show(page: Browser, kind: str, text: str) -> None:
    page.driver.get(f"data:{kind};base64,{base64.b64encode(text.encode()).decode()}")


def shoot(page: Browser, url: str, view: str, kind: str = "webp") -> str:
    page.driver.get(f"{url}#{view.lower()}")
    page.find("h1", view)
    if view == "Now":
        page.find(".box", "Ada")
    time.sleep(0.5)
    return capture(page, kind)


def take_all(page: Browser, url: str, folder: Path) -> None:
    for width, height in (1280, 800), (390, 800):
        for scheme in "light", "dark":
            page.emulate(width, height, scheme)
            for view in "Now", "Visits", "Strangers", "People", "Health":
                shot = shoot(page, url, view, "png")
                (folder / f"{width}-{scheme}-{view}.png").write_bytes(base64.b64decode(shot))


def take_for_manual(page: Browser, url: str) -> None:
    page.emulate(1200, 510)
    (ROOT / "docs/web-now.webp").write_bytes(base64.b64decode(shoot(page, url, "Now")))

    phones = ""
    for view, scheme in ("Visits", "light"), ("Strangers", "dark"), ("People", "light"):
        page.emulate(375, 680, scheme)
        phones += f'<img src="data:image/webp;base64,{shoot(page, url, view)}" border="1">'
    page.emulate(1200, 698)
    show(page, "text/html", f'<body style="display: flex; justify-content: space-between">{phones}')
    (ROOT / "docs/web-phone.webp").write_bytes(base64.b64decode(capture(page)))


def main() -> None:
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/"
    with chromium() as page:
        page.driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        page.emulate(640, 480)
        for name, (place, people) in CAMERAS.items():
            drawn = "".join(FIGURES[figure].draw(*where) for figure, *where in people)
            show(page, "image/svg+xml", picture(place + drawn, 640, 480))
            frames[name] = capture(page, "jpeg")
        if len(sys.argv) > 1:
            take_all(page, url, Path(sys.argv[1]))
        else:
            take_for_manual(page, url)


if __name__ == "__main__":
    main()
