"""The part that the Python peers share: enrolment, decoding and output.

PEER enrol GALLERY PHOTOS
PEER recognise GALLERY VIDEO    prints a line of JSON for each frame
PEER decode GALLERY VIDEO       the same without looking at the frames
"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Vector = NDArray[np.float32]
Found = list[tuple[Sequence[float], Vector]]  # each face's x, y, width, height and embedding


class Peer(Protocol):
    max_distance: float

    def faces(self, picture: Picture) -> Found: ...


def read_frames(video: str, colour: bool) -> Iterator[Picture]:
    """In BGR, or else the decoder's own luma plane with no conversion."""
    capture = cv2.VideoCapture(video, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    if not capture.isOpened():
        sys.exit(f"cannot open {video}")
    capture.set(cv2.CAP_PROP_CONVERT_RGB, int(colour))
    while (frame := capture.read()[1]) is not None:
        yield frame


def enrol(peer: Peer, colour: bool, gallery: str, photos: Path) -> None:
    names, vectors = [], []
    for photo in sorted(photos.glob("*/*")):
        picture = cv2.imread(str(photo), cv2.IMREAD_COLOR if colour else cv2.IMREAD_GRAYSCALE)
        if faces := peer.faces(picture):
            names.append(photo.parent.name)
            vectors.append(max(faces, key=lambda face: face[0][2])[1])
    np.savez(gallery, names=names, vectors=vectors)


def recognise(peer: Peer, gallery: str, frames: Iterator[Picture]) -> None:
    with np.load(gallery) as file:
        names, vectors = file["names"].tolist(), file["vectors"]
    for number, frame in enumerate(frames):
        faces = []
        for box, vector in peer.faces(frame):
            distances = np.linalg.norm(vectors - vector, axis=1)
            nearest = distances.argmin()
            name = names[nearest] if distances[nearest] <= peer.max_distance else None
            faces.append({"box": box, "name": name})
        print(json.dumps({"frame": number, "faces": faces}))


def main(make_peer: Callable[[], Peer], colour: bool) -> None:
    cv2.setNumThreads(1)
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
    match sys.argv[1:]:
        case ["enrol", gallery, photos]:
            enrol(make_peer(), colour, gallery, Path(photos))
        case ["recognise", gallery, video]:
            recognise(make_peer(), gallery, read_frames(video, colour))
        case ["decode", _, video]:
            for _frame in read_frames(video, colour):
                pass
        case _:
            sys.exit(__doc__)
