"""Usage: scripts/run /usr/bin/python3 docs/screenshots/uses.py

Takes the manual's pictures of a webcam and of srcirls-label's page. The overlay and the page are
the real ones. The people are drawn, and so their names are given here, not recognised.
"""

import base64
import ctypes
import json
from typing import Any

import gi
from drawings import HALL, picture, portrait
from take import FIGURES, NAMES, ROOT, capture, show

gi.require_version("Gst", "1.0")
from browser import Browser, chromium  # noqa: E402  (take puts its folder on the path)
from gi.repository import Gst  # noqa: E402

# The figure, x, y and scale.
AT_WEBCAM = [(0, 150, 225, 1.6), (1, 335, 190, 1.5), (3, 515, 235, 1.4)]

# Each video's seconds, and its appearances: the figure, start and end.
VIDEOS = {
    "birthday.mp4": (95, [(0, 2, 31), (1, 18, 52), (3, 40, 58), (2, 55, 90), (0, 66, 93)]),
    "garden.mp4": (60, [(2, 1, 22), (0, 12, 47), (1, 38, 58)]),
}


def describe_face(figure: int, x: int, y: int, scale: float) -> str:
    box = f"{x - 37 * scale:.0f}, {y - 44 * scale:.0f}, {74 * scale:.0f}, {90 * scale:.0f}"
    verdict = f"known, best={NAMES[figure]}" if figure < len(NAMES) else "unknown"
    return f"[face, track=(uint){figure + 1}, box=<{box}>, status={verdict}]"


def attach_faces(buffer: Any, faces: str) -> None:
    """In Python, a meta's structure is only a copy. The hash of a wrapper is its C address."""
    library = ctypes.CDLL("libgstreamer-1.0.so.0")

    def call(name: str, *arguments: Any) -> ctypes.c_void_p:
        function = getattr(library, f"gst_{name}")
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    meta = call("buffer_add_custom_meta", ctypes.c_void_p(hash(buffer)), b"SrcirlsMeta")
    parsed = call("structure_new_from_string", f"state, faces=<{faces}>".encode())
    value = call("structure_get_value", parsed, b"faces")
    call("structure_set_value", call("custom_meta_get_structure", meta), b"faces", value)


def run(elements: str, buffer: Any, caps: str) -> Any:
    pipeline = Gst.parse_launch(f"appsrc name=in caps={caps} ! {elements} ! appsink name=out")
    pipeline.set_state(Gst.State.PLAYING)
    pipeline.get_by_name("in").emit("push-buffer", buffer)
    pipeline.get_by_name("in").emit("end-of-stream")
    result = pipeline.get_by_name("out").emit("pull-sample").get_buffer().copy_deep()
    pipeline.set_state(Gst.State.NULL)
    return result


def take_webcam(page: Browser) -> None:
    drawn = "".join(FIGURES[figure].draw(*where) for figure, *where in AT_WEBCAM)
    page.emulate(640, 400)
    show(page, "image/svg+xml", picture(HALL + drawn, 640, 400))
    png = Gst.Buffer.new_wrapped(base64.b64decode(capture(page, "png")))
    raw = "video/x-raw,format=RGBx,width=640,height=400,framerate=0/1"
    frame = run(f"pngdec ! videoconvert ! {raw}", png, "image/png")
    Gst.ElementFactory.make("srcirlsoverlay")  # loading the plugin registers the meta
    attach_faces(frame, ", ".join(describe_face(*person) for person in AT_WEBCAM))
    jpeg = run("srcirlsoverlay scale=1.4 ! videoconvert ! jpegenc quality=88", frame, raw)
    (ROOT / "docs/webcam.jpg").write_bytes(jpeg.extract_dup(0, jpeg.get_size()))


def describe_person(figure: int) -> dict[str, Any]:
    stays = [(name, *stay) for name, (_, listed) in VIDEOS.items() for stay in listed]
    own = [(name, end - start) for name, who, start, end in stays if who == figure]
    return {
        "label": NAMES[figure] if figure < len(NAMES) else "unknown",
        "kind": "known" if figure < len(NAMES) else "unknown",
        "seconds": sum(seconds for _, seconds in own),
        "videos": len({name for name, _ in own}),
        "pictures": [figure],
    }


def take_labels(page: Browser) -> None:
    pictures = []
    page.emulate(200, 200)
    for number, figure in enumerate(FIGURES[:4]):
        show(page, "image/svg+xml", portrait(figure, number))
        pictures.append("data:image/jpeg;base64," + capture(page, "jpeg"))
    videos = [
        {
            "name": name,
            "url": name,
            "duration": seconds,
            "appearances": [[who, start, end, 0.97, who] for who, start, end in stays],
        }
        for name, (seconds, stays) in VIDEOS.items()
    ]
    archive = {"people": [describe_person(figure) for figure in range(4)], "videos": videos}
    part = {file.suffix: file.read_text() for file in (ROOT / "label/page").iterdir()}
    page.emulate(1100, 760)
    show(
        page,
        "text/html;charset=utf-8",
        f"""<!DOCTYPE html><style>{part[".css"]}</style>{part[".html"]}
        <script type="application/json" id="archive">{json.dumps(archive)}</script>
        <script type="application/json" id="pictures">{json.dumps(pictures)}</script>
        <script type="module">{part[".js"]}</script>""",
    )
    page.find("body", "garden.mp4")
    (ROOT / "docs/label-page.webp").write_bytes(base64.b64decode(capture(page)))


def main() -> None:
    Gst.init(None)
    with chromium() as page:
        page.driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        take_webcam(page)
        take_labels(page)


if __name__ == "__main__":
    main()
