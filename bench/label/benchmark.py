"""What srcirls-label costs, and how well it groups strangers."""

import contextlib
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from contenders import Srcirls
from cost import Command, run, typical


def compare(title: str, commands: dict[str, Command], rounds: int) -> None:
    runs = typical(list(commands.values()), rounds)
    print(f"| {title} | CPU s | CPU, relative | Wall s | Peak MB |\n|---|--:|--:|--:|--:|")
    for name, one in zip(commands, runs, strict=True):
        share = one.cpu / runs[0].cpu
        print(f"| {name} | {one.cpu:.2f} | {share:.2f} | {one.wall:.2f} | {one.megabytes:.0f} |")
    print(flush=True)


def label(*arguments: str | Path) -> Command:
    return ["srcirls-label", "--json", *arguments]


def compare_on_doorway(video: Path) -> None:
    run(label("grid.gallery", video, "--cache", "cache"))
    plain = label("door.gallery", video)
    cached = label("door.gallery", video, "--cache", "cache")
    if run(cached).output != run(plain).output:
        sys.exit("the cache changed the result")
    commands = {
        "The bare pipeline": Srcirls().recognise(video),
        "`srcirls-label --json`": plain,
        "From a cache that another gallery filled": cached,
    }
    compare("The doorway clip", commands, 5)


def compare_at_length(video: Path) -> None:
    run(["ffmpeg", "-stream_loop", "9", "-i", video, "-c", "copy", "long.mp4"])
    commands = {
        "The doorway clip": label("door.gallery", video),
        "Ten times as long": label("door.gallery", "long.mp4"),
        "With `--annotate`": label("door.gallery", video, "--annotate", "-o", "out", "--overwrite"),
    }
    compare("More work", commands, 1)


def compare_on_short_clips(grid: Path) -> None:
    every = label("grid.gallery", grid / "probe", grid / "strangers")
    one_by_one = ["find", grid / "probe", grid / "strangers", "-type", "f", "-exec"]
    commands = {
        "A call for each": [*one_by_one, *label("grid.gallery", "{}"), ";"],
        "One call": every,
        "One call with `--jobs 1`": [*every, "--jobs", "1"],
    }
    compare("The 25 GRID clips", commands, 1)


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


def main() -> None:
    data = Path(sys.argv[1])
    doorway, grid = data / "video/doorway", data / "video/grid"
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        run(Srcirls().enrol(doorway / "enrol"))
        run(["srcirls-gallery", "build", "grid.gallery", grid / "enrol"])
        compare_on_doorway(doorway / "doorway.mp4")
        compare_at_length(doorway / "doorway.mp4")
        compare_on_short_clips(grid)
        print("| `--discover` | Inputs | People | Folders | Mixed folders | People split |")
        print("|---|--:|--:|--:|--:|--:|")
        score_discovery("GRID clips", [grid / "probe", grid / "strangers"])
        score_discovery("ORL photos", [data / "orl/raw"])


if __name__ == "__main__":
    main()
