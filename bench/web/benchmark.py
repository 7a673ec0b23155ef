"""benchmark.py DATA PEER_VENV PART...: the work of bench/web/run."""

import contextlib
import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from service import serve

ROOT = Path(__file__).resolve().parents[2]
PEOPLE = 40
ROUNDS = 3
MODELS = ["mbf", "sface", "retail-0095"]
FLOODERS = 8


def build_gallery(gallery: str, folder: Path, *options: str) -> None:
    command = ["srcirls-gallery", "build", gallery, str(folder), *options]
    subprocess.run(command, check=True, stdout=sys.stderr)


def make_pictures(data: Path) -> None:
    """The middle of an LFW photo, which leaves out anyone else, in a frame of 640x480."""
    for part in "enrol", "probe":
        for person in sorted((data / "lfw/probe").iterdir())[:PEOPLE]:
            photo = min((data / "lfw" / part / person.name).iterdir())
            frame = "-gravity center -crop 150x210+0+0 +repage -resize 150% -background gray40"
            options = f"{frame} -extent 640x480 -type TrueColor -quality 90".split()
            Path(part, person.name).mkdir(parents=True)
            subprocess.run(["convert", photo, *options, f"{part}/{person.name}/a.jpg"], check=True)


def time_requests(model: str) -> list[float]:
    """As peer.py has them."""
    build_gallery(f"{model}.gallery", Path("enrol"), "--model", model)
    probes = {path.parent.name: path.read_bytes() for path in Path("probe").glob("*/*")}
    with serve(f"{model}.gallery") as service:
        names = [(n, name) for name, jpeg in probes.items() for n in service.recognise(jpeg)]
        began = service.cpu_seconds()
        for jpeg in ROUNDS * list(probes.values()):
            service.recognise(jpeg)
        ours = (service.cpu_seconds() - began) / (ROUNDS * len(probes))
    right = sum(given == name for given, name in names)
    wrong = sum(given not in (name, "unknown") for given, name in names)
    return [ours, right, wrong]


def measure_requests(data: Path, peer: str) -> None:
    rows = {f"`srcirls-watch`, `{model}`": time_requests(model) for model in MODELS}
    command = [f"{peer}/bin/python", "-W", "ignore", str(ROOT / "bench/web/peer.py")]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    theirs = json.loads(subprocess.check_output([*command, "enrol", "probe"], env=one_thread))

    print(f"| | CPU ms a picture | Times faster | Named, of {PEOPLE} | Wrong |")
    print("|---|---|---|---|---|")
    for name, (seconds, right, wrong) in (rows | {"`face_recognition`": theirs}).items():
        print(f"| {name} | {1000 * seconds:.1f} | {theirs[0] / seconds:.1f} | {right} | {wrong} |")


def watch_doorway(port: str, flooders: int) -> str:
    picture = min(Path("probe").glob("*/*")).read_bytes()
    done = threading.Event()
    answered = []

    def flood() -> None:
        while not done.is_set():
            answered.append(service.recognise(picture))

    with serve("door.gallery", "[camera door]", f"uri=rtsp://127.0.0.1:{port}/live") as service:
        threads = [threading.Thread(target=flood) for _ in range(flooders)]
        began = time.monotonic()
        for thread in threads:
            thread.start()
        while not (camera := service.call("/api/status")["cameras"][0])["reconnections"]:
            time.sleep(0.25)
        done.set()
        rate = len(answered) / (time.monotonic() - began)
        for thread in threads:
            thread.join()
    names = {json.loads(line)["name"] for line in Path("events").read_text().splitlines()}
    frames = f"{camera['analysed']} of {camera['received']}"
    return f"| {flooders} | {rate:.0f} | {frames} | {len(names - {None})} |"


def measure_cameras(data: Path, peer: str) -> None:
    doorway = data / "video/doorway"
    build_gallery("door.gallery", doorway / "enrol")
    command = [ROOT / "bench/watch/rtsp_camera.py", doorway / "doorway.mp4"]
    print("| Clients | Requests a second | Frames analysed | People named, of 12 |")
    print("|---|---|---|---|")
    with subprocess.Popen(
        ["/usr/bin/python3", *command, "0"], stdout=subprocess.PIPE, text=True
    ) as camera:
        try:
            assert camera.stdout
            port = camera.stdout.readline().strip()
            for flooders in 0, FLOODERS:
                print(watch_doorway(port, flooders))
        finally:
            camera.terminate()


def measure_history(data: Path, peer: str) -> None:
    Path("history").mkdir()
    shutil.copyfile(ROOT / "tests/pinned/0.2.0/history.sqlite", "history/history.sqlite")
    shutil.copyfile(ROOT / "tests/pinned/0.1.0/gradient.gallery", "sketches.gallery")
    with contextlib.closing(sqlite3.connect("history/history.sqlite")) as database:
        database.executescript((ROOT / "tests/cli/web/many-visits.sql").read_text())
    queries = {
        "The latest visits": "visits?limit=60",
        "One person's on one camera, four weeks back": "visits?limit=60&person=p3&camera=garden"
        f"&until={time.time() - 28 * 86400:.0f}",
        "A filter that matches none": "visits?limit=60&status=undecided&person=p3&camera=door",
        "The most frequent strangers": "strangers?limit=24",
        "People": "people",
        "Health": "status",
    }
    print("| With 100,000 visits | Median ms |\n|---|---|")
    with serve("sketches.gallery", "[history]") as service:
        for name, path in queries.items():
            times = []
            for _ in range(9):
                began = time.monotonic()
                service.call(f"/api/{path}")
                times.append(time.monotonic() - began)
            print(f"| {name} | {1000 * statistics.median(times):.1f} |")


def main() -> None:
    data, peer = Path(sys.argv[1]), sys.argv[2]
    parts = {"requests": measure_requests, "cameras": measure_cameras, "history": measure_history}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        make_pictures(data)
        for part in sys.argv[3:]:
            parts[part](data, peer)
            print(flush=True)


if __name__ == "__main__":
    main()
