"""Serves the files of a folder on loopback, and prints its port."""

import argparse
import contextlib
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--no-ranges", action="store_true", help="always send the whole file")
options = parser.parse_args()


class Files(BaseHTTPRequestHandler):
    def do_GET(self) -> None:  # noqa: N802
        path = options.folder / Path(self.path).name
        if not path.is_file():
            self.send_error(404)
            return
        data = path.read_bytes()
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked and not options.no_ranges else 0
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        with contextlib.suppress(OSError):
            self.wfile.write(data[start:])


with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
    print(server.server_address[1], flush=True)
    server.serve_forever()
