"""Usage: read_markers.py FILE RATE

Reads the markers of FILE with OpenTimelineIO. Prints the timecode, length in frames and name of
each, with tabs between them. RATE is like 30000/1001, with DF after it for drop-frame.
"""

import re
import sys
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import opentimelineio as otio

Marker = tuple[int, int, str]


def read_otio(path: Path, rate: Fraction, drop: bool) -> Iterator[Marker]:
    timeline = otio.adapters.read_from_file(str(path))
    (clip,) = timeline.find_clips()
    assert timeline.global_start_time == clip.source_range.start_time
    assert Path(otio.url_utils.filepath_from_url(clip.media_reference.target_url)).exists()
    for marker in clip.markers:
        start, length = marker.marked_range.start_time, marker.marked_range.duration
        assert start.rate == float(rate) and clip.source_range.contains(start)
        yield int(start.value), int(length.value), marker.name


def read_edl(path: Path, rate: Fraction, drop: bool) -> Iterator[Marker]:
    """The adapter gives Resolve's notes as comments."""
    assert path.read_text().splitlines()[1] == f"FCM: {'' if drop else 'NON-'}DROP FRAME"
    for clip in otio.adapters.read_from_file(str(path), rate=float(rate)).find_clips():
        (note,) = clip.metadata["cmx_3600"]["comments"]
        match = re.fullmatch(r"\|C:ResolveColorBlue \|M:([^|]*) \|D:(\d+)", note)
        assert match and clip.source_range.duration.value == 1
        yield int(clip.source_range.start_time.value), int(match[2]), match[1]


def read_fcpxml(path: Path, rate: Fraction, drop: bool) -> Iterator[Marker]:
    """The adapter takes 29.97 for 29 and rounds floats down, so frames come from the XML."""
    (clip,) = otio.adapters.read_from_file(str(path)).find_clips()
    tree = ElementTree.parse(path)
    assert [e.get("tcFormat") for e in tree.iter("sequence")] == ["DF" if drop else "NDF"]
    for marker, element in zip(clip.markers, tree.iter("marker"), strict=True):
        start, length = (Fraction(element.attrib[key][:-1]) * rate for key in ("start", "duration"))
        assert start.denominator == length.denominator == 1
        assert rate.denominator > 1 or start - marker.marked_range.start_time.value in (0, 1)
        yield int(start), int(length), marker.name


def main() -> None:
    path, drop = Path(sys.argv[1]), sys.argv[2].endswith("DF")
    rate = Fraction(sys.argv[2].removesuffix("DF"))
    read = {".otio": read_otio, ".edl": read_edl, ".fcpxml": read_fcpxml}[path.suffix]
    for start, length, name in sorted(read(path, rate, drop)):
        time = otio.opentime.RationalTime(start, float(rate))
        print(otio.opentime.to_timecode(time, float(rate), drop), length, name, sep="\t")


if __name__ == "__main__":
    main()
