"""peer.py ENROLLED PROBES: face_recognition with its defaults, warm, on folders of NAME/a.jpg.

Prints the CPU seconds for a probe, and how many it names rightly and wrongly, as JSON.
"""

import io
import json
import sys
import time
from pathlib import Path
from typing import Any

import face_recognition

TOLERANCE = 0.6


def encode(jpeg: bytes) -> list[Any]:
    return list(face_recognition.face_encodings(face_recognition.load_image_file(io.BytesIO(jpeg))))


def main() -> None:
    enrolled, probes = (
        {p.parent.name: p.read_bytes() for p in Path(d).glob("*/*")} for d in sys.argv[1:]
    )
    known = {name: faces[0] for name, jpeg in enrolled.items() if (faces := encode(jpeg))}
    names, features = list(known), list(known.values())
    verdicts = []

    began = time.process_time()
    for name, jpeg in probes.items():
        for face in encode(jpeg):
            distances = face_recognition.face_distance(features, face)
            if distances.min() <= TOLERANCE:
                verdicts.append(names[distances.argmin()] == name)
    seconds = (time.process_time() - began) / len(probes)
    print(json.dumps([seconds, verdicts.count(True), verdicts.count(False)]))


if __name__ == "__main__":
    main()
