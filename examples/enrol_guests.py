#!/usr/bin/python3
"""Enrols each stranger in a video as "Guest N": enrol_guests.py GALLERY VIDEO"""

import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

Gst.init([])
pipeline = Gst.parse_launch("srcirlssrc name=source ! srcirlsrec name=rec ! fakesink")
rec = pipeline.get_by_name("rec")
rec.set_property("gallery", sys.argv[1])
pipeline.get_by_name("source").set_property("location", sys.argv[2])
pipeline.set_state(Gst.State.PLAYING)

wanted = Gst.MessageType.ELEMENT | Gst.MessageType.EOS | Gst.MessageType.ERROR
while True:
    message = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, wanted)
    if message.type != Gst.MessageType.ELEMENT:
        break
    event = message.get_structure()
    if event.has_name("srcirls") and event.get_string("event") == "unknown":
        name = f"Guest {event.get_uint('stranger')[1]}"
        done = rec.emit("enrol", event.get_uint("track")[1], name)
        print(f"{name}: {'enrolled' if done else 'not enrolled'}")

pipeline.set_state(Gst.State.NULL)
if message.type == Gst.MessageType.ERROR:
    error, _ = message.parse_error()
    missing = error.matches(Gst.ResourceError.quark(), Gst.ResourceError.NOT_FOUND)
    sys.exit(f"{'Something is missing: ' if missing else ''}{error.message}")
