"""What srcirlsgate saves, and whether it changes the results. bench/gate/run calls this.

savings.py VIDEO_DATA [PART...]
"""

import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cost
import scenes

DECODER = "h264parse ! avdec_h264 max-threads=1 ! fakesink async=false enable-last-sample=false"

# The part of the camera's video that is timed, in seconds.
QUIET_FROM, QUIET_TO = 7, 31

Appearance = tuple[str, float, float]


@dataclass
class Client:
    """A process that plays a camera of its own."""

    process: subprocess.Popen[str]
    started: float  # when the camera sent its first frame
    named: dict[str, float] = field(default_factory=dict)  # seconds after that

    def cpu(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def listen(self) -> None:
        for event in map(json.loads, self.process.stdout or []):
            if event["event"] == "known":
                self.named.setdefault(event["name"], time.time() - self.started)


@contextlib.contextmanager
def running(command: cost.Command) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def connect(stack: contextlib.ExitStack, video: Path, settings: str | None) -> Client:
    """Starts srcirls-watch with those settings, or else the pipeline that only decodes."""
    server = Path(__file__).parent.parent / "watch/rtsp_camera.py"
    serve: cost.Command = ["env", "RTSP_CAMERA_TIMES=1", "/usr/bin/python3", server, video, "0"]
    said = iter(stack.enter_context(running(serve)).stdout or [])
    uri = f"rtsp://127.0.0.1:{int(next(said))}/live"
    Path("watch.conf").write_text(f"[camera door]\ngallery=all.gallery\nuri={uri}\n{settings}\n")
    plain = (
        f"gst-launch-1.0 -q rtspsrc name=c location={uri} protocols=tcp latency=200 "
        f"c. ! application/x-rtp,media=audio ! fakesink async=false c. ! rtph264depay ! {DECODER}"
    )
    command = plain.split() if settings is None else ["srcirls-watch", "watch.conf"]
    process = stack.enter_context(running(command))
    client = Client(process, float(next(said)))
    threading.Thread(target=client.listen, daemon=True).start()
    return client


def camera(data: Path) -> None:
    video = scenes.camera(data)
    arrivals = {
        person: 2 * scenes.QUIET_PIECE + i * scenes.VISIT_PIECE + scenes.VISIT_START
        for i, person in enumerate(scenes.VISITORS)
    }
    with contextlib.ExitStack() as stack:
        clients = {
            "Receiving and decoding alone": connect(stack, video, None),
            "`srcirls-watch`, `decode-all=true`": connect(stack, video, "decode-all=true"),
            "`srcirls-watch`": connect(stack, video, ""),
        }
        first, *_, last = clients.values()
        time.sleep(last.started + QUIET_FROM - time.time())
        before = [client.cpu() for client in clients.values()]
        seconds = first.started + QUIET_TO - time.time()
        time.sleep(seconds)
        used = [c.cpu() - start for c, start in zip(clients.values(), before, strict=True)]
        time.sleep(last.started + max(arrivals.values()) + 3 - time.time())

    print("| A quiet camera | CPU ms a second | Relative | Visits named | Longest to a name, s |")
    print("|---|--:|--:|--:|--:|")
    for (title, client), cpu in zip(clients.items(), used, strict=True):
        waits = [client.named[name] - at for name, at in arrivals.items() if name in client.named]
        visits = "" if client is first else f"{len(waits)} of {len(arrivals)}"
        longest = f"{max(waits):.2f}" if waits else ""
        print(
            f"| {title} | {1000 * cpu / seconds:.0f} | {cpu / used[0]:.2f} | {visits} | {longest} |"
        )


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
    command = ["srcirls-label", "all.gallery", str(video), "--json", "--jobs", "1"]
    plain = cost.run(f"gst-launch-1.0 -q filesrc location={video} ! qtdemux ! {DECODER}".split())
    ungated, gated = cost.run([*command, "--decode-all"]), cost.run(command)

    print(f"| {title} | CPU s | Relative | Named appearances | Worst end, s |")
    print("|---|--:|--:|--:|--:|")
    print(f"| Decoding alone | {plain.cpu:.1f} | 1.00 | | |")
    for name, run in ("`srcirls-label --decode-all`", ungated), ("`srcirls-label`", gated):
        agreement = compare(appearances(run), truth or appearances(ungated))
        print(f"| {name} | {run.cpu:.1f} | {run.cpu / plain.cpu:.2f} | {agreement} |")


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
    cost.run(["srcirls-gallery", "build", "all.gallery", data / "grid/enrol"])
    for person in sorted(data.glob("doorway/enrol/*")):
        cost.run(["srcirls-gallery", "add", "all.gallery", person.name, person])
    for part in camera, recording, edited:
        if not parts or part.__name__ in parts:
            part(data)
            print(flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
