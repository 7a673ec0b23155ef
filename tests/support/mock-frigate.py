"""A stand-in for Frigate's HTTP API on loopback, written from frigate/api/{app,auth,event}.py.

It reads CONFIG anew for each GET /api/config, and prints a line of JSON for each sub label that
it takes. It has every event but those whose id starts with "gone". With --login it is Frigate's
port 8971, and each start makes earlier tokens invalid.
"""

import argparse
import json
import re
import secrets
import ssl
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("config", type=Path)
parser.add_argument("port", type=int)
parser.add_argument("--tls", metavar="PEM", help="a certificate and its key")
parser.add_argument("--login", metavar="USER:PASSWORD")
parser.add_argument("--role", default="admin")
options = parser.parse_args()
TOKEN = ".".join(secrets.token_urlsafe(12) for _ in range(3))


class Frigate(BaseHTTPRequestHandler):
    def reply(self, status: int, body: bytes = b"{}", cookie: str = "") -> None:
        self.send_response(status)
        if cookie:
            self.send_header("set-cookie", cookie)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def is_let_in(self) -> bool:
        return not options.login or self.headers["Authorization"] == f"Bearer {TOKEN}"

    def do_GET(self) -> None:
        if not self.is_let_in():
            self.reply(401)
        elif self.path == "/api/config":
            self.reply(200, options.config.read_bytes())
        else:
            self.reply(404)

    def do_POST(self) -> None:
        form = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        event = re.fullmatch(r"/api/events/([^/]+)/sub_label", self.path)
        if self.headers["Content-Type"] != "application/json":
            self.reply(422)
        elif self.path == "/api/login" and f"{form['user']}:{form['password']}" == options.login:
            self.reply(200, b"", f"frigate_token={TOKEN}; HttpOnly; Path=/; SameSite=lax")
        elif not self.is_let_in():
            self.reply(401)
        elif options.role != "admin":
            self.reply(403)
        elif not event or event[1].startswith("gone"):
            self.reply(404)
        else:
            self.set_sub_label(event[1], form)

    def set_sub_label(self, event: str, form: dict[str, Any]) -> None:
        score = form.get("subLabelScore")
        if len(form["subLabel"]) > 100 or not (score is None or 0 < score <= 1):
            self.reply(422)
            return
        print(json.dumps({"id": event, "name": form["subLabel"], "score": score}), flush=True)
        self.reply(200)


server = ThreadingHTTPServer(("127.0.0.1", options.port), Frigate)
if options.tls:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(options.tls)
    server.socket = context.wrap_socket(server.socket, server_side=True)
server.serve_forever()
