"""An ONVIF service on loopback with what ipycam lacks: many profiles, a clock that is years behind,
and HTTP's digest login besides the one in the message. The login is viewer and s3cret.

Prints its port. A request for /silent is printed, and never answered. With the argument
"damaged", it spoils some of its replies, the same on every run.
"""

import base64
import hashlib
import random
import re
import sys
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CLOCK = datetime.fromisoformat("2000-01-02T03:04:05Z")
PROFILES = {
    "still": ("JPEG", 3840, "a"),
    "middle": ("H264", 960, "a"),
    "main": ("H264", 2560, "a"),
    "small": ("H264", 640, "a"),
    "other-lens": ("H264", 512, "b"),
    "tiny": ("H264", 320, "a"),
}
PIECES = ["<", ">", "<a/>", "&", "&#10;", "%", "%00", "@", ":", "//", "[", " ", "-", "9" * 12, ""]
chance = random.Random(23)


def damage(body: str) -> str:
    """Mostly within a text, since broken XML gets no further than the parser."""
    texts = [found.span(1) for found in re.finditer(">([^<]+)<", body)]
    if sys.argv[1:] != ["damaged"] or not texts or chance.random() < 0.5:
        return body
    start, end = chance.choice([*texts, (0, len(body))])
    at = chance.randrange(start, end)
    return body[:at] + chance.choice(PIECES) + body[min(end, at + chance.randrange(12)) :]


def text_of(name: str, message: str) -> str:
    found = re.search(f"<{name}\\b[^>]*>([^<]*)<", message)
    return found[1] if found else ""


def has_digest(header: str) -> bool:
    def md5(text: str) -> str:
        return hashlib.md5(text.encode()).hexdigest()

    given = dict(re.findall(r'(\w+)="([^"]*)"', header))
    request = md5(f"POST:{given.get('uri')}")
    return given.get("response") == md5(f"{md5('viewer:camera:s3cret')}:1:{request}")


def has_token(message: str) -> bool:
    created = text_of("Created", message)
    signed = base64.b64decode(text_of("Nonce", message)) + f"{created}s3cret".encode()
    is_right = base64.b64decode(text_of("Password", message)) == hashlib.sha1(signed).digest()
    return is_right and abs(datetime.fromisoformat(created) - CLOCK) < timedelta(minutes=5)


def answer(path: str, message: str) -> str:
    if "GetCapabilities" in message:
        return "<Media><XAddr>http://127.0.0.1/media</XAddr></Media>"
    if path != "/media":
        return "<Fault/>"
    if "GetStreamUri" in message:
        return f"<Uri>rtsp://127.0.0.1:1/{text_of('ProfileToken', message)}?a=1&amp;b=2</Uri>"
    return "".join(
        f'<Profiles token="{token}"><SourceToken>{source}</SourceToken><VideoEncoderConfiguration>'
        f"<Encoding>{encoding}</Encoding><Width>{width}</Width><Height>{width * 9 // 16}</Height>"
        "</VideoEncoderConfiguration></Profiles>"
        for token, (encoding, width, source) in PROFILES.items()
    )


class Service(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        message = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/silent":
            print("waiting\n", end="", flush=True)
            threading.Event().wait()
        if "GetSystemDateAndTime" in message:
            parts = ("Year", "Month", "Day", "Hour", "Minute", "Second")
            time = "".join(f"<{part}>{getattr(CLOCK, part.lower())}</{part}>" for part in parts)
            self.reply(200, f"<UTCDateTime>{time}</UTCDateTime>")
        elif has_digest(self.headers.get("Authorization", "")) and has_token(message):
            self.reply(200, answer(self.path, message))
        else:
            self.reply(401, "<Fault/>")

    def reply(self, status: int, body: str) -> None:
        self.send_response(status)
        if status == 401:
            self.send_header("WWW-Authenticate", 'Digest realm="camera", nonce="1"')
        self.end_headers()
        self.wfile.write(f"<Envelope><Body>{damage(body)}</Body></Envelope>".encode())


server = ThreadingHTTPServer(("127.0.0.1", 0), Service)
print(server.server_port, flush=True)
server.serve_forever()
