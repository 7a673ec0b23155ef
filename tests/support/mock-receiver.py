"""mock-receiver.py [CERTIFICATE KEY]: a webhook on loopback. Prints its port.

Each POST becomes a line of JSON in the file `posts`, with its headers decoded as ntfy decodes them.
If a file `answer-LAST` exists, where LAST is the last part of the path, it holds the status to
answer with, or `hang`.
"""

import base64
import email.header
import http.server
import json
import ssl
import sys
import threading
from pathlib import Path

lock = threading.Lock()


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        order = Path("answer-" + self.path.rsplit("/", 1)[-1])
        answer = order.read_text().strip() if order.exists() else "200"
        post = {
            "path": self.path,
            "answer": answer,
            "headers": {
                name: str(email.header.make_header(email.header.decode_header(value)))
                for name, value in self.headers.items()
            },
            "ascii": all(value.isascii() for value in self.headers.values()),
            "text": body.decode(errors="replace"),
            "base64": base64.b64encode(body).decode(),
        }
        with lock, Path("posts").open("a") as posts:
            posts.write(json.dumps(post) + "\n")
        if answer == "hang":
            self.rfile.read(1)
            return
        self.send_response(int(answer))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(b"{}")

    def log_message(self, *_: object, **__: object) -> None:
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
if len(sys.argv) > 1:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(sys.argv[1], sys.argv[2])
    server.socket = context.wrap_socket(server.socket, server_side=True)
Path("posts").touch()
print(server.server_port, flush=True)
server.serve_forever()
