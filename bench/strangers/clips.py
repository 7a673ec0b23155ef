"""The rows that need video: the doorway through the element, and searches by srcirls-label."""

import importlib.util
import json
import subprocess
from pathlib import Path
from typing import Any

import protocols
from protocols import Tally

# The filter, the encoder's preset and its crf.
SPOILS = {
    "clean": None,
    "blurred": ("gblur=sigma=2.5", "ultrafast", 16),
    "crf 38": ("null", "veryfast", 38),
    "dark and noisy": ("lutyuv=y=16+(val-16)*0.25,noise=c0s=12:c0f=t", "veryfast", 27),
}
FRAME_RATE = 30
CUT_OUTS = 3  # of each person, as in the doorway's own `enrol`
FRAMES_BETWEEN_CUT_OUTS = 16


def load_video_scoring() -> Any:
    spec = importlib.util.spec_from_file_location(
        "accuracy", Path(__file__).parent.parent / "video/accuracy.py"
    )
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


accuracy = load_video_scoring()


def run(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def ffmpeg(*arguments: object) -> None:
    run("ffmpeg", "-v", "error", "-nostdin", "-y", *arguments)


def cut_out_strangers(doorway: Path, labels: Any, folder: Path) -> Path:
    """Pictures from which to enrol the people who are otherwise the strangers."""
    seen: dict[str, list[tuple[int, Any]]] = {}
    for frame, faces in sorted(labels.items()):
        for face in faces:
            if face.box[2] >= accuracy.MIN_WIDTH and not (doorway / "enrol" / face.name).exists():
                seen.setdefault(face.name, []).append((frame, face.box))
    outputs: list[object] = []
    for name, boxes in seen.items():
        (folder / name).mkdir(parents=True)
        step = min(FRAMES_BETWEEN_CUT_OUTS, len(boxes) // (CUT_OUTS + 1))
        for frame, (x, y, width, height) in boxes[::-step][1 : CUT_OUTS + 1]:
            crop = f"crop={2 * width}:{1.7 * height}:{x - width / 2}:{y - 0.35 * height}"
            outputs += ["-vf", f"select=eq(n\\,{frame}),{crop}", "-frames:v", 1, "-q:v", 2]
            outputs.append(folder / name / f"{frame}.jpg")
    ffmpeg("-i", doorway / "doorway.mp4", *outputs)
    return folder


def count_faces(gallery: Path, enrolled: set[str], video: Path, labels: Any, tally: Tally) -> None:
    """Own people count by their faces, from 32 pixels wide. Strangers count once each."""
    pipeline = f"filesrc location={video} ! decodebin ! srcirlsrec gallery={gallery}"
    output = run("gst-launch-1.0", "-q", *f"{pipeline} ! srcirlsenc format=frames ! fdsink".split())
    frames = {
        round(f["time"] * FRAME_RATE): f["faces"] for f in map(json.loads, output.splitlines())
    }

    found = {
        number: [accuracy.Face(tuple(face["box"]), face["name"]) for face in faces]
        for number, faces in frames.items()
    }
    names = accuracy.score(labels, found, enrolled)
    tally.probes += names.enrolled_faces
    tally.named_rightly += names.named
    tally.strangers_named += len(names.strangers_named)
    strangers = {face.name for faces in labels.values() for face in faces} - enrolled
    tally.strangers += len(strangers)
    alarms = set()
    for number, truths in labels.items():
        faces = {accuracy.Face(tuple(f["box"]), f["name"]): f for f in frames.get(number, [])}
        for truth, face in accuracy.pair(truths, list(faces)).items():
            unknown = faces[face]["status"] == "unknown"
            if truth.name in enrolled:
                tally.called_unknown += unknown
                tally.named_wrongly += face.name not in (None, truth.name)
            elif unknown:
                alarms.add(truth.name)
    tally.strangers_unknown += len(alarms)


def doorway(data: Path, model: str, folder: Path) -> dict[str, Tally]:
    source = data / "video/doorway"
    labels = accuracy.read_labels(source / "faces.tsv")
    halves = {
        folder / "own.gallery": source / "enrol",
        folder / "swapped.gallery": cut_out_strangers(source, labels, folder / "swapped"),
    }
    for gallery, photos in halves.items():
        run("srcirls-gallery", "build", gallery, photos, "--model", model)
    tallies = {}
    for name, spoil in SPOILS.items():
        video = folder / "spoiled.mp4" if spoil else source / "doorway.mp4"
        if spoil:
            encoding = "-preset", spoil[1], "-crf", spoil[2], "-threads", 1
            ffmpeg("-i", source / "doorway.mp4", "-vf", spoil[0], *encoding, video)
        tally = tallies[f"The doorway, {name}"] = Tally()
        for gallery, photos in halves.items():
            count_faces(gallery, set(protocols.people(photos)), video, labels, tally)
    return tallies


def search(clips: dict[Path, str], photos: dict[Path, str], folder: Path) -> Tally:
    """A search counts as a stranger named if it lists anyone else, and as a right name if it
    lists the person. Both maps give the person of each file."""
    tally = Tally(strangers=len(photos), probes=len(photos))
    for photo, person in photos.items():
        command = ["srcirls-label", "-", *clips, "--cache", folder / "cache", "--json"]
        # A photo that is refused finds nobody.
        output = subprocess.run(
            [*map(str, command), "--like", str(photo)],
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        ).stdout
        listed = {clips[Path(json.loads(line)["file"])] for line in output.splitlines()}
        tally.named_rightly += person in listed
        tally.strangers_named += bool(listed - {person})
    return tally


def searches(data: Path, folder: Path) -> dict[str, Tally]:
    """Each person's webcam frames make two clips, and the rest are the photos to search by."""
    clips: dict[Path, str] = {}
    photos: dict[Path, str] = {}
    for person, frames in protocols.people(data / "people/spoof/live").items():
        photos |= dict.fromkeys(frames[::7], person)
        rest = [frame for frame in frames if frame not in photos]
        for part in 0, 1:
            clip = folder / f"{person}-{part}.mjpeg"
            clip.write_bytes(b"".join(frame.read_bytes() for frame in rest[part::2]))
            ffmpeg("-framerate", 4, "-i", clip, "-c", "copy", clip.with_suffix(".avi"))
            clips[clip.with_suffix(".avi")] = person
    return {"`--like`, one webcam (NUAA)": search(clips, photos, folder)}
