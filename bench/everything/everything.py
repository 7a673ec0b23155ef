"""Usage: everything.py DATA PART...

Times every interface on small and large inputs. See docs/benchmarks/everything.md.
"""

import contextlib
import shlex
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import inputs
from contenders import PEER_ENVIRONMENT
from cost import Run, run, typical
from inputs import call
from soak import broker

MANY = 2000
PROJECTIONS = ["learned", "gradient", "pca", "random", "downsample"]
DECODE = "gst-launch-1.0 -q filesrc location=@.mp4 ! decodebin"
RECOGNISE = f"{DECODE} ! srcirlsrec gallery=cast.gallery"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|")


def heading(title: str, columns: Iterable[str]) -> None:
    names = list(columns)
    print()
    row(title, *names)
    row("---", *["--:"] * len(names))


def cell(cost: Run) -> str:
    return f"{cost.cpu:.2f} / {cost.wall:.2f}"


def timed(line: str) -> str:
    return cell(run(shlex.split(line)))


def table(title: str, columns: dict[str, str], commands: dict[str, str]) -> None:
    """Runs each command once for each column, whose key takes the place of @."""
    heading(title, columns.values())
    for name, line in commands.items():
        row(name, *(timed(line.replace("@", key)) for key in columns))


def subcommands(*lines: str) -> dict[str, str]:
    return {f"`{line.split()[0]}`": f"srcirls-gallery {line}" for line in lines}


def startup() -> None:
    call("ffmpeg -i 240p.png -pix_fmt yuv420p -c:v libx264 frame.mp4")
    Path("frame.conf").write_text("[camera one]\ngallery=cast.gallery\nuri=frame.mp4\n")
    identify = "srcirls-gallery identify cast.gallery face0.jpg"
    known = next(Path("one").iterdir())
    commands = {
        "`identify`": identify,
        "`face_recognition`, one known photo": shlex.join(
            [*PEER_ENVIRONMENT, "face_recognition", str(known), "face0.jpg"]
        ),
        **subcommands("info cast.gallery", "fetch-models", "doctor"),
        "Decoding one frame": f"{DECODE} ! fakesink".replace("@", "frame"),
        "With `srcirlsrec`": f"{RECOGNISE} ! fakesink".replace("@", "frame"),
        "`srcirls-label`": "srcirls-label cast.gallery frame.mp4",
        "`srcirls-watch`": "srcirls-watch frame.conf",
    }
    costs = typical([shlex.split(line) for line in commands.values()], 5)
    heading("Start-up", ["CPU / wall"])
    for name, cost in zip(commands, costs, strict=True):
        row(name, cell(cost))
    row("`identify`, the first time ever", timed(f"env XDG_CACHE_HOME={Path.cwd()} {identify}"))
    ours, peer = costs[:2]
    row(
        "`face_recognition` over `identify`",
        f"{peer.cpu / ours.cpu:.1f} / {peer.wall / ours.wall:.1f}",
    )


def photos() -> None:
    commands = subcommands(
        "build --force @.gallery @",
        "identify cast.gallery @",
        "evaluate @.gallery --probes @",
        "info @.gallery --faces",
        "verify @.gallery",
        "sheet @.gallery @.pdf",
        "export @.gallery @.crops",
        "reproject @.gallery",
    )
    table("Photos", {"one": "One", "many": f"{MANY:,}"}, commands)


def people() -> None:
    sizes = {"1": "One", "10000": "10,000"}
    for size in sizes:
        call(f"synthesise {size} {size} 2")
    inputs.film("crowd", "4K", faces=True)
    commands = {
        "`identify`, one face": "srcirls-gallery identify @ face0.jpg",
        "`identify`, 50 faces": "srcirls-gallery identify @ 4K.png",
        "`srcirls-label`, 50 faces in 4K": "srcirls-label @ crowd.mp4",
        **subcommands(
            "info @",
            "verify @",
            "add @ Ada face0.jpg",
            "rename @ Ada Eve",
            "merge @ Eve 'Person 0'",
            "sheet @ @.png 'Person 0'",
            "export @ @.crops 'Person 0'",
            "remove @ 'Person 0'",
        ),
        "`merge --from`": "srcirls-gallery merge @ --from cast.gallery",
    }
    table("People", sizes, commands)


def projections() -> None:
    """On crops, so that the detector's time does not hide the projection's."""
    for photos in ("one", "many", "cast"):
        if not Path(f"{photos}.gallery").exists():
            call(f"srcirls-gallery build {photos}.gallery {photos}")
        call(f"srcirls-gallery export {photos}.gallery {photos}.faces")
    one, many, cast = (
        f"{len(list(Path(f'{photos}.faces').glob('*/*'))):,}" for photos in ("one", "many", "cast")
    )
    heading("Crops", [f"`build`, {one}", many, f"`identify` among {many}, {one}", cast])
    for name in PROJECTIONS:
        build = f"build --force --cropped --projection {name} projected"
        lines = [
            f"{build} one",
            f"{build} many",
            "identify projected one",
            "identify projected cast",
        ]
        row(f"`{name}`", *(timed(f"srcirls-gallery {line}.faces") for line in lines))


def video() -> None:
    clips = {}
    for size, faces in [("240p", 0), ("240p", 1), ("4K", 0), ("4K", 50)]:
        inputs.film(f"{size}-{faces}", size, faces > 0)
        clips[f"{size}-{faces}"] = f"{size}, {faces} face{'s' * (faces != 1)}"
    label = "srcirls-label cast.gallery @.mp4"
    outputs = ["--json", "--csv", "--srt", "--vtt", "--html @.html", "--discover @.people"]
    with broker() as port:
        sink = f"srcirlsmqttsink host=127.0.0.1 port={port} camera=soak"
        commands = {
            "Decoding alone": f"{DECODE} ! fakesink",
            "`srcirlsrec`": f"{RECOGNISE} ! fakesink",
            "With `srcirlsenc format=frames`": f"{RECOGNISE} ! srcirlsenc format=frames ! fdsink",
            "With `srcirlsenc format=events`": f"{RECOGNISE} ! srcirlsenc format=events ! fdsink",
            "With `srcirlsoverlay`": f"{RECOGNISE} ! srcirlsoverlay ! fakesink",
            "With `srcirlsmqttsink`": f"{RECOGNISE} ! {sink}",
            "`srcirls-watch`": "srcirls-watch @.conf",
            "`srcirls-label`": label,
            **{f"`{output.split()[0]}`": f"{label} {output}" for output in outputs},
            "`--annotate`": f"{label} --annotate --output-dir annotated",
            "`--cache`, empty": f"{label} --cache cache",
            "`--cache`, filled": f"{label} --cache cache",
        }
        table(f"{inputs.FRAMES} frames", clips, commands)


def formats() -> None:
    rest = (
        f"imagefreeze num-buffers={inputs.FRAMES} ! video/x-raw,framerate=25/1"
        " ! srcirlsrec gallery=cast.gallery ! fakesink"
    )
    heading(f"{inputs.FRAMES} frames", ["240p, 1 face", "4K, 50 faces"])
    for name in inputs.pixel_formats():
        sources = (inputs.store_frame(size, name) for size in inputs.LAYOUTS)
        row(name, *(timed(f"gst-launch-1.0 -q {source} ! {rest}") for source in sources))


def summary() -> None:
    """The table of docs/benchmarks/everything.md."""
    call("synthesise few.people 1 2")
    call("synthesise many.people 10000 2")
    inputs.film("240p", "240p", faces=True)
    inputs.film("4K", "4K", faces=True)
    gallery, label = "srcirls-gallery", "srcirls-label cast.gallery @.mp4"
    groups = {
        ("one", "many", "One photo", f"{MANY:,} photos"): {
            "`build`": f"{gallery} build --force @.gallery @",
            "`identify`": f"{gallery} identify cast.gallery @",
            "`export`": f"{gallery} export @.gallery @.exported",
        },
        ("few.people", "many.people", "One person enrolled", "10,000 people"): {
            "`identify`, one face": f"{gallery} identify @ face0.jpg",
            "`add`": f"{gallery} add @ Ada face0.jpg",
        },
        ("240p", "4K", f"{inputs.FRAMES} frames of 240p, one face", "Of 4K, 50 faces"): {
            "Decoding alone": f"{DECODE} ! fakesink",
            "`srcirlsrec`": f"{RECOGNISE} ! fakesink",
            "With `srcirlsoverlay`": f"{RECOGNISE} ! srcirlsoverlay ! fakesink",
            "`srcirls-watch`": "srcirls-watch @.conf",
            "`srcirls-label`": f"{label} --cache summary",
            "From the cache": f"{label} --cache summary",
            "With `--annotate`, which encodes": f"{label} --annotate --output-dir summary.videos",
        },
    }
    print("\n| | Small | Large | Small, s | Large, s |\n|---|---|---|--:|--:|")
    for (small, large, *titles), commands in groups.items():
        for name, line in commands.items():
            costs = (run(shlex.split(line.replace("@", key))) for key in (small, large))
            row(name, *titles, *(f"{cost.cpu:.2f}" for cost in costs))
            titles = ["", ""]


def main() -> None:
    lfw = Path(sys.argv[1], "lfw")
    every = (summary, startup, photos, people, projections, video, formats)
    parts = {part.__name__: part for part in every}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        inputs.link_photos(lfw, "one", 1)
        inputs.link_photos(lfw, "many", MANY)
        inputs.draw_pictures(lfw)
        call("srcirls-gallery build cast.gallery cast")
        for name in sys.argv[2:]:
            parts[name]()


if __name__ == "__main__":
    main()
