"""Wraps bare H.264 or H.265 of 25 frames a second as video recorders do, on standard output.

`dahua` is the container of .dav files. `g711` is an MPEG program stream with a tone in A-law,
which Hikvision's recorders call .mp4. Both follow the formats' layouts; no recorder checked them.
"""

import json
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

RATE = 25
Frames = list[tuple[bool, bytes]]


def split(path: Path) -> Frames:
    """Each frame's bytes, and whether it is a key frame."""
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_entries", "packet=pos,size,flags"]
    data = path.read_bytes()
    return [
        ("K" in packet["flags"], data[int(packet["pos"]) :][: int(packet["size"])])
        for packet in json.loads(subprocess.check_output([*command, str(path)]))["packets"]
    ]


def dahua(frames: Frames, is_h265: bool) -> Iterator[bytes]:
    new_year_2020 = 20 << 26 | 1 << 22 | 1 << 17
    description = bytes([0x80, 0, 40, 30, 0x81, 0, 12 if is_h265 else 8, RATE])
    for number, (is_key, frame) in enumerate(frames):
        body = (description if is_key else b"") + frame
        size = 24 + len(body) + 8
        head = b"DHAV" + struct.pack("<B3xII", 0xFD if is_key else 0xFC, number, size)
        head += struct.pack("<IH", new_year_2020 + number // RATE, number * 1000 // RATE)
        head += bytes([len(body) - len(frame)])
        yield head + bytes([sum(head) % 256]) + body + b"dhav" + struct.pack("<I", size)


def unit(code: int, body: bytes) -> bytes:
    return b"\0\0\1" + struct.pack(">BH", code, len(body)) + body


def g711(frames: Frames) -> Iterator[bytes]:
    # The stream map: H.264 as stream 0xe0, and G.711 as 0xc0. Readers ignore its checksum.
    streams = unit(0xBC, bytes.fromhex("e0ff 0000 0008 1be00000 90c00000 00000000"))
    tone = (b"\xb5" * 8 + b"\x35" * 8) * 20
    yield b"IMKH" + bytes(36)
    for number, (is_key, frame) in enumerate(frames):
        time = 90000 + 90000 * number // RATE
        high, low = time >> 15, time % 32768
        stamp = struct.pack(">3sBHH", b"\x80\x80\5", 0x21, high * 2 + 1, low * 2 + 1)
        clock = (0x440004000401 | high << 27 | low << 11).to_bytes(6, "big")
        yield b"\0\0\1\xba" + clock + bytes.fromhex("0189c3f8") + (streams if is_key else b"")
        yield unit(0xE0, stamp + frame) + unit(0xC0, stamp + tone)


kind, source = sys.argv[1], Path(sys.argv[2])
parts = dahua(split(source), source.suffix == ".h265") if kind == "dahua" else g711(split(source))
sys.stdout.buffer.writelines(parts)
