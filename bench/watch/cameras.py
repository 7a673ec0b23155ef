"""Many RTSP cameras on loopback that cost next to nothing, since they share our processors.

The video is cut into RTP packets once. Playing a frame is then one send().
"""

import contextlib
import itertools
import re
import socket
import struct
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

FRAME_RATE = 30
RTP_CLOCK = 90000
PAYLOAD_TYPE = 96
MAX_PAYLOAD = 1400
FRAGMENT, DELIMITER = 28, 9  # types of NAL unit
SDP = (
    "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nc=IN IP4 127.0.0.1\r\nt=0 0\r\n"
    f"m=video 0 RTP/AVP {PAYLOAD_TYPE}\r\na=rtpmap:{PAYLOAD_TYPE} H264/{RTP_CLOCK}\r\n"
    f"a=fmtp:{PAYLOAD_TYPE} packetization-mode=1\r\na=control:video\r\n"
)

# The number under which a frame is shown, and its RTP payloads.
Frame = tuple[int, list[bytes]]


def payloads(unit: bytes) -> Iterator[bytes]:
    if len(unit) <= MAX_PAYLOAD:
        yield unit
        return
    for start in range(1, len(unit), MAX_PAYLOAD):
        flags = 0x80 * (start == 1) | 0x40 * (start + MAX_PAYLOAD >= len(unit))
        header = bytes([unit[0] & 0xE0 | FRAGMENT, flags | unit[0] & 0x1F])
        yield header + unit[start : start + MAX_PAYLOAD]


def read_frames(video: Path) -> list[Frame]:
    """Of an MP4 file of H.264, in decoding order."""
    probe = "ffprobe -v error -select_streams v -show_entries packet=pts_time -of csv=p=0"
    times = subprocess.check_output([*probe.split(), video], text=True).replace(",", "").split()
    copy = "-c copy -bsf:v h264_mp4toannexb,h264_metadata=aud=insert -f h264 -"
    stream = subprocess.check_output(["ffmpeg", "-v", "error", "-i", video, *copy.split()])
    frames: list[Frame] = []
    for unit in stream.split(b"\0\0\1")[1:]:
        if unit[0] & 0x1F == DELIMITER:
            frames.append((round(float(times[len(frames)]) * FRAME_RATE), []))
        else:
            frames[-1][1].extend(payloads(unit.rstrip(b"\0")))
    return frames


def interleave(frames: Sequence[Frame], first: int = 0) -> list[bytes]:
    """The bytes to send for each frame, from the key frame `first` and round again to it."""
    sequence = itertools.count()

    def packet(number: int, payload: bytes, last: bool) -> bytes:
        stamp = (number - first) % len(frames) * RTP_CLOCK // FRAME_RATE
        kind = PAYLOAD_TYPE | 0x80 * last
        rtp = struct.pack("!BBHII", 0x80, kind, next(sequence) % 65536, stamp, 1) + payload
        return struct.pack("!cBH", b"$", 0, len(rtp)) + rtp

    return [
        b"".join(packet(number, part, i + 1 == len(parts)) for i, part in enumerate(parts))
        for number, parts in [*frames[first:], *frames[:first]]
    ]


class Cameras:
    """Camera N plays the Nth of `films` once, in real time, and then falls silent."""

    def __init__(self, films: Sequence[list[bytes]]) -> None:
        self.films = films
        self.started: dict[int, float] = {}  # by time.time()
        self.finished = threading.Semaphore(0)
        self.listener = socket.create_server(("127.0.0.1", 0), backlog=len(films))
        threading.Thread(target=self.accept, daemon=True).start()

    def uri(self, camera: int) -> str:
        return f"rtsp://127.0.0.1:{self.listener.getsockname()[1]}/{camera}"

    def wait(self) -> None:
        for _ in self.films:
            if not self.finished.acquire(timeout=120):
                raise TimeoutError("a camera's film has not been taken")

    def accept(self) -> None:
        for _ in self.films:
            threading.Thread(
                target=self.serve, args=[self.listener.accept()[0]], daemon=True
            ).start()
        self.listener.close()

    def serve(self, client: socket.socket) -> None:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with client, contextlib.suppress(ConnectionError):
            camera = self.negotiate(client)
            self.started[camera] = start = time.time()
            for number, frame in enumerate(self.films[camera]):
                time.sleep(max(0, start + number / FRAME_RATE - time.time()))
                client.sendall(frame)
            self.finished.release()
            while client.recv(4096):
                continue

    @staticmethod
    def negotiate(client: socket.socket) -> int:
        """Answers requests up to PLAY, and returns the camera's number."""
        while request := client.recv(4096).decode():
            method, uri = request.split()[:2]
            body = SDP if method == "DESCRIBE" else ""
            lines = [
                "RTSP/1.0 200 OK",
                *re.findall(r"CSeq: \d+", request),
                "Public: OPTIONS, DESCRIBE, SETUP, PLAY",
                "Session: 1",
                "Transport: RTP/AVP/TCP;unicast;interleaved=0-1",
                "Content-Type: application/sdp",
                f"Content-Length: {len(body)}",
            ]
            client.sendall("\r\n".join([*lines, "", body]).encode())
            if method == "PLAY":
                return int(uri.split("/")[3])
        raise ConnectionError
