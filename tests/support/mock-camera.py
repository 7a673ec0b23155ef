"""A camera's front door on loopback: TLS and a login, before pictures or an RTSP server.

Over HTTP, /snapshot.jpg gives each of the pictures in turn, and /video.mjpg streams the first.
RTSP goes on to the server at --rtsp-port. Prints its port, then a line for each picture sent.
"""

import argparse
import base64
import contextlib
import hashlib
import io
import itertools
import re
import select
import socket
import socketserver
import ssl
import threading
from pathlib import Path

REALM = "camera"
NONCE = "5be1c07a"
HASHES = {"MD5": "md5", "SHA-256": "sha256"}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("pictures", nargs="*", type=Path)
parser.add_argument("--rtsp-port", type=int)
parser.add_argument("--tls", metavar="PEM", help="a certificate and its key")
parser.add_argument("--login", default="", metavar="USER:PASSWORD")
parser.add_argument("--offer", default="", help="such as basic, MD5, MD5+qop or SHA-256,MD5")
parser.add_argument("--frames", type=int, default=0, help="after which /video.mjpg falls silent")
options = parser.parse_args()
pictures = itertools.cycle(options.pictures)


def challenge(offer: str) -> str:
    if offer == "basic":
        return f'Basic realm="{REALM}"'
    algorithm, _, qop = offer.partition("+")
    text = f'Digest realm="{REALM}", nonce="{NONCE}", algorithm={algorithm}'
    return text + (', qop="auth"' if qop else "")


def meets(offer: str, method: str, answer: str) -> bool:
    """Whether the Authorization header is right, by RFC 7616 and 7617."""
    if offer == "basic":
        return answer == "Basic " + base64.b64encode(options.login.encode()).decode()
    algorithm, _, qop = offer.partition("+")
    given = {key: value.strip('"') for key, value in re.findall(r'(\w+)=("[^"]*"|[^,]*)', answer)}
    user, _, password = options.login.partition(":")

    def digest(*parts: str) -> str:
        return hashlib.new(HASHES[algorithm], ":".join(parts).encode()).hexdigest()

    extras = [given.get(key, "") for key in ("nc", "cnonce", "qop")] if qop else []
    request = digest(method, given.get("uri", ""))
    return given.get("response") == digest(digest(user, REALM, password), NONCE, *extras, request)


class Camera(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        with contextlib.suppress(OSError):
            if options.tls:
                context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                context.load_cert_chain(options.tls)
                self.request = context.wrap_socket(self.request, server_side=True)
            with self.request.makefile("rb", buffering=0) as reader:
                self.serve(reader)

    def serve(self, reader: io.RawIOBase) -> None:
        offers = options.offer.split(",") if options.offer else []
        while lines := list(itertools.takewhile(bytes.strip, reader)):
            method, path, protocol = lines[0].decode().split()
            headers = dict(line.decode().strip().split(": ", 1) for line in lines[1:])
            answer = headers.get("Authorization", "")
            if offers and not any(meets(offer, method, answer) for offer in offers):
                self.send(
                    f"{protocol} 401 Unauthorized",
                    f"CSeq: {headers.get('CSeq', 0)}",
                    *(f"WWW-Authenticate: {challenge(offer)}" for offer in offers),
                )
            elif protocol.startswith("RTSP"):
                self.relay(b"".join(lines) + b"\r\n")
                return
            elif path.endswith(".mjpg"):
                self.stream()
            else:
                self.send("HTTP/1.1 200 OK", "Content-Type: image/jpeg", picture=next(pictures))

    def send(self, *lines: str, picture: Path | None = None) -> None:
        body = picture.read_bytes() if picture else b""
        head = "\r\n".join([*lines, f"Content-Length: {len(body)}", "", ""])
        self.request.sendall(head.encode() + body)
        if picture:
            print(picture, flush=True)

    def stream(self) -> None:
        kind = b"multipart/x-mixed-replace; boundary=frame"
        self.request.sendall(b"HTTP/1.0 200 OK\r\nContent-Type: " + kind + b"\r\n\r\n")
        never = threading.Event()
        for sent in itertools.count(1):
            self.send("--frame", "Content-Type: image/jpeg", picture=options.pictures[0])
            self.request.sendall(b"\r\n")
            never.wait(None if sent == options.frames else 0.1)

    def relay(self, first: bytes) -> None:
        with socket.create_connection(("127.0.0.1", options.rtsp_port)) as server:
            server.sendall(first)
            other = {server: self.request, self.request: server}
            while True:
                for ready in select.select(other, [], [])[0]:
                    if not (data := ready.recv(1 << 16)):
                        return
                    other[ready].sendall(data)


with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Camera) as door:
    print(door.server_address[1], flush=True)
    door.serve_forever()
