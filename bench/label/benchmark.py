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


def annotate(data: Path) -> None:
    source = ["-i", str(data / DOORWAY), "-f", "lavfi", "-i", "sine", "-t", "15"]
    run(["ffmpeg", *source, "-s", "1920x1080", "-aspect", "16:9", "-preset", "veryfast", "hd.mp4"])
    cached = label("door.gallery", "hd.mp4", "--cache", "hd-cache")
    run(cached)
    commands = {
        "`ffmpeg -preset veryfast -crf 23`": "ffmpeg -y -i hd.mp4 -preset veryfast ff.mp4".split(),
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
    photo = min((data / "video/doorway/enrol").glob("*/*"))
    relabel = label("door.gallery", "--cache", "cache")
    search = label("-", "--cache", "cache", "--like", photo)
    quietly = ["sh", "-c", 'exec "$@" >/dev/null', "-"]
    run([*quietly, *search, "archive"])  # fills the cache's index
    entries = sorted(Path("cache").glob("*.faces"))
    commands: dict[str, Command] = {
        "`cat` of the cache, from memory": [*quietly, "cat", *entries],
        "Relabelling": [*quietly, *relabel, "archive/0"],
        "`--like`": [*quietly, *search, "archive/0"],
        "Relabelling ten times as many": [*quietly, *relabel, "archive"],
        "`--like` in ten times as many": [*quietly, *search, "archive"],
    }
    count = VIDEOS * len(run([*relabel, "archive/0/0.mp4"]).output.splitlines())
    megabytes = sum(entry.stat().st_size for entry in entries) / 1e6
    compare(f"{VIDEOS:,} videos, {count:,} appearances, {megabytes:.0f} MB", commands, 1)


def search(data: Path) -> None:
    """Each photo serves as a clip. A home's relatives are in the archive too."""
    homes = {kind: data / "people/families" / kind for kind in ("toddler", "school")}
    shelf = [p for home in homes.values() for p in sorted(home.glob("*/probe/*/*"))]
    shelf += sorted((data / "people/strangers").glob("*/*"))
    print(f"| `--like` in {len(shelf):,} clips | Searches | Own clips found | Strangers a search |")
    print("|---|--:|--:|--:|")
    for kind, home in homes.items():
        searches = own = found = strangers = 0
        for person in sorted(home.glob("*/enrol/*")):
            family = person.parent.parent
            command = label("-", *shelf, "--cache", "people", "--like", min(person.iterdir()))
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode != 0 and not done.stdout:
                continue  # the photo was refused
            hits = [Path(json.loads(line)["file"]) for line in done.stdout.splitlines()]
            searches += 1
            own += len(list((family / "probe" / person.name).glob("*")))
            found += len({hit for hit in hits if hit.parent == family / "probe" / person.name})
            strangers += sum(family not in hit.parents for hit in hits)
        print(f"| Homes: {kind} | {searches} | {found / own:.0%} | {strangers / searches:.2f} |")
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
    chosen = sys.argv[2:] or ["cost", "cores", "annotate", "archive"]
    if not set(chosen) <= set(tables):
        sys.exit(f"the tables are {', '.join(tables)}")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        run(Srcirls().enrol(data / "video/doorway/enrol"))
        for name in chosen:
            tables[name](data)


if __name__ == "__main__":
    main()
