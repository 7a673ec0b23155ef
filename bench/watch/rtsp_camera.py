"""An RTSP camera on loopback, for the tests and the benchmark of srcirls-watch.

rtsp_camera.py VIDEO PORT [USER PASSWORD]

Each client of rtsp://127.0.0.1:PORT/live gets VIDEO, an MP4 file of H.264, from its start and in
real time, beside a stream of sound. A PORT of 0 takes a free one. Prints the port once it listens.
With RTSP_CAMERA_TIMES set, it also prints the time whenever a client starts to play.
"""

import os
import sys
import time
from typing import Any

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstRtspServer", "1.0")
from gi.repository import GLib, Gst, GstRtspServer  # noqa: E402

STREAMS = """(
    audiotestsrc num-buffers=1 ! mulawenc ! rtppcmupay name=pay0
    filesrc name=file ! qtdemux ! h264parse ! rtph264pay name=pay1 config-interval=-1
)"""


def require_login(server: Any, factory: Any, user: str, password: str) -> None:
    token = GstRtspServer.RTSPToken()
    token.set_string("media.factory.role", "viewer")
    auth = GstRtspServer.RTSPAuth()
    auth.add_basic(GstRtspServer.RTSPAuth.make_basic(user, password), token)
    server.set_auth(auth)
    rights = "viewer, media.factory.access=true, media.factory.construct=true"
    factory.add_role_from_structure(Gst.Structure.new_from_string(rights))


def main(video: str, port: str, *login: str) -> None:
    def open_video(_factory: Any, media: Any) -> None:
        media.get_element().get_by_name("file").set_property("location", video)

    def follow(_server: Any, client: Any) -> None:
        client.connect("play-request", lambda *_: print(time.time(), flush=True))

    Gst.init(None)
    server = GstRtspServer.RTSPServer(address="127.0.0.1", service=port)
    factory = GstRtspServer.RTSPMediaFactory(launch=STREAMS)
    factory.connect("media-configure", open_video)
    if "RTSP_CAMERA_TIMES" in os.environ:
        server.connect("client-connected", follow)
    if login:
        require_login(server, factory, *login)
    server.get_mount_points().add_factory("/live", factory)
    if not server.attach(None):
        sys.exit(f"cannot listen on port {port}")
    print(server.get_bound_port(), flush=True)
    GLib.MainLoop().run()


if __name__ == "__main__":
    main(*sys.argv[1:])
