"""What srcirls-label costs, and how well it searches and groups strangers."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from contenders import Srcirls
from cost import Command, run, typical

DOORWAY = "video/doorway/doorway.mp4"
KEPT = Path.cwd()  # holds what is slow to make, and the same in every run
VIDEOS, TRACKS = 1000, 50_000


def compare(title: str, commands: dict[str, Command], rounds: int) -> None:
    runs = typical(list(commands.values()), rounds)
    print(f"| {title} | CPU s | Relative | Wall s | Relative | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, one in zip(commands, runs, strict=True):
        cpu, wall = one.cpu / runs[0].cpu, one.wall / runs[0].wall
        cells = (f"{value:.2f}" for value in (one.cpu, cpu, one.wall, wall))
        print(f"| {name} | {' | '.join(cells)} | {one.megabytes:.0f} |")
    print(flush=True)


def label(*arguments: str | Path) -> Command:
    return ["srcirls-label", "--json", *arguments]


def repeat(video: Path, times: int, copy: str) -> None:
    run(["ffmpeg", "-y", "-stream_loop", str(times - 1), "-i", video, "-c", "copy", copy])


def cost(data: Path) -> None:
    commands = {
        "The bare pipeline": Srcirls().recognise(data / DOORWAY),
        "`srcirls-label`": label("door.gallery", data / DOORWAY),
    }
    compare("The doorway clip", commands, 1)


def cores(data: Path) -> None:
    repeat(data / DOORWAY, 4, "long.mp4")
    first, second = sorted(os.sched_getaffinity(0))[:2]
    command = ["srcirls-label", "--json", "door.gallery", "long.mp4"]
    commands: dict[str, Command] = {
        "On one core": ["taskset", "-c", f"{first}", "sh", "-c", '"$@" >one', "-", *command],
        "On two": ["taskset", "-c", f"{first},{second}", "sh", "-c", '"$@" >two', "-", *command],
    }
    compare("One video of 94 s", commands, 1)
    if Path("one").read_text() != Path("two").read_text():
        sys.exit("the number of cores changed the result")


def full_hd(data: Path) -> Path:
    if not (video := KEPT / "hd.mp4").exists():
        source = ["-i", str(data / DOORWAY), "-f", "lavfi", "-i", "sine", "-t", "15"]
        part = KEPT / "part.mp4"
        run(
            [
                "ffmpeg",
                "-y",
                *source,
                "-s",
                "1920x1080",
                "-aspect",
                "16:9",
                "-preset",
                "veryfast",
                part,
            ]
        )
        part.rename(video)
    return video


def annotate(data: Path) -> None:
    shutil.copyfile(full_hd(data), "hd.mp4")
    cached = label("door.gallery", "hd.mp4", "--cache", "hd-cache")
    run(cached)
    transcode: Command = ["ffmpeg", "-y", "-i", "hd.mp4", "-preset", "veryfast", "ff.mp4"]
    commands = {
        "`ffmpeg -preset veryfast -crf 23`": transcode,
        "`--annotate`, cached": [*cached, "--annotate", "-o", "out", "--overwrite"],
    }
    compare("15 s of 1080p", dict(commands), 1)
    in_step = "[0]settb=1,setpts=N[a];[1]settb=1,setpts=N[b];[a][b]ssim"
    for name, copy in zip(commands, ("ff.mp4", "out/hd.mp4.labelled.mp4"), strict=True):
        command = ["ffmpeg", "-i", copy, "-i", "hd.mp4", "-lavfi", in_step, "-f", "null", "-"]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        ssim = re.findall(r"All:([\d.]+)", log)[-1]
        print(f"{name}: SSIM {float(ssim):.3f}, {Path(copy).stat().st_size / 1e6:.1f} MB\n")


def stage_archive(data: Path) -> None:
    """Makes tiny videos that all differ, and gives each the cache entry of a real one."""
    tracks = len(run(label("-", data / DOORWAY)).output.splitlines())
    repeat(data / DOORWAY, round(TRACKS / VIDEOS / tracks), "real.mp4")
    run(label("-", "real.mp4", "--cache", "real"))
    (entry,) = Path("real").glob("*.faces")
    run(["ffmpeg", "-f", "lavfi", "-i", "color=s=16x16", "-frames:v", "1", "tiny.mp4"])
    for copy in range(10):
        Path(f"archive/{copy}").mkdir(parents=True)
    for i in range(VIDEOS):
        video = Path(f"archive/0/{i}.mp4")
        video.write_bytes(Path("tiny.mp4").read_bytes() + b"\0\0\0\x0cfree" + i.to_bytes(4))
        for copy in range(1, 10):
            Path(f"archive/{copy}/{i}.mp4").hardlink_to(video)
    run(label("-", "archive/0", "--cache", "cache"))
    for stand_in in Path("cache").glob("*.faces"):
        shutil.copyfile(entry, stand_in)
    os.sync()


def archive(data: Path) -> None:
    stage_archive(data)
    photo = data / "video/doorway/enrol/p01/frame130.jpg"
    relabel = label("door.gallery", "--cache", "cache")
    search = label("-", "--cache", "cache", "--like", photo)
    quietly = ["sh", "-c", 'exec "$@" >/dev/null', "-"]
    run([*quietly, *label("-", "--cache", "cache", "archive")])  # as a first run leaves the cache
    entries = sorted(Path("cache").glob("*.faces"))
    commands: dict[str, Command] = {
        "`cat` of the cache, from memory": [*quietly, "cat", *entries],
        "A new gallery": [*quietly, *relabel, "archive/0"],
        "The same gallery again": [*quietly, *relabel, "archive/0"],
        "`--like`": [*quietly, *search, "archive/0"],
        "The same gallery, ten times the videos": [*quietly, *relabel, "archive"],
        "`--like`, ten times the videos": [*quietly, *search, "archive"],
    }
    count = VIDEOS * len(run([*relabel, "archive/0/0.mp4"]).output.splitlines())
    megabytes = sum(entry.stat().st_size for entry in entries) / 1e6
    compare(f"{VIDEOS:,} videos, {count:,} appearances, {megabytes:.0f} MB", commands, 1)


def search(data: Path) -> None:
    """Looks for a child by one photo, among children. Each photo serves as a clip."""
    homes = {kind: data / "people/families" / kind for kind in ("toddler", "school")}
    shelf = [photo for home in homes.values() for photo in sorted(home.glob("*/probe/child/*"))]
    shelf += sorted((data / "people/strangers").glob("age[14]-*/*"))
    print(f"| `--like` in {len(shelf):,} clips | Searches | Own clips found | False hits |")
    print("|---|--:|--:|--:|")
    for kind, home in homes.items():
        searches = own = found = false = 0
        for family in sorted(home.iterdir()):
            clips = set((family / "probe/child").iterdir())
            for photo in sorted((family / "enrol/child").iterdir())[:2]:
                command = label("-", *shelf, "--cache", "children", "--like", photo)
                done = subprocess.run(command, capture_output=True, text=True, check=False)
                if done.returncode != 0:
                    print(done.stderr, end="", file=sys.stderr)
                    continue
                hits = {Path(json.loads(line)["file"]) for line in done.stdout.splitlines()}
                searches, own = searches + 1, own + len(clips)
                found, false = found + len(hits & clips), false + len(hits - clips)
        print(f"| {kind.capitalize()} | {searches} | {found} of {own} | {false} |", flush=True)
    print()


def score_discovery(title: str, folders: list[Path]) -> None:
    """Each of the folders has one for each person. A photo serves as a clip."""
    for scratch in ("shelf", "found"):
        shutil.rmtree(scratch, ignore_errors=True)
    Path("shelf").mkdir()
    files = sorted(file for folder in folders for file in folder.glob("*/*"))
    people = sorted({file.parent.name for file in files})
    links = [Path(f"shelf/{people.index(f.parent.name)}_{i}") for i, f in enumerate(files)]
    for link, file in zip(links, files, strict=True):
        link.symlink_to(file)
    run(label("-", *links, "--discover", "found"))

    pairs = {(p.parent.name, p.name.split("_")[1]) for p in Path("found").glob("*/*")}
    per_folder, per_person = (Counter(column) for column in zip(*pairs, strict=True))
    mixed, split = (sum(n > 1 for n in count.values()) for count in (per_folder, per_person))
    print(f"| {title} | {len(files)} | {len(people)} | {len(per_folder)} | {mixed} | {split} |")


def discover(data: Path) -> None:
    grid = data / "video/grid"
    print("| `--discover` | Inputs | People | Folders | Mixed folders | People split |")
    print("|---|--:|--:|--:|--:|--:|")
    score_discovery("GRID clips", [grid / "probe", grid / "strangers"])
    score_discovery("ORL photos", [data / "orl/raw"])


def main() -> None:
    data = Path(sys.argv[1])
    tables = {f.__name__: f for f in (cost, cores, annotate, archive, search, discover)}
    chosen = sys.argv[2:] or list(tables)[1:]
    if not set(chosen) <= set(tables):
        sys.exit(f"the tables are {', '.join(tables)}")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        run(Srcirls().enrol(data / "video/doorway/enrol"))
        for name in chosen:
            tables[name](data)


if __name__ == "__main__":
    main()
