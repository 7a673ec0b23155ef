"""The command lines that are measured, and how to read what they print."""

import json
import re
from abc import ABC, abstractmethod
from pathlib import Path

from accuracy import Face, Frames
from cost import Command


class Contender(ABC):
    name: str
    rounds = 5

    @abstractmethod
    def enrol(self, photos: Path) -> Command | None: ...

    @abstractmethod
    def recognise(self, video: Path) -> Command: ...

    @abstractmethod
    def decode(self, video: Path) -> Command:
        """The same command with the analysis left out."""

    def read(self, output: str) -> Frames:
        return {
            line["frame"]: [Face(tuple(face["box"]), face["name"]) for face in line["faces"]]
            for line in map(json.loads, output.splitlines())
        }


def launch(option: str, video: Path, elements: str) -> Command:
    source = ["filesrc", f"location={video}", "!", "decodebin", "!"]
    return ["gst-launch-1.0", option, *source, *elements.split()]


class Srcirls(Contender):
    name = "srcirls"

    def enrol(self, photos: Path) -> Command:
        return ["srcirls-gallery", "build", "door.gallery", photos]

    def recognise(self, video: Path) -> Command:
        elements = "srcirlsrec gallery=door.gallery ! srcirlsenc format=frames ! fdsink"
        return launch("-q", video, elements)

    def decode(self, video: Path) -> Command:
        # Like srcirlsenc, and unlike fakesink, it spares the decoder a copy of each frame.
        return launch("-q", video, "fakevideosink sync=false")


class Facedetect(Contender):
    name = "`facedetect`"
    rounds = 1

    def enrol(self, photos: Path) -> None:
        return None

    def recognise(self, video: Path) -> Command:
        return launch("-m", video, "videoconvert ! facedetect display=false ! fakesink")

    def decode(self, video: Path) -> Command:
        return launch("-m", video, "fakesink")

    def read(self, output: str) -> Frames:
        """It posts a message for every frame."""
        box = r"x=\(uint\)(\d+), y=\(uint\)(\d+), width=\(uint\)(\d+), height=\(uint\)(\d+)"
        messages = re.findall(r": facedetect, .*", output.replace("\\", ""))
        return {
            frame: [Face(tuple(map(float, found)), None) for found in re.findall(box, message)]
            for frame, message in enumerate(messages)
        }


# Extra threads would only add to a peer's CPU time, and a forced BLAS kernel could slow it.
PEER_ENVIRONMENT = [
    *("env", "-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE"),
    *("OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "PLAIN_LOOP_CACHE=networks"),
]


class PythonLoop(Contender):
    def __init__(self, name: str, venv: Path, script: str, rounds: int) -> None:
        self.name, self.rounds, self.gallery = name, rounds, f"{script}.npz"
        self.program: Command = [
            *PEER_ENVIRONMENT,
            venv / "bin/python",
            Path(__file__).with_name(script),
        ]

    def enrol(self, photos: Path) -> Command:
        return [*self.program, "enrol", self.gallery, photos]

    def recognise(self, video: Path) -> Command:
        return [*self.program, "recognise", self.gallery, video]

    def decode(self, video: Path) -> Command:
        return [*self.program, "decode", self.gallery, video]
