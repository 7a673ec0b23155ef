"""How many cameras srcirls-watch serves, and how soon. bench/watch/run calls this.

streams.py DOORWAY WORK_DIR SCENE:CAMERAS...
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cameras import FRAME_RATE, Cameras, interleave, read_frames

CLEAR_WIDTH = 48  # pixels of the doorway clip, from which a face counts as clear
LAST_EVENTS = 1.5  # seconds to wait for them

# The quiet scene lasts 30 s, of which 3 s are of the doorway, and hold one person's whole visit.
QUIET_FRAMES, KEY_INTERVAL = 900, 60
VISIT_AT, VISIT_FROM, VISIT_FRAMES, VISITOR = 760, 470, 90, "p36"


@dataclass(frozen=True)
class Film:
    frames: list[bytes]
    clear_at: dict[str, float]  # for each person who is to be named, in seconds


@dataclass(frozen=True)
class Cost:
    cores: float
    megabytes: float


def first_clear_frames(doorway: Path) -> dict[str, int]:
    enrolled = {folder.name for folder in (doorway / "enrol").iterdir()}
    with (doorway / "faces.tsv").open() as faces:
        rows = list(csv.DictReader(faces, delimiter="\t"))
    return {
        row["person"]: int(row["frame"])
        for row in reversed(rows)
        if row["person"] in enrolled and int(row["width"]) >= CLEAR_WIDTH
    }


def encode_quiet_scene(doorway: Path, video: Path) -> None:
    """The doorway's first frame with a sensor's noise, but for one visit."""
    graph = (
        f"split[a][b];[a]trim=end_frame=1,loop={QUIET_FRAMES - 1}:1,setpts=N/{FRAME_RATE}/TB[room];"
        f"[b]trim=start_frame={VISIT_FROM}:end_frame={VISIT_FROM + VISIT_FRAMES},"
        f"setpts=(N+{VISIT_AT})/{FRAME_RATE}/TB[visit];[room][visit]overlay=eof_action=pass,"
        "noise=c0s=2:c0f=t,scale=1440:1080:flags=fast_bilinear,pad=1920:1080:240:0"
    )
    x264 = f"-c:v libx264 -preset veryfast -crf 26 -bf 0 -g {KEY_INTERVAL} -sc_threshold 0"
    ffmpeg = ["ffmpeg", "-nostdin", "-y", "-v", "error", "-i", str(doorway / "doorway.mp4")]
    subprocess.run([*ffmpeg, "-filter_complex", graph, *x264.split(), "part.mp4"], check=True)
    Path("part.mp4").rename(video)


@cache
def films(scene: str, doorway: Path) -> list[Film]:
    """What the cameras of a scene show, in turn."""
    clear = first_clear_frames(doorway)
    if scene == "doorway":
        frames = interleave(read_frames(doorway / "doorway.mp4"))
        return [Film(frames, {name: frame / FRAME_RATE for name, frame in clear.items()})]

    if not (video := Path("quiet.mp4")).exists():
        encode_quiet_scene(doorway, video)
    quiet = read_frames(video)
    clear_at = VISIT_AT + clear[VISITOR] - VISIT_FROM
    return [
        Film(interleave(quiet, first), {VISITOR: (clear_at - first) / FRAME_RATE})
        for first in range(0, VISIT_AT - 2 * KEY_INTERVAL, KEY_INTERVAL)
    ]


def cpu_seconds(process: subprocess.Popen[str]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(process: subprocess.Popen[str], cameras: Cameras) -> Cost:
    """Ends the process when the films have. Its start-up does not count."""
    try:
        while not cameras.started and process.poll() is None:
            time.sleep(0.01)
        before, began = cpu_seconds(process), time.time()
        cameras.wait()
        cores = (cpu_seconds(process) - before) / (time.time() - began)
        time.sleep(LAST_EVENTS)
        status = Path(f"/proc/{process.pid}/status").read_text()
        return Cost(cores, int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)
    finally:
        process.kill()
        process.wait()


@cache
def decode_alone(scene: str, doorway: Path) -> float:
    """The cores that one camera takes, from ten seconds of four of them."""
    shown = [films(scene, doorway)[-i % len(films(scene, doorway))] for i in (0, 1, 5, 8)]
    cameras = Cameras([film.frames[: 10 * FRAME_RATE] for film in shown])
    branches = " ".join(
        f"rtspsrc location={cameras.uri(number)} protocols=tcp latency=200 ! rtph264depay "
        "! h264parse ! avdec_h264 max-threads=1 ! fakesink async=false enable-last-sample=false"
        for number in range(len(shown))
    )
    process = subprocess.Popen(["gst-launch-1.0", "-q", *branches.split()], text=True)
    return measure(process, cameras).cores / len(shown)


def watch(shown: list[Film]) -> tuple[Cost, list[float]]:
    """Returns the cost, and the delay of each name that was to be given."""
    cameras = Cameras([film.frames for film in shown])
    groups = "".join(f"[camera {n}]\nuri={cameras.uri(n)}\n" for n in range(len(shown)))
    Path("watch.conf").write_text(f"[general]\ngallery=door.gallery\ntimeout=60\n{groups}")
    with open("watch.log", "w") as log:
        process = subprocess.Popen(
            ["srcirls-watch", "watch.conf"], stdout=subprocess.PIPE, stderr=log, text=True
        )
    named: dict[tuple[int, str], float] = {}

    def listen() -> None:
        for event in map(json.loads, process.stdout or []):
            if event["event"] == "known":
                named.setdefault((int(event["camera"]), event["name"]), time.time())

    threading.Thread(target=listen, daemon=True).start()
    cost = measure(process, cameras)
    delays = [
        at - cameras.started[camera] - shown[camera].clear_at[name]
        for (camera, name), at in named.items()
        if name in shown[camera].clear_at
    ]
    return cost, delays


def report(scene: str, count: int, doorway: Path) -> None:
    choice = films(scene, doorway)
    shown = [choice[number % len(choice)] for number in range(count)]
    cost, delays = watch(shown)
    visits = sum(len(film.clear_at) for film in shown)
    delay = "none"
    if len(delays) > 1:
        delay = f"{statistics.median(delays):.2f}, {statistics.quantiles(delays, n=10)[-1]:.2f}"
    print(
        f"| {count} {scene} | {len(delays)} of {visits} | {delay} | {cost.cores:.2f} "
        f"| {count * decode_alone(scene, doorway):.2f} | {cost.megabytes:.0f} |",
        flush=True,
    )


def main(doorway: Path, work: Path, trials: list[str]) -> None:
    work.mkdir(parents=True, exist_ok=True)
    os.chdir(work)
    Path("door.gallery").unlink(missing_ok=True)
    enrol = ["srcirls-gallery", "build", "door.gallery", str(doorway / "enrol")]
    subprocess.run(enrol, check=True, stdout=sys.stderr)
    print("| Cameras | Named | Delay, s: median, 90% | Cores | Cores to decode alone | MB |")
    print("|---|---|---|---|---|---|")
    for scene, count in (trial.split(":") for trial in trials):
        report(scene, int(count), doorway)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
