"""What each live stream costs srcirls-watch. bench/watch/run calls this.

streams.py DOORWAY PLAIN_LOOP_VENV [STREAMS...]
"""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import cost
from contenders import PythonLoop, Srcirls

FRAMES = 706
SECONDS = FRAMES / 30
CORES = 2


@dataclass(frozen=True)
class Watched:
    run: cost.Run
    frames: int  # on the camera that got the fewest
    names: list[int]  # how many people each camera named


def finish(process: subprocess.Popen[str], wall: float) -> cost.Run:
    process.kill()
    usage = os.wait4(process.pid, 0)[2]
    return cost.Run(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * 1024 / 1e6, "")


def watch(uri: str, streams: int) -> Watched:
    """Runs until each camera has had the clip once."""
    cameras = [f"c{number}" for number in range(streams)]
    groups = "".join(f"[camera {camera}]\nuri={uri}\n" for camera in cameras)
    Path("watch.conf").write_text(f"[general]\ngallery=door.gallery\n{groups}")
    frames: dict[str, int] = {}
    with open("events", "w") as events:
        process = subprocess.Popen(
            ["srcirls-watch", "watch.conf"], stdout=events, stderr=subprocess.PIPE, text=True
        )
    started = 0.0
    for line in process.stderr or []:
        started = started or time.perf_counter()
        if ended := re.search(r"(c\d+): reconnecting after (\d+) frames", line):
            frames.setdefault(ended[1], int(ended[2]))
        elif "receiving" not in line:
            process.kill()
            sys.exit(line)
        if len(frames) == streams:
            break
    run = finish(process, time.perf_counter() - started)
    lines = map(json.loads, Path("events").read_text().splitlines())
    known = {(line["camera"], line["name"]) for line in lines if line["event"] == "known"}
    return Watched(
        run,
        min(frames.values()),
        [sum(camera == own for camera, _ in known) for own in cameras],
    )


def decode(uri: str, streams: int) -> cost.Run:
    branches = " ".join(
        f"rtspsrc name=c{number} location={uri} protocols=tcp latency=200 "
        f"c{number}. ! application/x-rtp,media=audio ! fakesink async=false "
        f"c{number}. ! rtph264depay ! h264parse ! avdec_h264 max-threads=1 "
        "! fakesink async=false enable-last-sample=false"
        for number in range(streams)
    )
    # Ended by the clock: gst-launch-1.0 can hang as it closes RTSP streams.
    process = subprocess.Popen(["gst-launch-1.0", "-q", *branches.split()], text=True)
    time.sleep(SECONDS + 4)
    return finish(process, SECONDS)


def plain_loop_cpu(doorway: Path, venv: Path) -> float:
    """For the clip, without start-up: that is the cost of a video of one picture."""
    loop = PythonLoop("the plain loop", venv, "plain_loop.py", rounds=3)
    cost.run(loop.enrol(doorway / "enrol"))
    videos = [doorway / "doorway.mp4", min(doorway.glob("enrol/*/*"))]
    whole, start_up = cost.typical([loop.recognise(video) for video in videos], loop.rounds)
    return float(whole.cpu - start_up.cpu)


def report(uri: str, doorway: Path, venv: Path, more_streams: list[int]) -> None:
    cost.run(Srcirls().enrol(doorway / "enrol"))
    print("| Streams | Peak MB | CPU s | Seconds to play | Least frames | People named |")
    print("|---|---|---|---|---|---|")
    runs = {}
    for streams in (1, 8, *more_streams):
        watched = watch(uri, streams)
        runs[streams] = run = watched.run
        print(
            f"| {streams} | {run.megabytes:.0f} | {run.cpu:.1f} | {run.wall:.1f} "
            f"| {watched.frames} | {sum(watched.names)} of {12 * streams} |",
            flush=True,
        )

    print(f"\n| Each further stream | MB | CPU ms a frame | Streams that fill {CORES} cores |")
    print("|---|---|---|---|")

    def print_row(name: str, megabytes: str, cpu: float) -> None:
        print(f"| {name} | {megabytes} | {1000 * cpu / FRAMES:.1f} | {CORES * SECONDS / cpu:.1f} |")

    for name, one, eight in [
        ("`srcirls-watch`", runs[1], runs[8]),
        ("Receiving and decoding alone", decode(uri, 1), decode(uri, 8)),
    ]:
        print_row(name, f"{(eight.megabytes - one.megabytes) / 7:.0f}", (eight.cpu - one.cpu) / 7)
    print_row("The plain loop, from a file", "", plain_loop_cpu(doorway, venv))


def main(doorway: Path, venv: Path, more_streams: list[int]) -> None:
    server = ["/usr/bin/python3", Path(__file__).with_name("rtsp_camera.py")]
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        subprocess.Popen(
            [*map(str, server), doorway / "doorway.mp4", "0"], stdout=subprocess.PIPE
        ) as camera,
    ):
        try:
            port = int(next(iter(camera.stdout or [])))
            report(f"rtsp://127.0.0.1:{port}/live", doorway, venv, more_streams)
        finally:
            camera.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), [int(streams) for streams in sys.argv[3:]])
