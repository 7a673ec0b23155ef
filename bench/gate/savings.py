"""What srcirlsgate saves, and whether it changes the results. bench/gate/run calls this.

savings.py VIDEO_DATA [PART...]
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cost
import scenes

DECODER = "h264parse ! avdec_h264 max-threads=1 ! fakesink async=false enable-last-sample=false"

# The part of the camera's video that is timed, in seconds.
QUIET_FROM, QUIET_TO = 7, 27

# The lengths of two empty recordings, in quiet pieces.
SHORT_LULL, LONG_LULL = 18, 64

Appearance = tuple[str, float, float]


@dataclass(frozen=True)
class Trial:
    title: str
    video: Path
    settings: str | None = ""  # None is the pipeline that only decodes
    second_stream: Path | None = None


def cpu_so_far(process: subprocess.Popen[str]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def running(command: cost.Command) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(video: Path) -> Iterator[tuple[str, Iterator[str]]]:
    """Gives a camera's address, and the times at which it starts to play."""
    script = Path(__file__).parent.parent / "watch/rtsp_camera.py"
    with running(["env", "RTSP_CAMERA_TIMES=1", "/usr/bin/python3", script, video, "0"]) as server:
        said = iter(server.stdout or [])
        yield f"rtsp://127.0.0.1:{int(next(said))}/live", said


def client(uri: str, folder: str, settings: str | None) -> cost.Command:
    """srcirls-watch with those settings, or else the pipeline that only decodes."""
    if settings is None:
        return (
            f"gst-launch-1.0 -q rtspsrc name=c location={uri} protocols=tcp latency=200 c. ! "
            f"application/x-rtp,media=audio ! fakesink async=false c. ! rtph264depay ! {DECODER}"
        ).split()
    path = Path(folder, "watch.conf")
    path.write_text(f"[camera door]\ngallery={Path.cwd()}/all.gallery\nuri={uri}\n{settings}\n")
    return ["srcirls-watch", path]


def play(trial: Trial, seconds: float) -> tuple[float, dict[str, float]]:
    """The CPU time of a quiet second, and when each name came, from the camera's first frame."""
    named: dict[str, float] = {}

    def listen() -> None:
        for event in map(json.loads, process.stdout or []):
            if event["event"] == "known":
                named.setdefault(event["name"], time.time() - started)

    def cpu_at(second: float) -> float:
        time.sleep(max(0, started + second - time.time()))
        return cpu_so_far(process)

    with contextlib.ExitStack() as stack:
        uri, starts = stack.enter_context(serving(trial.video))
        settings = trial.settings
        if trial.second_stream:
            settings = f"motion-uri={stack.enter_context(serving(trial.second_stream))[0]}"
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        process = stack.enter_context(running(client(uri, folder, settings)))
        started = float(next(starts))
        threading.Thread(target=listen, daemon=True).start()
        before, after, _ = map(cpu_at, (QUIET_FROM, QUIET_TO, seconds))
    return (after - before) / (QUIET_TO - QUIET_FROM), named


def watch(title: str, trials: list[Trial]) -> None:
    """All play at once. The first is what the others are compared with."""
    arrivals = {
        person: 2 * scenes.QUIET_PIECE + i * scenes.VISIT_PIECE + scenes.VISIT_START
        for i, person in enumerate(scenes.VISITORS)
    }
    with ThreadPoolExecutor(len(trials)) as pool:
        runs = list(pool.map(play, trials, [max(arrivals.values()) + 3] * len(trials)))

    print(f"| {title} | CPU ms a second | Relative | Visits named | Longest to a name, s |")
    print("|---|--:|--:|--:|--:|")
    for trial, (cpu, named) in zip(trials, runs, strict=True):
        waits = [named[name] - at for name, at in arrivals.items() if name in named]
        visits = "" if trial.settings is None else f"{len(waits)} of {len(arrivals)}"
        longest = f"{max(waits):.2f}" if waits else ""
        cells = f"{1000 * cpu:.0f} | {cpu / runs[0][0]:.2f} | {visits} | {longest}"
        print(f"| {trial.title} | {cells} |")


def camera(data: Path) -> None:
    video = scenes.camera(data)
    trials = [
        Trial("Receiving and decoding alone", video, None),
        Trial("`srcirls-watch`, `decode-all=true`", video, "decode-all=true"),
        Trial("`srcirls-watch`", video),
    ]
    watch("A quiet camera", trials)


def night(data: Path) -> None:
    video, small = scenes.night_camera(data)
    trials = [
        Trial("Receiving and decoding alone", video, None),
        Trial("`srcirls-watch`", video),
        Trial("`srcirls-watch` with `motion-uri`", video, second_stream=small),
    ]
    watch("A noisy camera at a constant bit rate", trials)


def decode(video: Path, sieve: str = "") -> cost.Run:
    pipeline = f"filesrc location={video} ! qtdemux ! {sieve} {DECODER}"
    return cost.run(["gst-launch-1.0", "-q", *pipeline.split()])


def run_label(video: Path, *options: str) -> cost.Run:
    return cost.run(["srcirls-label", "all.gallery", video, "--json", "--jobs", "1", *options])


def appearances(run: cost.Run) -> list[Appearance]:
    lines = map(json.loads, run.output.splitlines())
    return sorted((line["name"], line["start"], line["end"]) for line in lines if line.get("name"))


def compare(found: list[Appearance], right: list[Appearance]) -> str:
    if [name for name, *_ in found] != [name for name, *_ in right]:
        return f"{len(found)}, not the same | "
    errors = (max(abs(a[1] - b[1]), abs(a[2] - b[2])) for a, b in zip(found, right, strict=True))
    return f"{len(found)} of {len(right)} | {max(errors):.2f}"


def label(title: str, video: Path, truth: list[Appearance] | None = None) -> None:
    """Without the truth, the run that decodes all stands for it."""
    plain, ungated, gated = decode(video), run_label(video, "--decode-all"), run_label(video)

    print(f"| {title} | CPU s | Relative | Named appearances | Worst end, s |")
    print("|---|--:|--:|--:|--:|")
    print(f"| Decoding alone | {plain.cpu:.1f} | 1.00 | | |")
    for name, run in ("`srcirls-label --decode-all`", ungated), ("`srcirls-label`", gated):
        agreement = compare(appearances(run), truth or appearances(ungated))
        print(f"| {name} | {run.cpu:.1f} | {run.cpu / plain.cpu:.2f} | {agreement} |")


def empty(data: Path) -> None:
    """The difference between two recordings leaves out what it costs to start."""
    short, long = (scenes.empty_room(data, pieces) for pieces in (SHORT_LULL, LONG_LULL))
    piece = decode(short).cpu / SHORT_LULL
    keys = decode(short, "identity drop-buffer-flags=delta-unit !").cpu / SHORT_LULL
    brief, lengthy = run_label(short).cpu, run_label(long).cpu
    rows = {
        "Decoding alone": piece,
        "Decoding only its key frames": keys,
        "`srcirls-label` on 4 minutes": brief / SHORT_LULL,
        "`srcirls-label` on 15 minutes": lengthy / LONG_LULL,
        "The 11 minutes by which they differ": (lengthy - brief) / (LONG_LULL - SHORT_LULL),
    }
    print("| An empty room | CPU ms a second | Relative |")
    print("|---|--:|--:|")
    for title, cpu in rows.items():
        print(f"| {title} | {1000 * cpu / scenes.QUIET_PIECE:.1f} | {cpu / piece:.2f} |")


def recording(data: Path) -> None:
    label("A recording, 96% quiet", scenes.recording(data))


def edited(data: Path) -> None:
    truth = sorted(
        (shot.partition("/")[0], i * scenes.SHOT, (i + 1) * scenes.SHOT)
        for i, shot in enumerate(scenes.SHOTS * 3)
        if shot
    )
    label("Edited video with B-frames", scenes.edited(data), truth)


def main(data: Path, parts: list[str]) -> None:
    Path("all.gallery").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as people:
        for person in *data.glob("grid/enrol/*"), *data.glob("doorway/enrol/*"):
            Path(people, person.name).symlink_to(person)
        cost.run(["srcirls-gallery", "build", "all.gallery", people])
    for part in camera, night, empty, recording, edited:
        if not parts or part.__name__ in parts:
            part(data)
            print(flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
