"""Starts srcirls-watch in the current folder, and calls its server."""

import contextlib
import http.client
import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any


class Service:
    def __init__(self, process: subprocess.Popen[str], port: int) -> None:
        self.process, self.port = process, port
        self.key = Path("web.key").read_text().strip()

    def call(self, path: str, picture: bytes | None = None) -> Any:
        """On a connection of its own, as DeepStack's clients do."""
        headers = {"Authorization": f"Bearer {self.key}"}
        if picture:
            headers["Content-Type"] = "multipart/form-data; boundary=end-of-part"
            head = b'--end-of-part\r\nContent-Disposition: form-data; name="image"; filename="a"'
            picture = head + b"\r\n\r\n" + picture + b"\r\n--end-of-part--\r\n"
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST" if picture else "GET", path, picture, headers)
            reply = json.load(connection.getresponse())
        assert reply["success"], reply
        return reply

    def recognise(self, picture: bytes) -> list[str]:
        faces = self.call("/v1/vision/face/recognize", picture)["predictions"]
        return [face["userid"] for face in faces]

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def serve(gallery: str, *lines: str) -> Iterator[Service]:
    config = ["[general]", f"gallery={gallery}", "[web]", "port=0", *lines]
    Path("watch.conf").write_text("\n".join(config))
    with (
        Path("events").open("w") as events,
        subprocess.Popen(
            ["srcirls-watch", "watch.conf"], stdout=events, stderr=subprocess.PIPE, text=True
        ) as process,
    ):
        try:
            assert process.stderr
            found = next(filter(None, (re.search(r"serving .*:(\d+)/", s) for s in process.stderr)))
            yield Service(process, int(found[1]))
        finally:
            process.terminate()
