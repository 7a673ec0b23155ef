"""memory.py DATA PART...: the work of bench/memory/run."""

import contextlib
import random
import shlex
import sys
import tempfile
import time
from pathlib import Path

from cameras import Cameras, interleave, read_frames
from cost import run

from service import Service, serve

PICTURES = 120
CAMERAS = 8
X264 = "-c:v libx264 -preset veryfast -bf 0"


def megabytes(service: Service, field: str) -> float:
    status = Path(f"/proc/{service.process.pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def row(name: str, service: Service) -> None:
    peak, now = (megabytes(service, field) for field in ("VmHWM", "VmRSS"))
    print(f"| {name} | {peak:.0f} | {now:.0f} |")


def encode(doorway: Path, options: str) -> Path:
    run(["ffmpeg", "-y", "-i", doorway / "doorway.mp4", *f"{options} {X264} door.mp4".split()])
    return Path("door.mp4")


def element(doorway: Path) -> None:
    decode = f"gst-launch-1.0 -q filesrc location={encode(doorway, '')} ! decodebin"
    for name, rest in [
        ("Decoding the doorway", "fakevideosink sync=false"),
        ("The doorway through the element", "srcirlsrec gallery=gallery ! srcirlsenc ! fdsink"),
    ]:
        print(f"| {name} | {run(shlex.split(f'{decode} ! {rest}')).megabytes:.0f} | |")


def make_pictures(doorway: Path) -> list[Path]:
    """A frame with people in it, from a thumbnail's size to 1920x1920."""
    sizes = random.Random(1)
    run(["ffmpeg", "-y", "-ss", "16.5", "-i", doorway / "doorway.mp4", "-frames", "1", "frame.png"])
    pictures = [Path(f"{number}.jpg") for number in range(PICTURES)]
    steps = []
    for picture in pictures:
        width = sizes.randint(160, 1920)
        height = min(round(width * sizes.uniform(0.5, 1.5)), 1920)
        steps += f"( +clone -scale {width}x{height}! -write {picture} +delete )".split()
    run(["convert", "frame.png", *steps, "null:"])
    return pictures


def service(doorway: Path) -> None:
    pictures = make_pictures(doorway)
    with serve("gallery", "[history]") as served:
        time.sleep(1)
        row("The idle service, with the page and the history", served)
        for title in f"After {PICTURES} pictures of varied sizes", "After the same again":
            for picture in pictures:
                served.recognise(picture.read_bytes())
            row(title, served)


def cameras(doorway: Path) -> None:
    film = interleave(read_frames(encode(doorway, "-vf scale=-2:360,pad=640:360:-1:0 -g 60")))
    playing = Cameras([film] * CAMERAS)
    groups = (f"[camera {number}]\nuri={playing.uri(number)}" for number in range(CAMERAS))
    with serve("gallery", "[history]", *groups) as served:
        playing.wait()
        row(f"With {CAMERAS} cameras that show the doorway at 360p", served)


def main() -> None:
    doorway = Path(sys.argv[1], "video/doorway")
    parts = {part.__name__: part for part in (element, service, cameras)}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        run(["srcirls-gallery", "build", "gallery", doorway / "enrol"])
        print("| | Peak, MB | Afterwards, MB |\n|---|--:|--:|")
        for name in sys.argv[2:]:
            parts[name](doorway)


if __name__ == "__main__":
    main()
