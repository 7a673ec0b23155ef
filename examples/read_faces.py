#!/usr/bin/python3
"""Prints the name and box of each known face in a video: read_faces.py GALLERY VIDEO"""

import sys
from typing import Any

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402


def print_faces(_sink: Any, frame: Any, _pad: Any) -> None:
    _, faces = frame.get_custom_meta("SrcirlsMeta").get_structure().get_array("faces")
    for face in map(faces.get_nth, range(faces.n_values)):
        _, box = face.get_array("box")
        if name := face.get_string("name"):
            print(name, *map(box.get_nth, range(4)))


Gst.init([])
pipeline = Gst.parse_launch(
    "filesrc name=file ! decodebin ! srcirlsrec name=rec ! fakesink name=sink signal-handoffs=true"
)
pipeline.get_by_name("rec").set_property("gallery", sys.argv[1])
pipeline.get_by_name("file").set_property("location", sys.argv[2])
pipeline.get_by_name("sink").connect("handoff", print_faces)
pipeline.set_state(Gst.State.PLAYING)
ends = Gst.MessageType.EOS | Gst.MessageType.ERROR
end = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, ends)
pipeline.set_state(Gst.State.NULL)
if end.type == Gst.MessageType.ERROR:
    sys.exit(end.parse_error()[0].message)
