"""Measures srcirls beside its peers and prints the tables. bench/video/run starts it."""

import argparse
import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from accuracy import read_labels, score
from contenders import PEER_ENVIRONMENT, Contender, Facedetect, PythonLoop, Srcirls
from cost import Run, run, typical

MADE_FRAMES = 300
FULL_HD = "scale=1920:1440,crop=1920:1080"


@dataclass(frozen=True)
class Result:
    whole: Run
    decoding: Run
    analysis: float  # CPU seconds a frame, with decoding and start-up taken off


def ffmpeg(source: Path, target: str, frames: int, *options: str) -> Path:
    run(["ffmpeg", "-y", "-i", source, "-frames:v", str(frames), *options, target])
    return Path(target)


def measure(contender: Contender, video: Path) -> Result:
    """Start-up is what the same commands cost on the video's first frame."""
    print(f"Measuring {contender.name} on {video.name}", file=sys.stderr)
    first = ffmpeg(video, f"first{video.suffix}", 1)
    run(contender.recognise(first))  # fills the caches of plugins and networks
    whole, decoding, start, decoding_start = typical(
        [job(clip) for clip in (video, first) for job in (contender.recognise, contender.decode)],
        contender.rounds,
    )
    analysis = (whole.cpu - start.cpu) - (decoding.cpu - decoding_start.cpu)
    return Result(whole, decoding, analysis / (len(contender.read(whole.output)) - 1))


def times(theirs: float, ours: float) -> str:
    return f"{theirs / ours:.1f}" if ours > 0 else "ours is within the noise"


def print_table(title: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    columns = header.split(" | ")
    print(f"### {title}\n\n| | {header} |\n|---|{'--:|' * len(columns)}")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def compare_on_doorway(contenders: list[Contender], doorway: Path) -> None:
    results = {each: measure(each, doorway / "doorway.mp4") for each in contenders}
    ours = results[contenders[0]]
    print_table(
        "Doorway: CPU time",
        "Whole command, s | Times srcirls | Decoding, s"
        " | Analysis alone, ms a frame | Times srcirls",
        (
            [
                each.name,
                f"{result.whole.cpu:.2f}",
                times(result.whole.cpu, ours.whole.cpu),
                f"{result.decoding.cpu:.2f}",
                f"{result.analysis * 1e3:.2f}",
                times(result.analysis, ours.analysis),
            ]
            for each, result in results.items()
        ),
    )

    labels = read_labels(doorway / "faces.tsv")
    enrolled = {folder.name for folder in (doorway / "enrol").iterdir()}
    strangers = {face.name for faces in labels.values() for face in faces} - enrolled
    scores = {
        each: score(labels, each.read(result.whole.output), enrolled)
        for each, result in results.items()
    }
    print_table(
        "Doorway: accuracy in the same runs",
        "Faces with a box | Enrolled faces with their name | Faces with a wrong name"
        " | People named | Strangers named",
        (
            [
                each.name,
                f"{accuracy.boxed / accuracy.faces:.1%}",
                f"{accuracy.named / accuracy.enrolled_faces:.1%}",
                accuracy.misnamed,
                f"{len(accuracy.people_named)} of {len(enrolled)}",
                f"{len(accuracy.strangers_named)} of {len(strangers)}",
            ]
            for each, accuracy in scores.items()
        ),
    )


def compare_with_decoding(clip: Path) -> None:
    """The doorway as a camera would send it, decoded on one thread."""
    run(["ffmpeg", "-y", "-i", clip, "-preset", "veryfast", "-bf", "0", "camera.mp4"])
    launch = "gst-launch-1.0 -q filesrc location=camera.mp4 ! qtdemux ! avdec_h264 max-threads=1"
    sink = "fakevideosink sync=false"
    decoding, whole = typical(
        [
            f"{launch} ! {sink}".split(),
            f"{launch} ! srcirlsrec gallery=door.gallery ! {sink}".split(),
        ],
        rounds=5,
    )
    print_table(
        "The doorway from a camera",
        "CPU, s | Times decoding",
        (
            [name, f"{result.cpu:.2f}", times(result.cpu, decoding.cpu)]
            for name, result in [("Decoding alone", decoding), ("With `srcirlsrec`", whole)]
        ),
    )


def compare_on_empty_scene(contenders: list[Contender], clip: Path) -> None:
    # Uncompressed, since an encoder would smooth the noise away.
    scene = f"trim=end_frame=1,{FULL_HD},loop=-1:1,setpts=N/30/TB,noise=alls=8:allf=t"
    video = ffmpeg(clip, "empty.y4m", MADE_FRAMES, "-vf", scene)
    # Otherwise malloc maps each frame anew in some processes, at more than the cost of analysis.
    steady_heap = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(1 << 30)}
    with mock.patch.dict(os.environ, steady_heap):
        results = {each: measure(each, video) for each in contenders}
    print_table(
        "An empty 1080p scene with sensor noise",
        "Analysis alone, CPU ms a frame | Times srcirls | Frames with a box",
        (
            [
                each.name,
                f"{result.analysis * 1e3:.2f}",
                times(result.analysis, results[contenders[0]].analysis),
                sum(map(bool, each.read(result.whole.output).values())),
            ]
            for each, result in results.items()
        ),
    )


def compare_memory(contenders: list[Contender], clip: Path) -> None:
    print("Measuring memory", file=sys.stderr)
    video = ffmpeg(clip, "busy.mp4", MADE_FRAMES, "-vf", FULL_HD, "-preset", "superfast")
    rows = []
    for each in contenders:
        whole, decoding = run(each.recognise(video)).megabytes, run(each.decode(video)).megabytes
        rows.append([each.name, f"{whole:.0f}", f"{decoding:.0f}", f"{whole - decoding:.0f}"])
    print_table("Peak memory on the doorway at 1080p", "MB | Decoding alone | Above decoding", rows)


def compare_on_one_photo(venv: Path, lfw: Path) -> None:
    """With one known photo, since face_recognition's command embeds each of them on every call."""
    print("Measuring one photo", file=sys.stderr)
    known = min(lfw.glob("enrol/*/*"))
    person = known.parent.name
    photo = min((lfw / "probe" / person).iterdir())
    folder = Path("known", person)
    folder.mkdir(parents=True)
    shutil.copy(known, folder)
    run(["srcirls-gallery", "build", "one.gallery", "known"])
    ours, theirs = typical(
        [
            ["srcirls-gallery", "identify", "one.gallery", photo, "--json"],
            [*PEER_ENVIRONMENT, venv / "bin/face_recognition", folder, photo],
        ],
        rounds=5,
    )
    print_table(
        "One photo, from the command line",
        "CPU, s | Times srcirls | Wall, s | Times srcirls | Named",
        (
            [
                name,
                f"{result.cpu:.2f}",
                times(result.cpu, ours.cpu),
                f"{result.wall:.2f}",
                times(result.wall, ours.wall),
                "yes" if answer in result.output else "no",
            ]
            for name, result, answer in [
                ("`srcirls-gallery identify`", ours, f'"name":"{person}"'),
                ("`face_recognition`", theirs, f",{known.stem}"),
            ]
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the evaluation sets, as an absolute path")
    parser.add_argument("--plain-loop", type=Path, metavar="VENV")
    parser.add_argument("--face-recognition", type=Path, metavar="VENV")
    parser.add_argument("--facedetect", action="store_true")
    arguments = parser.parse_args()

    # Only those with our models are quick enough for 1080p.
    quick: list[Contender] = [Srcirls()]
    slow: list[Contender] = []
    if arguments.plain_loop:
        quick.append(PythonLoop("The plain loop", arguments.plain_loop, "plain_loop.py", 1))
    if arguments.face_recognition:
        slow.append(PythonLoop("`face_recognition`", arguments.face_recognition, "dlib_loop.py", 1))
    if arguments.facedetect:
        slow.append(Facedetect())

    doorway = arguments.data / "video/doorway"
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for contender in quick + slow:
            if command := contender.enrol(doorway / "enrol"):
                run(command)
        compare_on_doorway(quick + slow, doorway)
        compare_with_decoding(doorway / "doorway.mp4")
        compare_on_empty_scene(quick, doorway / "doorway.mp4")
        compare_memory(quick, doorway / "doorway.mp4")
        if arguments.face_recognition:
            compare_on_one_photo(arguments.face_recognition, arguments.data / "lfw")


if __name__ == "__main__":
    main()
