"""Makes the inputs that are timed, in the current folder, from LFW's photos."""

import itertools
import re
import shlex
from pathlib import Path

from cost import run

FRAMES = 50
LFW_SETS = ["enrol", "probe", "crowd-enrol", "crowd-probe", "strangers"]

# ffmpeg's filters that make a picture of each size out of the photos of 50 people.
LAYOUTS = {
    "240p": "scale=240:240,pad=426:240:-1:-1:gray",
    "4K": "scale=384:384,tile=10x5,pad=3840:2160:-1:-1:gray",
}
SWAY = "pad=iw+32:ih:16:0:gray,crop=iw-32:ih:16+16*sin(4*t):0"


def call(line: str) -> str:
    return str(run(shlex.split(line)).output)


def link_photos(lfw: Path, folder: str, count: int) -> None:
    """Gives the folder that many photos, in a folder for each person."""
    photos = (photo for name in LFW_SETS for photo in sorted((lfw / name).glob("*/*")))
    for number, photo in enumerate(itertools.islice(photos, count)):
        link = Path(folder, photo.parent.name, f"{number}.jpg")
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(photo)


def draw_pictures(lfw: Path) -> None:
    """240p.png shows one person and 4K.png fifty, half of whom are in the folder cast."""
    Path("cast").mkdir()
    for number, person in enumerate(sorted((lfw / "probe").iterdir())[:50]):
        Path(f"face{number}.jpg").symlink_to(min(person.iterdir()))
        if number % 2 == 0:
            Path("cast", person.name).symlink_to(lfw / "enrol" / person.name)
    for size, layout in LAYOUTS.items():
        call(f"ffmpeg -i face%d.jpg -vf {layout} -frames 1 -pix_fmt rgb24 {size}.png")


def film(name: str, size: str, faces: bool) -> None:
    """An H.264 clip in which all moves: the picture of that size, or a test pattern."""
    source = (
        f"-i {size}.png -vf format=yuv420p,loop=-1:1,{SWAY}"
        if faces
        else f"-f lavfi -i testsrc2=size={'3840x2160' if size == '4K' else '426x240'}"
    )
    call(f"ffmpeg {source} -frames {FRAMES} -c:v libx264 -preset ultrafast {name}.mp4")
    Path(f"{name}.conf").write_text(f"[camera one]\ngallery=cast.gallery\nuri={name}.mp4\n")


def pixel_formats() -> list[str]:
    """Those that the element says it takes."""
    first_list = call("gst-inspect-1.0 srcirlsrec").split("format: {")[1].split("}")[0]
    return re.findall(r"\(string\)(\w+)", first_list)


def store_frame(size: str, pixel_format: str) -> str:
    """Converts a picture ahead of time, and returns the elements that read it back."""
    call(
        f"gst-launch-1.0 filesrc location={size}.png ! pngdec ! videoconvert dither=none"
        f" ! video/x-raw,format={pixel_format} ! gdppay ! filesink location=frame"
    )
    return f"filesrc location=frame blocksize={Path('frame').stat().st_size} ! gdpdepay"
