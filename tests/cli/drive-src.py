"""Drives srcirlssrc as an application does, and prints JSON Lines.

Usage: drive-src.py LOCATION [START:STOP]...
The first line has the duration, or the error. Each range then gives a line with its frames.
"""

import hashlib
import json
import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

PATIENCE = 90 * Gst.SECOND

Gst.init(None)
pipeline = Gst.parse_launch("srcirlssrc name=source ! appsink name=sink sync=false max-buffers=2")
pipeline.get_by_name("source").set_property("location", sys.argv[1])
sink = pipeline.get_by_name("sink")


def frames(start: str, stop: str) -> list[tuple[float, str]] | None:
    """The stream time and a checksum of each frame. With no stop, only three are taken."""
    begin, end = round(float(start) * Gst.SECOND), round(float(stop) * Gst.SECOND) if stop else -1
    exact = Gst.SeekType.SET
    if not pipeline.seek(1, Gst.Format.TIME, Gst.SeekFlags.FLUSH, exact, begin, exact, end):
        return None
    pipeline.set_state(Gst.State.PLAYING)
    found: list[tuple[float, str]] = []
    while (stop or len(found) < 3) and (sample := sink.emit("try-pull-sample", PATIENCE)):
        frame = sample.get_buffer()
        time = sample.get_segment().to_stream_time(Gst.Format.TIME, max(frame.pts, begin))
        pixels = frame.extract_dup(0, frame.get_size())
        found.append((round(time / Gst.SECOND, 3), hashlib.sha256(pixels).hexdigest()[:8]))
    return found


pipeline.set_state(Gst.State.PAUSED)
outcome = Gst.MessageType.ERROR | Gst.MessageType.ASYNC_DONE
message = pipeline.get_bus().timed_pop_filtered(PATIENCE, outcome)
if message.type == Gst.MessageType.ERROR:
    error = message.parse_error()[0]
    kind = Gst.StreamError if error.domain == "gst-stream-error-quark" else Gst.ResourceError
    print(json.dumps({"error": kind(error.code).value_name, "text": error.message}))
else:
    seeking = Gst.Query.new_seeking(Gst.Format.TIME)
    pipeline.query(seeking)
    duration = pipeline.query_duration(Gst.Format.TIME)[1] / Gst.SECOND
    print(json.dumps({"duration": duration, "can_seek": seeking.parse_seeking()[1]}))
    for span in sys.argv[2:]:
        print(json.dumps(frames(*span.split(":"))))
    trouble = pipeline.get_bus().pop_filtered(Gst.MessageType.ERROR | Gst.MessageType.WARNING)
    assert not trouble, trouble.get_structure().to_string()
pipeline.set_state(Gst.State.NULL)
