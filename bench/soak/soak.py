"""Usage: soak.py ORL FRAMES [PROPERTY=VALUE...]

Feeds a pipeline the scene, and watches what its process holds.

ORL faces come and go in two lanes, and the gallery is replaced every second. The run has ten
periods. Each counts by its least samples, which a leak raises and a briefly open file does not.
From the third to the last, memory may grow by 1 MiB, and descriptors and threads not at all.
"""

import fcntl
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import scene

PERIODS = 10
WARM_UP_PERIODS = 2
SAMPLES_A_PERIOD = 20
SECONDS_A_GALLERY = 1  # by the clock, which is what the element polls by
SNAPSHOT_CAP = 100_000
ALLOWED_GROWTH = {"resident KiB": 1024, "anonymous KiB": 1024, "descriptors": 0, "threads": 0}

Holdings = dict[str, int]


def holdings(pid: int) -> Holdings:
    process = Path(f"/proc/{pid}")
    lines = (process / "smaps_rollup").read_text().splitlines()[1:]
    memory = {name: int(size) for name, size, _ in map(str.split, lines)}
    return {
        "resident KiB": memory["Rss:"],
        "anonymous KiB": memory["Anonymous:"] + memory["Swap:"],
        "descriptors": len(os.listdir(process / "fd")),
        "threads": len(os.listdir(process / "task")),
    }


def floor(samples: list[Holdings]) -> Holdings:
    """A leak raises the least value; a file or thread that is briefly in use does not."""
    return {name: min(sample[name] for sample in samples) for name in ALLOWED_GROWTH}


def wait_until(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@contextmanager
def background(command: list[str], output: str) -> Iterator[None]:
    with open(output, "w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            yield
        finally:
            process.terminate()


def delivered() -> list[str]:
    return Path("delivered").read_text().splitlines()


@contextmanager
def broker() -> Iterator[int]:
    """Yields the port of a broker on loopback, whose events a subscriber is writing down."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    Path("broker.conf").write_text(
        f"listener {port} 127.0.0.1\nallow_anonymous true\nmax_queued_messages 0\n"
    )
    topic = ["-h", "127.0.0.1", "-p", str(port), "-q", "1", "-t", "srcirls/soak/events"]
    greet = ["mosquitto_pub", *topic, "-r", "-m", "ready"]
    with background(["mosquitto", "-c", "broker.conf"], "broker.log"):
        if not wait_until(lambda: subprocess.run(greet, capture_output=True).returncode == 0):
            sys.exit(Path("broker.log").read_text())
        with background(["mosquitto_sub", *topic], "delivered"):
            if not wait_until(lambda: delivered() == ["ready"]):
                sys.exit(f"the subscriber said: {delivered()}")
            yield port


def launch_line(port: int, properties: list[str]) -> list[str]:
    return f"""gst-launch-1.0 -q fdsrc blocksize={scene.WIDTH * scene.HEIGHT * 3 // 2}
        ! rawvideoparse width={scene.WIDTH} height={scene.HEIGHT} framerate={scene.FPS}/1
        ! srcirlsrec gallery=home.gallery snapshot-dir=snapshots snapshot-max-size={SNAPSHOT_CAP}
          {" ".join(properties)}
        ! srcirlsoverlay ! tee name=t
        t. ! srcirlsenc format=frames ! fakesink async=false
        t. ! srcirlsenc format=events ! filesink async=false location=events
        t. ! srcirlsmqttsink async=false host=127.0.0.1 port={port} camera=soak""".split()


def play(orl: Path, count: int, command: list[str]) -> list[Holdings]:
    """Prints and returns the floor of each period."""
    galleries = itertools.cycle([scene.build_gallery(orl, guest, Path()) for guest in scene.GUESTS])
    shutil.copy(next(galleries), "home.gallery")
    floors, samples, replaced = [], [], time.monotonic()
    print("| Frames |", " | ".join(ALLOWED_GROWTH), "|")
    print("|---" * (1 + len(ALLOWED_GROWTH)) + "|")
    with subprocess.Popen(command, stdin=subprocess.PIPE) as pipeline:
        assert pipeline.stdin
        fcntl.fcntl(pipeline.stdin, fcntl.F_SETPIPE_SZ, 1 << 20)
        for number, frame in enumerate(itertools.islice(scene.frames(orl), count), 1):
            pipeline.stdin.write(frame)
            if time.monotonic() > replaced + SECONDS_A_GALLERY:
                os.replace(shutil.copy(next(galleries), "new.gallery"), "home.gallery")
                replaced = time.monotonic()
            if number * PERIODS * SAMPLES_A_PERIOD % count < PERIODS * SAMPLES_A_PERIOD:
                samples.append(holdings(pipeline.pid))
            if len(samples) == SAMPLES_A_PERIOD:
                floors.append(floor(samples))
                samples.clear()
                print("|", " | ".join(f"{n:,}" for n in (number, *floors[-1].values())), "|")
    if pipeline.returncode:
        sys.exit(f"the pipeline ended with status {pipeline.returncode}")
    return floors


def growth(floors: list[Holdings]) -> Iterator[str]:
    for name, allowed in ALLOWED_GROWTH.items():
        grown = floors[-1][name] - floors[WARM_UP_PERIODS][name]
        if grown > allowed:
            yield f"{name} grew by {grown:,}"


def undone_work() -> Iterator[str]:
    """A pipeline that did nothing would be flat too."""
    events = [json.loads(line) for line in Path("events").read_text().splitlines()]
    kinds = Counter(event["event"] for event in events)
    taken = {event.get("snapshot") for event in events} - {None}
    kept = [snapshot.stat().st_size for snapshot in Path("snapshots").glob("*")]
    wait_until(lambda: len(delivered()) > len(events))
    print(f"\nEvents: {', '.join(f'{n:,} {kind}' for kind, n in sorted(kinds.items()))}.")
    print(f"Snapshots: {len(taken):,} taken, {len(kept)} kept.")
    if not kinds["unknown"]:
        yield "no stranger was seen"
    if kinds["enter"] != kinds["leave"]:
        yield "not every track ended"
    if not {event["name"] for event in events}.issuperset(scene.GUESTS):
        yield "not both galleries were used"
    if len(kept) == len(taken) or sum(kept) > SNAPSHOT_CAP:
        yield "the snapshots were not held to their cap"
    if len(delivered()) - 1 != len(events):
        yield f"the broker delivered {len(delivered()) - 1:,} of {len(events):,} events"


def main() -> None:
    orl, count, properties = Path(sys.argv[1]).resolve(), int(sys.argv[2]), sys.argv[3:]
    os.environ["PATH"] += ":/usr/sbin"
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        with broker() as port:
            faults = [*growth(play(orl, count, launch_line(port, properties))), *undone_work()]
    if faults:
        sys.exit("\n".join(faults))
    print("Flat after the warm-up.")


if __name__ == "__main__":
    main()
